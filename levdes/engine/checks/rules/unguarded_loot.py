"""A vault always has loot to walk up to, and nothing to guard it.

Reviewers ask for loot in step with the risk.

    MAP
    .||*.
    ENDMAP

It is reported from 2 good items, or 5 of any kind other than gold. A vault with a monster that
gives XP, a trap or a marker that acts during play counts as guarded.
"""

from collections.abc import Iterator
from itertools import chain

from levdes.engine.checks.facts import balance
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.contents.sorts import ARRIVAL, PIECE, PORTAL
from levdes.engine.roll.loot import good_pieces_of, pieces_of
from levdes.engine.roll.result import Roll

_GOOD_ITEMS, _ITEMS = 2, 5


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    if balance.sort(map_rolls) in ("", ARRIVAL, PORTAL, PIECE):
        return
    counts = []
    for roll in chain(map_rolls.built, balance.fair_rolls(map_rolls.checked)):
        counts.append(_free_items(roll, map_rolls.checked))
        if not counts[-1]:
            return
    message = f"every roll has at least {min(counts)} items to take, and nothing guards them"
    yield Fault(message, "Add some risk, or take loot away.")


def _free_items(roll: Roll, checked: CheckedMap) -> int:
    """0 if they are guarded, or too few to matter."""
    game = checked.game
    if (
        not roll.items
        or not all(game.monster_look(monster.spec.name).firewood for monster in roll.monsters)
        or any(marker.triggers for marker in roll.markers)
        or any(game.feature(roll.palette[code]).kind == "trap" for code in set(roll.ground))
    ):
        return 0
    reached = balance.geometry(roll, checked).reached
    specs = [item.spec for item in roll.items if reached & roll.board.bit((item.x, item.y))]
    count = sum(pieces_of(spec) for spec in specs if spec.category != "gold")
    return count if count >= _ITEMS or sum(map(good_pieces_of, specs)) >= _GOOD_ITEMS else 0


RULE = Rule("unguarded-loot", "style", "hint", __doc__, in_map=find)
