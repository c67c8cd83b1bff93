"""Natives that only levdes's own Lua calls."""

from levdes.engine.lua.binding import native
from levdes.engine.runtime.context import RollContext


@native("levdes.portal_branches")
def portal_branches(ctx: RollContext) -> bool:
    return ctx.game.era.portal_branches


@native("levdes.lacks")
def lacks(ctx: RollContext, what: str) -> None:
    ctx.lacks(what)
