"""A monster is put on terrain that it cannot live on.

The game then changes the cell to suit the monster, or leaves the monster out. Either way the vault
is not what was drawn: a gap appears in the moat, or in the wall.

    KMONS: 1 = orc
    KFEAT: 1 = deep_water

Give the monster a glyph of its own. A water or lava monster on plain floor is not reported, since
authors rely on the game to put its pool under it. This needs the monster data of a checkout.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.model.monster_kind import MonsterKind

_LIVES_IN = {"deep_water": ("water", "amphibious"), "lava": ("lava", "amphibious_lava")}


def find(geometry: RollGeometry) -> Iterator[Fault]:
    for monster, feature, cell in geometry.off_the_floor(geometry.roll.monsters):
        # Where an undead can live depends on what it was made from, in ways that vary by game.
        kind = None if monster.spec.base else geometry.game.monster(monster.spec.name)
        if kind and not _can_live(kind, feature.kind):
            yield Fault(
                f"{kind.name} cannot live on {feature.name}, so the game changes the terrain",
                "Give the monster terrain that suits it.",
                cell,
                at=geometry.checked.position_of(monster.origin, monster.spec.name),
            )


def _can_live(monster: MonsterKind, terrain: str) -> bool:
    if monster.habitat == "unknown":
        return True
    if terrain in _LIVES_IN:
        return monster.flies or monster.habitat in _LIVES_IN[terrain]
    return monster.habitat == "rock"


RULE = Rule("wrong-habitat", "habitat", "warning", __doc__, in_roll=find)
