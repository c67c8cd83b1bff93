"""Each level's tables of candidate maps, with their exact odds in a fresh game."""

from collections import defaultdict
from collections.abc import Iterator

from levdes.engine.game.model.places import Place
from levdes.engine.roll.selection import CERTAIN, Query, Selector, Table
from levdes.engine.roll.summary import Summary


def picks_at(selector: Selector, place: Place) -> Iterator[tuple[str, Query]]:
    """The picks that the builder makes on a level, by name and in its order."""
    game = selector.game
    modern, apart = game.builder_traits.chance_is_a_step, game.builder_traits.extras_apart
    plain = False if apart else None
    yield "place", Query("place", place, mini=False, extra=plain)
    if place == Place("D", 1):
        arrival = game.era.arrival_tag
        yield arrival, Query("tag", place, arrival, any_depth=True, rolls_chances=not modern)
    yield "regular", Query("depth", place, mini=False, extra=plain, rolls_chances=True)
    for branch in game.branches.values():
        if branch.parent == place.branch and place.depth in branch.entry_depths:
            tag = f"{branch.name.lower()}_entry"
            yield tag, Query("tag", place, tag, rolls_chances=not modern)
    if modern:
        yield "chance", Query("chance", place, rolls_chances=True)
    yield "place_mini", Query("place", place, mini=True)
    yield "mini", Query("depth", place, mini=True, rolls_chances=True)
    if apart and place.branch != "D":
        yield "extra", Query("depth", place, mini=False, extra=True, rolls_chances=True)


def odds_of(selector: Selector, query: Query) -> dict[Summary, float]:
    """What one pick gives, dummies included. Those of a `chance` pick are each on their own."""
    table, left = selector.table(query), 1.0
    odds: dict[Summary, float] = defaultdict(float)
    for chance in selector.rolled(table, lambda _: True):
        share = left * min(chance.odds / CERTAIN, 1)
        group = selector.table(selector.group_query(chance, query))
        winners = _shares(group) if chance.group else {chance.map: 1.0}
        for summary, part in winners.items():
            odds[summary] += share * part
        if winners and query.by != "chance":
            left -= share
    for summary, part in _shares(table).items():
        odds[summary] += left * part
    return {summary: value for summary, value in odds.items() if value > 0}


def _shares(table: Table) -> dict[Summary, float]:
    weighted = zip(table.maps, table.weights, strict=True)
    return {summary: weight / table.bounds[-1] for summary, weight in weighted}
