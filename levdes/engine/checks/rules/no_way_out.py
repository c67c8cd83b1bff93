"""A player who enters a portal vault cannot leave it.

The game checks no portal map for a way out. The exit must be the portal's own feature, which a
setup function usually gives to `<`. Modern games also turn an up stair into the exit, and from 0.19
a hatch.

    DEPTH:  Sewer
    ORIENT: encompass
    KFEAT:  < = exit_sewer
    MAP
    xxxxxxx
    xA.x.<x
    xxxxxxx
    ENDMAP

Give the arch a path to an exit. A map with a trigger is taken to open one in play.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import ARCH, EXIT, HATCH, PORTAL, STAIRS, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if not geometry.checked.stands_alone:
        return
    if geometry.lost_hatches:
        message = "this game removes a hatch in a portal vault, so it is no way out"
        yield Fault(message, "Use the portal's exit feature, with KFEAT.", geometry.lost_hatches)
    if not geometry.in_portal or geometry.may_change or geometry.lost_hatches:
        return
    exits = geometry.where(EXIT + PORTAL + STAIRS + HATCH)
    if not exits:
        yield Fault("this portal vault has no exit", "Add the portal's exit feature with KFEAT.")
        return
    arches = geometry.where(ARCH)
    # The player comes in on one arch; any others may be scenery.
    if arches and not arches & geometry.leading_to(exits, geometry.walkable):
        by_air = arches & geometry.leading_to(exits, geometry.flyable)
        unless = " without flying" if by_air else ""
        message = f"a player who arrives here cannot reach an exit{unless}"
        yield Fault(message, "Open a path, or add an exit.", arches)


RULE = Rule("no-way-out", "no-exit", "warning", __doc__, in_roll=find)
