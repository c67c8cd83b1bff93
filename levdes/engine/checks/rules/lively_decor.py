"""A vault tagged `decor` has random monsters or loot.

The builder adds decoration freely, on the understanding that it changes neither danger nor reward.

    TAGS: decor extra
    MAP
    .0*.
    ENDMAP
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import Scene


def find(scene: Scene) -> Iterator[Fault]:
    if "decor" not in scene.roll.tags:
        return
    loot = scene.glyphs(b"$%*|") & scene.board.bits((item.x, item.y) for item in scene.roll.items)
    if cells := loot | scene.board.bits((m.x, m.y) for m in scene.roll.monsters if m.spec.random):
        message = "a decor vault should hold neither threats nor loot"
        yield Fault(message, "Remove them, or the decor tag.", cells)


RULE = Rule("lively-decor", "style", "hint", __doc__, in_roll=find)
