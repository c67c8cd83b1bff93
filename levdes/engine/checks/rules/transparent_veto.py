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

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import EXIT, HATCH, STAIRS, Scene


def find(scene: Scene) -> Iterator[Fault]:
    branch, subject = scene.branch, scene.subject
    if "transparent" not in scene.roll.tags or "passable" in scene.roll.tags:
        return
    if not subject.stands_alone or not branch or branch.portal or branch.islanded:
        return
    seen = scene.walkable & ~scene.masked("opaque")
    # An area with only a hatch passes the check of a whole level, but not that for a later vault.
    exits = scene.where(STAIRS + EXIT + (HATCH if scene.roll.orient else b""))
    isolated = seen & ~scene.board.flood(scene.rim | exits, seen)
    for zone in scene.zones(isolated, seen):
        yield Fault(
            "the game will veto the level: this transparent vault isolates {cells}",
            "Mask the area with KMASK opaque, or drop the transparent tag.",
            zone,
            matters_from=0.05,
        )


RULE = Rule("transparent-veto", "never-placed", "warning", __doc__, in_roll=find)
