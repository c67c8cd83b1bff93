"""The game tells the player of a WEIGHT over 5000.

Recent games take such a weight for one that was left in after testing. They show an error whenever
they weigh the map, even if its rivals are as heavy.

    WEIGHT: 20000

Scale down the weights of the whole set.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule

_HEAVIEST = 5000


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    weight = checked.summary.heaviest
    if weight > _HEAVIEST and "shows testing weights" in checked.game.spec_traits.habits:
        message = f"recent games show the player an error for a weight over {_HEAVIEST}"
        yield Fault(message, "Scale it down.", at=checked.locate(str(weight), "WEIGHT"))


RULE = Rule("weight-complaint", "style", "hint", __doc__, in_map=find)
