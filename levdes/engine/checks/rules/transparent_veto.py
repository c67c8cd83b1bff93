"""The game will veto the level, because a `transparent` vault has an isolated area.

The builder's connectivity check looks inside a vault tagged `transparent`, and throws the level
away if it finds floor that leads to no stair. A vault that always has such an area is never seen.

    TAGS: transparent
    MONS: rat
    MAP
    .....
    .mmm.
    .m1m.
    .mmm.
    .....
    ENDMAP

Hide the area from the check, or drop the tag:

    KMASK: 1 = opaque
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import EXIT, HATCH, STAIRS, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    branch, checked = geometry.branch, geometry.checked
    if "transparent" not in geometry.roll.tags or "passable" in geometry.roll.tags:
        return
    if not checked.stands_alone or not branch or branch.portal or branch.islanded:
        return
    seen = geometry.walkable & ~geometry.masked("opaque")
    # An area with only a hatch passes the check of a whole level, but not that for a later vault.
    exits = geometry.where(STAIRS + EXIT + (HATCH if geometry.roll.orient else b""))
    isolated = seen & ~geometry.board.flood(geometry.rim | exits, seen)
    for zone in geometry.zones(isolated, seen):
        yield Fault(
            "the game will veto the level: this transparent vault isolates {cells}",
            "Mask the area with KMASK opaque, or drop the transparent tag.",
            zone,
            matters_from=0.05,
        )


RULE = Rule("transparent-veto", "never-placed", "warning", __doc__, in_roll=find)
