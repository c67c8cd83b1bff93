"""A room is marked `no_tele_into`, except for a few of its cells.

A teleport, a hatch or a shaft can then drop the player into the very room that was to be kept safe
from them. The usual cause is a glyph that the KPROP leaves out, or one that a SUBST makes later.

    KPROP: - = no_tele_into
    MAP
    nnnnnnn
    n--1--=
    nnnnnnn
    ENDMAP

Name every glyph of the room: `KPROP: -1 = no_tele_into`. A room here ends at its doors, and counts
if four in five of its cells are marked.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import DOOR, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_MARKED_FOR_EACH_GAP = 4
_MESSAGE = "a teleport can land on {cells} of a room that is otherwise no_tele_into"


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if not geometry.no_teleport or not geometry.checked.teleports_at(geometry.place):
        return
    floor = geometry.walkable & ~geometry.where(DOOR)
    marked = floor & geometry.no_teleport
    # What has no way out at all is a closet.
    gaps = geometry.landings & ~geometry.stranded & ~geometry.inlaid & ~geometry.ways_out
    for room in geometry.zones(gaps & geometry.board.grow(marked), floor):
        few = (room & marked).bit_count() // _MARKED_FOR_EACH_GAP
        if not room & geometry.rim and (room & ~marked).bit_count() <= few:
            yield Fault(_MESSAGE, "Add the glyphs of these cells to the KPROP.", room & gaps)


RULE = Rule("teleport-gap", "closet", "warning", __doc__, in_roll=find)
