"""A whole-level map repeats one stone stair and lacks another.

A level has three stairs each way, `{ ( [` and `} ) ]`, and each leads to its own twin on the next
level. The builder adds nothing to an encompass map's drawing, and can only patch up a wrong set.

    ORIENT: encompass
    MAP
    x{.{.[x
    ENDMAP

Use each of the three glyphs once. Modern games renumber the stairs, so there it is only a hint.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import STAIR_DOWN, STAIR_UP, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    branch, depth = geometry.branch, geometry.place.depth
    if not geometry.encompass or not geometry.checked.stands_alone or not branch or branch.portal:
        return
    for sort, way, needed in (
        (STAIR_UP, "up", depth > 1),
        (STAIR_DOWN, "down", depth < branch.levels),
    ):
        stairs = geometry.where(sort)
        kinds = {geometry.roll.feature_at(*cell) for cell in geometry.board.cells(stairs)}
        if needed and len(kinds) < min(stairs.bit_count(), 3):
            yield Fault(
                f"the level repeats one {way} stair and lacks another",
                "Use each of { ( [ and } ) ] once.",
                stairs,
                severity="hint" if geometry.game.builder_traits.exact_stairs else None,
            )


RULE = Rule("stair-set", "no-exit", "warning", __doc__, in_roll=find)
