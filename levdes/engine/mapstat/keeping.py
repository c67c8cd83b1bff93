"""Will a map be placed? Real levels are built with the map picked, and their fates counted."""

import re
from collections.abc import Iterable

from levdes.core.dice import Dice, Seed
from levdes.engine.game.model.places import Place
from levdes.engine.level.builder import Try, try_once
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_vault import BrokenMap
from levdes.engine.level.roles import role_of
from levdes.engine.maps.roller import Roller
from levdes.engine.mapstat.explain import own_places
from levdes.engine.mapstat.fates import Fates, Loss
from levdes.engine.roll.selection import Query, Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.state.level import Veto, VetoKind

ELSEWHERE = "elsewhere"
_REASONS: dict[VetoKind | str, str] = {
    "no-room": "there is no room for it",
    "turned-down": "its own veto or validation turns it down",
    "map-error": "it raises an error",
    "no-exit": "veto: none of its exits can be joined to the level",
    "more-zones": "veto: it cuts some cells off",
    "no-stairs": "veto: an area is left without the stairs that it needs",
    "only-traps": "veto: an isolated area is all traps",
    "only-hatches": "veto: an isolated area has only a hatch",
    "one-zone": "veto: the level must be one zone",
    "stair-count": "veto: there are more stairs than the level takes",
    "no-floor": "veto: there is no floor for a stair or a hatch",
    "no-way": "veto: an entrance leads to no stair",
    "no-way-up": "veto: the level has no stone stair up",
    "no-way-through": "veto: no stair up leads to a stair down",
    "transporter": "veto: a transporter and its destination do not match",
    ELSEWHERE: "veto: something fails elsewhere on the level",
}


def build_around(
    roller: Roller, name: str, first: Seed, numbers: Iterable[int], place: Place | None = None
) -> Fates:
    """Try `n` has the seed `first + n`, and takes the map's levels in turn."""
    fates, places = Fates(), [place] if place else places_picked(roller, name)
    for number in numbers:
        seed, where = first.plus(number), places[_spread(number, len(places))]
        attempt = try_once(roller, name, seed, where)
        if isinstance(attempt.veto, BrokenMap) and attempt.veto.problem.rule == "limit-exceeded":
            raise attempt.veto  # every try would wait for the same limit
        _record(fates, attempt, seed, where)
    return fates


def _spread(number: int, count: int) -> int:
    """Each of `count` once in a round, and far apart, so that a few tries are a fair sample."""
    request = sorted(range(count), key=lambda index: f"{index:016b}"[::-1])
    return request[number % count]


def places_picked(roller: Roller, name: str) -> list[Place]:
    """A map's levels, less those where another map always takes its turn, if that leaves any."""
    summary, selector = roller.summary(name), selector_of(roller.new_game(Dice(0)))
    places = own_places(summary, selector) or roller.places(name)
    return [place for place in places if not is_crowded_out(summary, place, selector)] or places


def is_crowded_out(summary: Summary, place: Place, selector: Selector) -> bool:
    """Whether a PLACE map always begins this level, and leaves this one no pick."""
    if summary.place.allows(place, selector.game) and summary.orient:
        return False
    firsts = selector.table(Query("place", place, mini=False, extra=False)).maps
    if not firsts or any("dummy" in first.tags for first in firsts) or not summary.depths:
        return False
    is_first = role_of(summary, place, selector) == "primary"
    return is_first or all(first.orient == "encompass" for first in firsts)


def _record(fates: Fates, attempt: Try, seed: Seed, place: Place) -> None:
    fates.tries += 1
    fates.accepted += not attempt.veto
    fates.places.add(place)
    fates.approximate.update(attempt.level.approximate)
    if cause := attempt.left_out or attempt.veto:
        kind = cause.kind if attempt.left_out or attempt.is_to_blame else ELSEWHERE
        fates.lose(Loss(kind, _reason(kind, cause), str(cause), seed.number, place))
    else:
        fates.kept += 1


def _reason(kind: str, cause: Veto) -> str:
    if kind == "no-room" and not cause.map:
        return f"veto: {cause}"
    return _REASONS.get(kind) or "veto: " + re.sub(r"\d+", "N", str(cause))
