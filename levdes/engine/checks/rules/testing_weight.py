"""A WEIGHT is so high that it was probably set for testing.

The usual weight is 10. A map with thousands crowds out every other wherever it can appear.

    WEIGHT: 999999

Restore its real weight. `levdes PATH --walk` shows a map without any change to it.

Weights only count against each other, so a set of maps that all have a high one is left alone.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts import tag_meanings
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.roll.summary import Summary

_SUSPECT = 5000
_HIGH = 1000


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    heaviest = checked.summary.heaviest
    if heaviest < _SUSPECT or "dummy" in checked.tags or not checked.in_main_game:
        return
    rivals = [other for other in checked.roller.catalog.own() if _are_rivals(checked, other)]
    if not rivals or any(0 < rival.heaviest < _HIGH for rival in rivals):
        yield Fault(
            f"a weight of {heaviest} crowds out the other maps, which have about 10",
            "Restore the map's real weight.",
            at=checked.locate(str(heaviest), "WEIGHT"),
        )


def _are_rivals(checked: CheckedMap, other: Summary) -> bool:
    """Whether one pick can draw either map."""
    own, game = checked.summary, checked.game
    if other.name == own.name:
        return False
    shared = (tag for tag in own.tags & other.tags if not tag_meanings.is_flag(tag, game))
    if any(shared):
        return True
    if own.place:
        return any(other.place.allows(place, game) for place in own.place.places(game))
    return any(other.depths.allows(place, game) for place in own.depths.places(game))


RULE = Rule("testing-weight", "logic", "warning", __doc__, in_map=find)
