"""Natives that turn the names of features into the numbers that Lua passes around, and back."""

from functools import lru_cache
from typing import Any

from levdes.engine.game.game import Game
from levdes.engine.lua.binding import native, whole
from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.result import OUTSIDE
from levdes.engine.runtime.context import RollContext


@lru_cache(maxsize=16)
def _names(game: Game) -> list[str]:
    return list(dict.fromkeys([OUTSIDE, *game.features]))


@native("dgn.feature_number")
def feature_number(ctx: RollContext, name: str) -> int:
    names = _names(ctx.game)
    if name in ctx.game.features:
        return names.index(name)
    if name == OUTSIDE or ctx.game.names("feature").coverage == "full":
        return 0
    unlisted = ctx.state.lua.unlisted_features
    if name not in unlisted:
        unlisted.append(name)
    return len(names) + unlisted.index(name)


@native("dgn.feature_name")
def feature_name(ctx: RollContext, number: int) -> str:
    names = _names(ctx.game)
    if number >= len(names):
        names = names + ctx.state.lua.unlisted_features
    return names[number] if 0 <= number < len(names) else OUTSIDE


def feature_of(ctx: RollContext, value: Any) -> str:
    """The name of a feature that Lua gave by name or by number."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return feature_name(ctx, whole(value))
    raise LuaError("a feature must be a name or a number")
