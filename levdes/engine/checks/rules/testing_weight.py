"""A WEIGHT is so high that it was probably set for testing.

The usual weight is 10. A map with thousands crowds out every other wherever it can appear.

    WEIGHT: 999999

Restore its real weight. `levdes PATH --walk` shows a map without any change to it.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule

_SUSPECT = 5000


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    heaviest = max((odds.value for odds in checked.summary.weights), default=0)
    if heaviest >= _SUSPECT and "dummy" not in checked.tags and checked.in_main_game:
        yield Fault(
            f"a weight of {heaviest} crowds out the other maps, which have about 10",
            "Restore the map's real weight.",
            at=checked.locate(str(heaviest), "WEIGHT"),
        )


RULE = Rule("testing-weight", "logic", "warning", __doc__, in_map=find)
