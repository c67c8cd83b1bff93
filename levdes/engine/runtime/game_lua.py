"""A Lua state with one game's natives and library in it."""

from functools import cache, partial

from levdes.engine.game.game import Game
from levdes.engine.lua.binding import Natives
from levdes.engine.lua.interpreter import Caller, Interpreter
from levdes.engine.runtime.lua_library import HERE, boot_files, read_library


@cache
def _own_code(name: str) -> str:
    return (HERE / name).read_text("latin-1")


class GameLua(Interpreter):
    def __init__(self, game: Game, natives: Natives, caller: Caller) -> None:
        # Natives must be real entries of their tables, since the library goes through them all.
        theirs = (f"{module}.{name}" for module, names in game.natives.items() for name in names)
        names = sorted(name for name in natives.names.union(theirs) if ":" not in name)
        super().__init__(game.era.lua, natives, names, partial(read_library, game), caller)
        self._game = game
        self.colours: set[str] = set()
        """Those that Lua has added to the game's own."""
        self._first_colours: frozenset[str] = frozenset()
        for name in ("control.lua", "noise.lua", "grid_copies.lua"):
            self.run_own(_own_code(name))
        self.order_keys()

    def boot(self) -> None:
        """Load the library. Raises LuaError."""
        for name in boot_files(self._game):
            self.call(self.caller, self.globals.require, name)
        self.environment = self.run_own(_own_code("environment.lua"), self._lacks)
        if not self._game.dat:
            self.environment.allow_stand_ins()

    def remember(self) -> None:
        super().remember()
        self._first_colours = frozenset(self.colours)

    def restore(self, narrow: bool) -> bool:
        self.colours = set(self._first_colours)
        return super().restore(narrow)

    def _lacks(self, what: str) -> None:
        self.caller.lacks(what)
