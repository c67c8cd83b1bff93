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

from levdes.engine.checks.facts.geometry import PORTAL, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if not geometry.roll.markers or not geometry.checked.stands_alone or not geometry.transporters:
        return
    ends = 0
    for start, end in geometry.transporters:
        ends |= end if start & geometry.reached else 0
    ends &= geometry.stranded
    can_dig = ends and any("digging" in item.spec.name for item in geometry.roll.items)
    if ends and not (geometry.may_change or can_dig):
        ends &= ~geometry.leading_to(geometry.where(PORTAL), geometry.walkable)
        for zone in geometry.zones(ends):
            message = "a player who takes a transporter to here cannot walk out again"
            yield Fault(message, "Add a transporter that leads back, or a hatch.", zone & ends)


RULE = Rule("one-way-transporter", "no-exit", "warning", __doc__, in_roll=find)
