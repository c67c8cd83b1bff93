"""What can go wrong while Lua runs."""

from levdes.core.findings import Family, shortened
from levdes.core.origin import Origin


class LuaError(Exception):
    """An error in Lua, or one that a native raises for Lua to see."""

    def __init__(
        self,
        message: str,
        origin: Origin | None = None,
        rule: str = "lua-error",
        family: Family = "lua-error",
    ) -> None:
        message = shortened(message)
        super().__init__(message)
        self.message, self.origin, self.rule, self.family = message, origin, rule, family


class Halt(Exception):
    """Raised by a native, it passes through Lua, `pcall` included, to the Python that called it."""


class PastLimit(LuaError, Halt):
    def __init__(self, message: str, origin: Origin | None = None) -> None:
        super().__init__(message, origin, "limit-exceeded")
