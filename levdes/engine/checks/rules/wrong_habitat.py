"""A monster is put on terrain that it cannot live on.

The game then changes the cell to suit the monster, or leaves the monster out. Either way the vault
is not what was drawn: a gap appears in the moat, or in the wall.

    KMONS: 1 = orc
    KFEAT: 1 = deep_water

Give the monster a glyph of its own. A water or lava monster on plain floor is not reported, since
authors rely on the game to put its pool under it. This needs the monster data of a checkout.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import LIQUID, WALL, Scene
from levdes.engine.game.monsters import MonsterKind

_LIVES_IN = {"deep_water": ("water", "amphibious"), "lava": ("lava", "amphibious_lava")}


def find(scene: Scene) -> Iterator[Fault]:
    roll = scene.roll
    if not roll.monsters or not (hostile := scene.where(LIQUID + WALL)):
        return
    for monster in roll.monsters:
        cell = 1 << monster.y * roll.width + monster.x
        if not cell & hostile or monster.spec.base:
            continue
        kind = scene.game.monster(monster.spec.name)
        feature = scene.game.feature(roll.feature_at(monster.x, monster.y))
        if kind and not _can_live(kind, feature.kind):
            yield Fault(
                f"{kind.name} cannot live on {feature.name}, so the game changes the terrain",
                "Give the monster terrain that suits it.",
                cell,
                at=scene.subject.position_of(monster.origin),
            )


def _can_live(monster: MonsterKind, terrain: str) -> bool:
    if monster.habitat == "unknown":
        return True
    if terrain in _LIVES_IN:
        return monster.flies or monster.habitat in _LIVES_IN[terrain]
    return monster.habitat == "rock"


RULE = Rule("wrong-habitat", "habitat", "warning", __doc__, in_roll=find)
