"""What the level builder would veto in one roll, for the rules that report it."""

from collections.abc import Iterator
from typing import NamedTuple

from levdes.engine.checks.facts.alike_rolls import Facts
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.placings import AlikeLevels
from levdes.engine.game.model.places import Place, describe_places
from levdes.engine.level.open_ground import OwnVeto, may_be_vetoed, own_veto
from levdes.engine.level.place_stairs import must_be_connected
from levdes.engine.level.roles import may_be_a_room
from levdes.engine.roll.result import Roll


class Vetoed(NamedTuple):
    veto: OwnVeto
    where: str
    """Such as ` on Elf:2`; empty if it is vetoed wherever it can go."""


def vetoes_of(roll: Roll, place: Place, checked: CheckedMap, facts: Facts) -> list[Vetoed]:
    """`facts` are those of the rolls with the same ground."""
    if _vetoed_placings not in facts:
        facts[_vetoed_placings] = _vetoed_placings(roll, checked)
    if not (found := facts[_vetoed_placings]) or len(found) == len(checked.placings):
        return [Vetoed(veto, "") for _, veto in found[:1]]
    # A map that asks where it is may be another map there.
    if "you." in checked.lua:
        found = [(placing, veto) for placing, veto in found if place in placing.places]
    levels = (level for placing, _ in found for level in placing.places)
    places = describe_places(levels, checked.game.branches)
    return [Vetoed(veto, f" on {places}") for _, veto in found[:1]]


def _vetoed_placings(roll: Roll, checked: CheckedMap) -> list[tuple[AlikeLevels, OwnVeto]]:
    if not checked.stands_alone or not may_be_vetoed(roll, checked.game):
        return []
    if roll.orient == "encompass" and not checked.states_its_places:
        return []  # a script draws on it, or the place is only a guess
    return [(each, veto) for each in checked.placings for veto in _veto(roll, each, checked)]


def _veto(roll: Roll, placing: AlikeLevels, checked: CheckedMap) -> Iterator[OwnVeto]:
    place, game = placing.places[0], checked.game
    if must_be_connected(place, game) or place.branch == "Pan":
        # What a script places may come with a level's first map, which is judged more kindly.
        role = "primary" if checked.is_piece else placing.role
        if not may_be_a_room(checked.tags, place) and (veto := own_veto(roll, role, place, game)):
            yield veto
