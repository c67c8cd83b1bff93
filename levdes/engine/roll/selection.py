"""Picking one map among those that fit: by PLACE, DEPTH or tag, then by CHANCE and WEIGHT."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import accumulate
from typing import Literal, NamedTuple

from levdes.core.dice import Dice
from levdes.core.topics import Topic, note
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.roll.summary import Summary
from levdes.engine.specs.depths import Depths, odds_at

CERTAIN = 10_000
_NO_CHANCE = -1
_BLIND_DRAWS = 8

Usable = Callable[[Summary], bool]
"""Says whether a map is still to be had in this game."""


class Query(NamedTuple):
    by: Literal["place", "depth", "chance", "tag"]
    place: Place
    tags: str = ""
    """A map must have all of these words."""
    mini: bool | None = None
    extra: bool | None = None
    any_depth: bool = False
    """A pick by tag may ignore DEPTH."""
    rolls_chances: bool = False
    layout: str = ""

    @property
    def topic(self) -> Topic:
        """The maps that the answer is among."""
        if self.by == "tag":
            return ("tag", *(self.tags.split() or [""])[:1])
        return ("placed",) if self.by == "place" else ("all",)


class Chance(NamedTuple):
    map: Summary
    odds: int
    group: str
    """The `chance_` tag of maps that share one roll."""


class Table(NamedTuple):
    chances: list[Chance]
    """In the order in which they are rolled."""
    maps: list[Summary]
    weights: list[int]
    bounds: list[int]


def is_minivault(summary: Summary) -> bool:
    return not summary.orient


def tag_value(tags: Iterable[str], prefix: str) -> str:
    """What follows a prefix in the first tag that has it."""
    return min((tag[len(prefix) :] for tag in tags if tag.startswith(prefix)), default="")


def suits_layout(tags: frozenset[str], layout: str) -> bool:
    if not layout or f"layout_{layout}" in tags:
        return True
    return not tag_value(tags, "layout_") and f"nolayout_{layout}" not in tags


class Selector:
    """The maps of a catalog, sorted into a table for each question that is asked of them."""

    def __init__(self, maps: Iterable[Summary], game: Game) -> None:
        self.game, self._rules = game, game.builder_traits
        self.maps = list(maps)
        self._tagged: dict[str, list[Summary]] = {}
        for summary in self.maps:
            for tag in summary.tags:
                self._tagged.setdefault(tag, []).append(summary)
        self._near: dict[tuple[bool, Place], list[Summary]] = {}
        self._groups: dict[bool, dict[Depths, list[int]]] = {}
        self._tables: dict[Query, Table] = {}

    def tagged(self, tags: str) -> list[Summary]:
        words = tags.split()
        note("tag", words[0] if words else "")
        first = self._tagged.get(words[0], []) if words else []
        return [summary for summary in first if summary.tags.issuperset(words)]

    def hosts(self, subvault: Summary) -> list[Summary]:
        """The maps that ask for one of its tags with SUBVAULT."""
        note("all")
        return [host for host in self._hosts if not subvault.tags.isdisjoint(host.subvault_tags)]

    @cached_property
    def _hosts(self) -> list[Summary]:
        return [summary for summary in self.maps if summary.subvault_tags]

    def weight(self, summary: Summary, place: Place) -> int:
        return max(summary.weight(place, self.game), 0)

    def chance(self, summary: Summary, place: Place) -> int | None:
        """Out of `CERTAIN`. In old games a CHANCE of 0 is the same as none."""
        odds = odds_at(summary.chances, place, self.game, _NO_CHANCE)
        return odds if odds >= self.game.era.old_chance else None

    def is_extra(self, summary: Summary, place: Place) -> bool:
        """Whether placing a map leaves the level its pick of another."""
        if self._rules.late_extras and "extra_post_overflow" in summary.tags:
            return not self._has_overflow_temples(place)
        return "extra" in summary.tags

    def _has_overflow_temples(self, place: Place) -> bool:
        return place.branch == "D" and place.depth < self._rules.overflow_depths.stop

    def table(self, query: Query) -> Table:
        note(*query.topic)
        if query not in self._tables:
            self._tables[query] = self._tabulate(query)
        return self._tables[query]

    def pick(self, query: Query, usable: Usable, dice: Dice) -> Summary | None:
        """The first map to make its CHANCE, else one by WEIGHT. It may be a `dummy`."""
        table = self.table(query)
        for chance in self.rolled(table, usable):
            if dice.chance(chance.odds, CERTAIN) and (
                won := self._win(chance, query, usable, dice)
            ):
                return won
        return _by_weight(table, usable, dice)

    def chance_maps(self, query: Query, usable: Usable, dice: Dice) -> list[Summary]:
        """Every map that makes its CHANCE."""
        rolled = self.rolled(self.table(query), usable)
        lucky = [chance for chance in rolled if dice.chance(chance.odds, CERTAIN)]
        return [won for chance in lucky if (won := self._win(chance, query, usable, dice))]

    @staticmethod
    def rolled(table: Table, usable: Usable) -> list[Chance]:
        """The chances that get a roll: of each group, only that of its first usable map."""
        groups: set[str] = set()
        rolled = []
        for chance in table.chances:
            if chance.group not in groups and usable(chance.map):
                rolled.append(chance)
                groups.update([chance.group] if chance.group else ())
        return rolled

    @staticmethod
    def group_query(chance: Chance, query: Query) -> Query:
        return Query(
            "tag", query.place, chance.group, None, None, query.any_depth, False, query.layout
        )

    def _win(self, chance: Chance, query: Query, usable: Usable, dice: Dice) -> Summary | None:
        if not chance.group:
            return chance.map
        return _by_weight(self.table(self.group_query(chance, query)), usable, dice)

    def _tabulate(self, query: Query) -> Table:
        chances, weighted = [], []
        for summary in self._fitting(query):
            odds = self.chance(summary, query.place) if query.rolls_chances else None
            dummy = "dummy" in summary.tags
            if odds is None and query.by != "chance":
                weighted.append((summary, self.weight(summary, query.place)))
            elif odds is not None and self._rolls_here(query, dummy):
                group = tag_value(summary.tags, "chance_")
                chances.append(Chance(summary, odds, group and f"chance_{group}"))
        chances.sort(key=lambda chance: -chance.map.chances[-1].priority)
        weights = [weight for _, weight in weighted if weight]
        maps = [summary for summary, weight in weighted if weight]
        return Table(chances, maps, weights, list(accumulate(weights)))

    def _rolls_here(self, query: Query, dummy: bool) -> bool:
        """Where CHANCE is a step of its own, only a dummy's can stop a pick by depth."""
        if query.by == "tag" or not self._rules.chance_is_a_step:
            return True
        return dummy == (query.by == "depth")

    def _fitting(self, query: Query) -> list[Summary]:
        place, game = query.place, self.game
        if query.by == "tag":
            maps = self.tagged(query.tags)
            if not query.any_depth:
                maps = [each for each in maps if not each.depths or each.depths.allows(place, game)]
        else:
            maps = self._at(place, query.by == "place")
        return [
            summary
            for summary in maps
            if query.mini in (None, is_minivault(summary))
            and query.extra in (None, self.is_extra(summary, place))
            and suits_layout(summary.tags, query.layout)
        ]

    def _at(self, place: Place, by_place: bool) -> list[Summary]:
        """The maps that their PLACE, or else their DEPTH, offers for a level."""
        if (by_place, place) not in self._near:
            groups = self._grouped(by_place).items()
            indices = (
                i for depths, same in groups if depths.allows(place, self.game) for i in same
            )
            maps = (self.maps[index] for index in sorted(indices))
            barred = _kept_from_place if by_place else partial(self.kept_from_depth, place=place)
            self._near[by_place, place] = [summary for summary in maps if not barred(summary)]
        return self._near[by_place, place]

    def _grouped(self, by_place: bool) -> dict[Depths, list[int]]:
        """Thousands of maps share a few hundred ranges, which then need testing only once."""
        if by_place not in self._groups:
            groups = self._groups[by_place] = {}
            for index, summary in enumerate(self.maps):
                if depths := summary.place if by_place else summary.depths:
                    groups.setdefault(depths, []).append(index)
        return self._groups[by_place]

    def kept_from_depth(self, summary: Summary, place: Place) -> str:
        """The header or tag that stops a map being picked for its DEPTH here, if any."""
        rules, tags = self._rules, summary.tags
        if summary.place and not self.game.era.place_ranges:
            return "PLACE"
        if barred := [tag for tag in tags if tag in rules.not_by_depth or tag.endswith("entry")]:
            return min(barred)
        if not (temple := tag_value(tags, "temple_")):
            return ""
        only_as_temple = rules.altars_only_overflow and self._has_overflow_temples(place)
        spared = tag_value(tags, rules.altar_tag) and not only_as_temple
        return "" if spared else f"temple_{temple}"


def _kept_from_place(summary: Summary) -> bool:
    return any(tag == "layout" or tag.startswith("tutorial") for tag in summary.tags)


def _by_weight(table: Table, usable: Usable, dice: Dice) -> Summary | None:
    if not table.maps:
        return None
    # Most maps of a long table are unused, so it pays to draw before filtering.
    for _ in range(_BLIND_DRAWS):
        drawn = table.maps[bisect_right(table.bounds, dice.below(table.bounds[-1]))]
        if usable(drawn):
            return drawn
    left = [index for index, summary in enumerate(table.maps) if usable(summary)]
    return table.maps[left[dice.weighted([table.weights[i] for i in left])]] if left else None
