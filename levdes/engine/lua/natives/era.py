"""What levdes's own Lua library needs to know of the era that it stands in for."""

from levdes.engine.lua.binding import native
from levdes.engine.lua.play import Play


@native("levdes.portal_branches")
def portal_branches(play: Play) -> bool:
    return play.game.era.portal_branches
