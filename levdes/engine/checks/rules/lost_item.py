"""An item is put in lava or inside a wall, where no player will get it.

    KITEM: d = potion of curing
    KFEAT: d = lava

Give the item a glyph of its own. An item in rock, a statue or glass is taken as meant, since it can
be dug out or at least seen.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import Scene


def find(scene: Scene) -> Iterator[Fault]:
    for item, feature, cell in scene.off_the_floor(scene.roll.items):
        buried = feature.kind == "wall" and feature.opaque and feature.name != "rock_wall"
        if feature.kind == "lava" or (buried and not scene.may_change):
            yield Fault(
                f"an item is put in {feature.name}, where no player can get it",
                "Give the item a glyph with open floor.",
                cell,
                at=scene.subject.position_of(item.origin),
            )


RULE = Rule("lost-item", "habitat", "warning", __doc__, in_roll=find)
