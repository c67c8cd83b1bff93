"""An item is put in lava or inside a wall, where no player will get it.

    KITEM: d = potion of curing
    KFEAT: d = lava

Give the item a glyph of its own. An item in rock, a statue or glass is taken as meant, since it can
be dug out or at least seen. So is one in deep water, except for a rune or a gem.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_PRIZES = ("rune of zot", " gem")


def find(geometry: RollGeometry) -> Iterator[Fault]:
    for item, feature, cell in geometry.off_the_floor(geometry.roll.items):
        buried = feature.kind == "wall" and feature.opaque and feature.name != "rock_wall"
        sunk = feature.kind == "deep_water" and item.spec.name.lower().endswith(_PRIZES)
        if feature.kind == "lava" or ((buried or sunk) and not geometry.may_change):
            who = "only a swimmer" if sunk else "no player"
            yield Fault(
                f"an item is put in {feature.name}, where {who} can get it",
                "Give the item a glyph with open floor.",
                cell,
                at=geometry.checked.position_of(item.origin, item.spec.name),
            )


RULE = Rule("lost-item", "habitat", "warning", __doc__, in_roll=find)
