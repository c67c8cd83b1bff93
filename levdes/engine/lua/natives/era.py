"""Natives that only levdes's own Lua calls."""

from levdes.engine.lua.binding import native
from levdes.engine.lua.play import Play


@native("levdes.portal_branches")
def portal_branches(play: Play) -> bool:
    return play.game.era.portal_branches


@native("levdes.lacks")
def lacks(play: Play, what: str) -> None:
    play.lacks(what)
