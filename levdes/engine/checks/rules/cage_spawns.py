"""The builder may add random monsters to a sealed display.

It puts monsters on any floor that is not masked, whether or not that floor leads anywhere. So a
cage for one wolf can also hold a band of orcs.

    MONS: wolf
    MAP
    .nnnnn.
    .n-1-n.
    .nnnnn.
    ENDMAP

Mask the cage's floor, or tag the whole map `no_monster_gen`:

    KMASK: -1 = no_monster_gen
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import FLOOR, RollGeometry
from levdes.engine.checks.facts.lost_masks import lost_mask
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    roll, board, branch = geometry.roll, geometry.board, geometry.branch
    if (
        "no_monster_gen" in roll.tags
        or not geometry.checked.in_main_game
        or geometry.checked.is_layout
    ):
        return
    if not (roll.monsters or roll.items) or not branch or branch.portal:
        return
    if not geometry.stranded_in_flight or not geometry.havens or geometry.may_change:
        return
    monsters = board.bits((monster.x, monster.y) for monster in roll.monsters)
    shown = monsters | board.bits((item.x, item.y) for item in roll.items)
    free = geometry.where(FLOOR) & ~geometry.masked("no_monster_gen") & ~monsters
    for cage in geometry.zones(geometry.stranded_in_flight & shown, geometry.flyable):
        walls = board.cells(board.grow(cage) & ~cage)
        if cage & free and any(
            not geometry.game.feature(roll.feature_at(*c)).opaque for c in walls
        ):
            yield Fault(
                "random monsters can appear on {cells} of a sealed display",
                lost_mask(roll, cage & free, "no_monster_gen")
                or "Mask it with KMASK no_monster_gen.",
                cage & free,
            )


RULE = Rule("cage-spawns", "habitat", "hint", __doc__, in_roll=find)
