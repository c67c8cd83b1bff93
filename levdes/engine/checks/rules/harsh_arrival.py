"""An arrival vault has a monster at large that is beyond its depth.

The player starts here with nothing, and has no earlier level to go back to.

    TAGS: arrival
    MONS: ogre

The limit is the most XP of any monster that an `8` draws on the first level. A monster behind
glass or a runed door is not reported. This needs a checkout.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts import balance
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.contents.sorts import ARRIVAL


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    if balance.sort(map_rolls) != ARRIVAL:
        return
    if worst := max(balance.strays(map_rolls), key=lambda stray: stray.xp, default=None):
        yield Fault(
            f"a new player can meet {worst.drawn.label}, worth {worst.xp:,} XP;"
            f" the most that an 8 draws at {worst.place} is {worst.limit:,}",
            "Use a weaker monster, or cage it.",
            at=map_rolls.checked.position_of(worst.monster.origin, worst.monster.spec.text),
        )


RULE = Rule("harsh-arrival", "style", "hint", __doc__, in_map=find)
