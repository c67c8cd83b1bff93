"""A common vault has the same monsters on the same cells in every roll.

Players who have seen it once know just what is behind the door. Reviewers ask for some variety.

    DEPTH: D:3-12
    MONS:  orc
    MAP
    .1.1.1.1.1.
    ENDMAP

Let NSUBST choose the cells, or SUBST the number. It is reported from 5 monsters, in a vault that
the builder can pick on 6 levels or more at the usual weight or above. Plants and statues do not
count.
"""

from collections.abc import Iterator
from itertools import chain

from levdes.engine.checks.facts import balance
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.roll.result import Roll
from levdes.engine.specs.base import DEFAULT_WEIGHT

_MONSTERS, _LEVELS = 5, 6


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if balance.sort(map_rolls) not in ("minivault", "vault"):
        return
    first = _cast(map_rolls.built[0], map_rolls)
    if len(first) < _MONSTERS or any(
        monster.spec.random for monster in map_rolls.built[0].monsters
    ):
        return
    levels = sum(checked.summary.weight(p, checked.game) >= DEFAULT_WEIGHT for p in checked.places)
    rolls = chain(map_rolls.built, balance.fair_rolls(checked))
    if levels >= _LEVELS and all(_cast(roll, map_rolls) == first for roll in rolls):
        yield Fault(
            f"the same {len(first)} monsters stand on the same cells in every roll,"
            f" and the vault can appear on {levels} levels",
            "Vary their number or their cells, with SUBST or NSUBST.",
        )


def _cast(roll: Roll, map_rolls: MapRolls) -> set[tuple[int, int, str]]:
    look = map_rolls.checked.game.monster_look
    return {(m.x, m.y, m.spec.label) for m in roll.monsters if not look(m.spec.name).stationary}


RULE = Rule("fixed-monsters", "style", "hint", __doc__, in_map=find)
