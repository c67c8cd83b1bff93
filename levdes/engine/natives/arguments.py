"""The checks that the game makes of a native's arguments, beyond their types."""

from collections.abc import Collection

from levdes.core.bitboard import Cell
from levdes.core.errors import did_you_mean
from levdes.engine.game.model.places import LEVEL_SIZE
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.runtime.context import RollContext


def inner_cell(x: int, y: int) -> Cell:
    """Most natives refuse the level's outermost ring as well as what lies beyond it."""
    if not (0 < x < LEVEL_SIZE[0] - 1 and 0 < y < LEVEL_SIZE[1] - 1):
        raise LuaError(f"the point ({x},{y}) is not inside the level's border")
    return x, y


def check_name(ctx: RollContext, kind: str, name: str, what: str = "") -> None:
    """Against one of the game's lists of names. Capitals do not count."""
    known = ctx.game.names(kind)
    check_among(ctx, what or kind, name, known.names, certain=known.coverage == "full")


def check_among(
    ctx: RollContext, what: str, name: str, known: Collection[str], *, certain: bool = True
) -> None:
    """An error where the list is the game's whole one, a warning where it is not."""
    if not known or name.lower() in known:
        return
    name = from_bytes(name)
    message = f"no {what} is called '{name}'{did_you_mean(name, known)}"
    if certain:
        raise LuaError(message, None, "unknown-name", "bad-name")
    ctx.report("unknown-name", "bad-name", message, "warning")
