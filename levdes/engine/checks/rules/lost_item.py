"""An item is put in lava or inside a wall, where no player will get it.

    KITEM: d = potion of curing
    KFEAT: d = lava

Give the item a glyph of its own. An item inside something that can be dug or seen through, such as
a statue or glass, is taken as meant.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import LIQUID, WALL, Scene


def find(scene: Scene) -> Iterator[Fault]:
    roll = scene.roll
    if not roll.items or not (hostile := scene.where(LIQUID + WALL)):
        return
    for item in roll.items:
        cell = 1 << item.y * roll.width + item.x
        if not cell & hostile:
            continue
        feature = scene.game.feature(roll.feature_at(item.x, item.y))
        buried = feature.kind == "wall" and feature.opaque and feature.name != "rock_wall"
        if feature.kind == "lava" or (buried and not scene.may_change):
            yield Fault(
                f"an item is put in {feature.name}, where no player can get it",
                "Give the item a glyph with open floor.",
                cell,
                at=scene.subject.position_of(item.origin),
            )


RULE = Rule("lost-item", "habitat", "warning", __doc__, in_roll=find)
