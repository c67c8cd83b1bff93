"""A portal vault has no arch for the player to arrive on.

The player comes into a portal vault on a stone arch, the glyph `A`. Without one the game falls back
on a stair or the exit, or else on any floor, which can be the middle of the treasure room.

    DEPTH:  Sewer
    ORIENT: encompass
    MAP
    xxxxx
    x...x
    xxxxx
    ENDMAP

Draw an `A` where the player should start. A map with a stair or hatch to start on gets only a hint.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import ARCH, HATCH, STAIRS, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if geometry.in_portal and geometry.checked.stands_alone and not geometry.where(ARCH):
        yield Fault(
            "this portal vault has no arch for the player to arrive on",
            "Draw an A where the player should start.",
            severity="hint" if geometry.where(STAIRS + HATCH) else None,
        )


RULE = Rule("no-arrival", "no-exit", "warning", __doc__, in_roll=find)
