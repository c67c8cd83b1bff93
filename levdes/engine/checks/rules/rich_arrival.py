"""An arrival vault always has good loot within reach.

Players would start games over until they got it.

    TAGS: arrival
    MAP
    {.|.@
    ENDMAP

Good loot is `|`, `good_item`, `acquire` or an artefact. What lies behind glass or across deep water
is not counted.
"""

from collections.abc import Iterator
from itertools import chain

from levdes.engine.checks.facts import balance
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.contents.sorts import ARRIVAL
from levdes.engine.roll.loot import good_pieces_of
from levdes.engine.roll.result import Roll


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if balance.sort(map_rolls) != ARRIVAL:
        return
    rolls = chain(map_rolls.built, balance.fair_rolls(checked))
    counts = []
    for roll in rolls:
        counts.append(_good_items(roll, checked))
        if not counts[-1]:
            return
    noun = "good items" if min(counts) > 1 else "good item"
    message = f"every game that starts here offers at least {min(counts)} {noun}"
    yield Fault(message, "Make it rare, or put it out of reach.")


def _good_items(roll: Roll, checked: CheckedMap) -> int:
    good = [item for item in roll.items if good_pieces_of(item.spec)]
    if not good:
        return 0
    geometry = balance.geometry(roll, checked)
    reached = geometry.reached_from(geometry.starting_stair | geometry.start, geometry.walkable)
    return sum(good_pieces_of(i.spec) for i in good if reached & roll.board.bit((i.x, i.y)))


RULE = Rule("rich-arrival", "style", "hint", __doc__, in_map=find)
