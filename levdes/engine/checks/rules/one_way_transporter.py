"""A transporter leads to an area with no way out.

Transporters work one way. The area at the far end needs a second one to lead back, or a stair, a
hatch or an exit of its own.

    MARKER: P = lua:transp_loc("in")
    MARKER: Q = lua:transp_dest_loc("in")
    MAP
    ...nnn
    .P.nQn
    ...nnn
    ENDMAP

A map with a trigger, or with a wand of digging, is taken to open a way in play.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import PORTAL, Scene


def find(scene: Scene) -> Iterator[Fault]:
    if not scene.roll.markers or not scene.subject.stands_alone or not scene.transporters:
        return
    ends = 0
    for start, end in scene.transporters:
        ends |= end if start & scene.reached else 0
    ends &= scene.stranded
    can_dig = ends and any("digging" in item.spec.name for item in scene.roll.items)
    if ends and not (scene.may_change or can_dig):
        ends &= ~scene.leading_to(scene.where(PORTAL), scene.walkable)
        for zone in scene.zones(ends):
            message = "a player who takes a transporter to here cannot walk out again"
            yield Fault(message, "Add a transporter that leads back, or a hatch.", zone & ends)


RULE = Rule("one-way-transporter", "no-exit", "warning", __doc__, in_roll=find)
