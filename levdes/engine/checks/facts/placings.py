"""The ways in which the builder can come to place the map that is being checked."""

from collections.abc import Iterable
from typing import NamedTuple

from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.bounds import builder_size
from levdes.engine.level.place_stairs import at_bottom, must_be_connected, stairs_wanted
from levdes.engine.level.roles import role_of
from levdes.engine.roll.selection import Selector, tag_value
from levdes.engine.roll.summary import Summary
from levdes.engine.state.level import Role


class AlikeLevels(NamedTuple):
    """Levels that the builder tests alike, and the step at which the map comes there."""

    places: list[Place]
    role: Role


def placings_of(summary: Summary, places: Iterable[Place], game: Game) -> list[AlikeLevels]:
    selector, rules = Selector((), game), game.builder_traits
    alike: dict[object, AlikeLevels] = {}
    for place in places:
        # Maps that share one CHANCE are then picked by their WEIGHT.
        has_own_chance = selector.chance(summary, place) and not tag_value(summary.tags, "chance_")
        is_picked = selector.weight(summary, place) or has_own_chance
        # An old map with a PLACE goes nowhere else, whatever its file's default-depth.
        if summary.place and selector.kept_from_depth(summary, place):
            is_picked = is_picked and summary.place.allows(place, game)
        if place.branch in game.branches and is_picked:
            role = role_of(summary, place, selector)
            tests = (
                must_be_connected(place, game),
                at_bottom(place, game),
                stairs_wanted(place, game),
            )
            own = str(place) in rules.one_zone_levels, place.branch == rules.passable_in
            key = role, tests, own, builder_size(game, place), game.branches[place.branch].portal
            alike.setdefault(key, AlikeLevels([], role)).places.append(place)
    return list(alike.values())
