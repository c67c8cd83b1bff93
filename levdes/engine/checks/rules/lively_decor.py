"""A vault tagged `decor` has random monsters or loot.

The builder adds decoration freely, on the understanding that it changes neither danger nor reward.

    TAGS: decor extra
    MAP
    .0*.
    ENDMAP
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if "decor" not in geometry.roll.tags:
        return
    loot = geometry.glyphs(b"$%*|") & geometry.board.bits(
        (item.x, item.y) for item in geometry.roll.items
    )
    if cells := loot | geometry.board.bits(
        (m.x, m.y) for m in geometry.roll.monsters if m.spec.random
    ):
        message = "a decor vault should hold neither threats nor loot"
        yield Fault(message, "Remove them, or the decor tag.", cells)


RULE = Rule("lively-decor", "style", "hint", __doc__, in_roll=find)
