"""Finds the facts whose odds differ between two versions, beyond what chance can do.

Few variants are all rolled, and compared exactly. Otherwise both versions are rolled in pairs from
the same draws, so that what the edit left alone cancels out. What is too rare for that is forced.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from math import isclose, log
from operator import or_
from typing import Literal, TypeVar

from levdes.core.bitboard import Cell
from levdes.engine.changes.roll_facts import FRAME, Fact
from levdes.engine.changes.version_rolls import (
    DECK,
    MapVersion,
    SeenRoll,
    SharedDraws,
    Situation,
    Turning,
)

FEWEST_PAIRS = 40
"""With fewer, not even a difference in every pair would be beyond chance."""
_MOST_PAIRS, _MOST_VARIANTS = 800, 300
_FALSE_ALARMS = 1e-4
"""At most this share of comparisons of like versions fails each kind of test."""
_PAIRS_IN_DOUBT = 160
_SUSPECT = 7
"""A squared number of standard errors, from which more pairs are worth their time."""
_BASES = 6
_SELDOM = 0.1
_TINY = 1e-9

K = TypeVar("K")
Weighed = Sequence[tuple[SeenRoll, float]]
Pair = tuple[SeenRoll, SeenRoll]


@dataclass(frozen=True, slots=True)
class Amount:
    """How much of one fact a roll has."""

    mean: float = 0
    present: float = 0
    """The share of rolls that have any."""
    least: int = 0
    most: int = 0


@dataclass(frozen=True, slots=True)
class Difference:
    fact: Fact
    how: Literal["amount", "spread", "position"]
    before: Amount
    after: Amount
    cells: int = 0


@dataclass(slots=True)
class Differences:
    """Those of one situation."""

    old: Weighed
    new: Weighed
    exact: bool
    found: list[Difference] = field(default_factory=list)
    failing: tuple[float, float] | None = None
    """The share of each version's rolls that fail, if that differs."""
    pairs: list[Pair] = field(default_factory=list)
    """Rolls from the same draws, to choose an example from."""
    explored: bool = True
    """Whether every rare option was tried."""


def amount_of(fact: Fact, rolls: Weighed, *, exact: bool = False) -> Amount:
    """Of the rolls that were built."""
    built = [(roll.facts, odds) for roll, odds in rolls if not roll.failure]
    total = sum(odds for _, odds in built) or 1
    counts = [facts.counts.get(fact, 0) for facts, _ in built]
    mean = sum((f.counts if exact else f.expected).get(fact, 0) * odds for f, odds in built)
    present = sum(odds for (_, odds), count in zip(built, counts, strict=True) if count)
    bounds = min(counts, default=0), max(counts, default=0)
    return Amount(max(mean / total, 0), present / total, *bounds)


def facts_in(rolls: Iterable[SeenRoll]) -> list[Fact]:
    return sorted({fact for roll in rolls for fact in roll.facts.expected})


def differences(old: MapVersion, new: MapVersion, at: Situation, effort: int) -> Differences:
    decks: dict[Hashable, list[int]] = {}
    first = _pair(old, new, at, SharedDraws(0, decks))
    affordable = 2 * effort // (first[0].cost + first[1].cost)
    most = min(max(affordable, FEWEST_PAIRS), _MOST_VARIANTS)
    if (after := new.every_variant(at, most)) and (before := old.every_variant(at, most)):
        return _exactly(before, after, first)
    pairs, wanted = [first], min(max(affordable // DECK * DECK, FEWEST_PAIRS), _MOST_PAIRS)
    limit = max(wanted, min(_PAIRS_IN_DOUBT, affordable * DECK))
    while len(pairs) < wanted:
        pairs.append(_pair(old, new, at, SharedDraws(len(pairs), decks)))
        # Where the same dice give the same rolls, only a rare turning can still differ.
        if len(pairs) == FEWEST_PAIRS and all(
            a.shape == b.shape and _alike(a, b) for a, b in pairs
        ):
            break
        if len(pairs) == wanted < limit and _is_in_doubt(pairs):
            wanted = min(2 * wanted, limit)
    forced = max(affordable // 2, min(2 * affordable, FEWEST_PAIRS))
    return _Sampled(old, new, at, pairs, forced).compare()


def _is_in_doubt(pairs: list[Pair]) -> bool:
    """Whether a monster, an item or some other kind of fact looks changed, but may not be."""
    built = [(a.facts, b.facts) for a, b in pairs if not (a.failure or b.failure)]
    facts = facts_in(roll for pair in pairs for roll in pair)
    suspect, sure = set[object](), set[object]()
    for fact in facts:
        kind = fact if fact.what in ("monsters", "loot") else fact.what
        gaps = [b.expected.get(fact, 0) - a.expected.get(fact, 0) for a, b in built]
        cells = [(a.cells.get(fact, 0), b.cells.get(fact, 0)) for a, b in built]
        if _beyond_chance(gaps, len(facts)) or _has_moved(cells, len(facts)):
            sure.add(kind)
        elif sum(gaps) ** 2 > _SUSPECT * sum(gap * gap for gap in gaps) + _TINY or any(
            up + down >= _SUSPECT and not (up and down) for _, up, down in _gains_and_losses(cells)
        ):
            suspect.add(kind)
    return not sure.issuperset(suspect)


def _pair(old: MapVersion, new: MapVersion, at: Situation, draws: SharedDraws) -> Pair:
    return old.sample(at, draws)[0], new.sample(at, draws)[0]


def _alike(old: SeenRoll, new: SeenRoll) -> bool:
    return old.facts == new.facts and bool(old.failure) == bool(new.failure)


def _failing(rolls: Weighed) -> float:
    return sum(odds for roll, odds in rolls if roll.failure) / sum(odds for _, odds in rolls)


def _exactly(old: Weighed, new: Weighed, first: Pair) -> Differences:
    result = Differences(old, new, exact=True, pairs=[first])
    failing = _failing(old), _failing(new)
    result.failing = None if isclose(*failing, abs_tol=_TINY) else failing
    if max(failing) > 1 - _TINY:
        return result
    for fact in facts_in(roll for roll, _ in (*old, *new)):
        before, after = amount_of(fact, old, exact=True), amount_of(fact, new, exact=True)
        cells = FRAME.bits(_unlike(_by_cell(fact, old), _by_cell(fact, new)))
        if not isclose(before.mean, after.mean, abs_tol=_TINY):
            result.found.append(Difference(fact, "amount", before, after, cells))
            if not before.mean:
                rolls = (roll for roll, _ in new if fact in roll.facts.counts)
                result.pairs += [(first[0], roll) for roll in rolls][:1]
        elif cells:
            result.found.append(Difference(fact, "position", before, after, cells))
        elif _unlike(_by_count(fact, old), _by_count(fact, new)):
            cells = reduce(or_, (roll.facts.cells.get(fact, 0) for roll, _ in new))
            result.found.append(Difference(fact, "spread", before, after, cells))
    return result


def _shares(rolls: Weighed, value: Callable[[SeenRoll], int]) -> dict[int, float]:
    shares, built = defaultdict[int, float](float), sum(o for r, o in rolls if not r.failure)
    for roll, odds in rolls:
        if not roll.failure:
            shares[value(roll)] += odds / built
    return shares


def _by_count(fact: Fact, rolls: Weighed) -> dict[int, float]:
    return _shares(rolls, lambda roll: roll.facts.counts.get(fact, 0))


def _by_cell(fact: Fact, rolls: Weighed) -> dict[tuple[int, int], float]:
    by_bits = _shares(rolls, lambda roll: roll.facts.cells.get(fact, 0))
    always = reduce(int.__and__, by_bits)
    odds = defaultdict(float, dict.fromkeys(FRAME.cells(always), 1.0))
    for bits, share in by_bits.items():
        for cell in FRAME.cells(bits & ~always):
            odds[cell] += share
    return odds


def _unlike(first: dict[K, float], second: dict[K, float]) -> list[K]:
    return [k for k in {*first, *second} if abs(first.get(k, 0) - second.get(k, 0)) > _TINY]


def _beyond_chance(gaps: Iterable[float], tests: int) -> bool:
    """Hoeffding's bound on a sum of gaps that are as likely to go one way as the other."""
    gaps = [gap for gap in gaps if abs(gap) > _TINY]
    bar = 2 * log(2 * max(tests, 1) / _FALSE_ALARMS)
    return bool(gaps) and sum(gaps) ** 2 >= bar * sum(gap * gap for gap in gaps)


class _Sampled:
    def __init__(
        self, old: MapVersion, new: MapVersion, at: Situation, pairs: list[Pair], forced: int
    ) -> None:
        self._versions, self._at, self._all = (old, new), at, pairs
        self._pairs = [pair for pair in pairs if not (pair[0].failure or pair[1].failure)]
        self._old, self._new = ([(pair[side], 1.0) for pair in pairs] for side in (0, 1))
        self._same_dice = all(before.shape == after.shape for before, after in pairs)
        explored = [version.rare_turnings(at, _BASES, forced) for version in (old, new)]
        self._turnings = [turnings for turnings, _ in explored]
        self._complete = [complete for _, complete in explored]
        self._result = Differences(self._old, self._new, False, pairs=list(self._pairs))

    def compare(self) -> Differences:
        result = self._result
        result.explored = all(self._complete)
        failing = _failing(self._old), _failing(self._new)
        gaps = (bool(after.failure) - bool(before.failure) for before, after in self._all)
        if _beyond_chance(gaps, 1) or min(failing) < 1 == max(failing):
            result.failing = failing
        if not self._pairs:
            return result
        forced = (turning.roll for turnings in self._turnings for turning in turnings)
        facts = facts_in([*forced, *(roll for pair in self._all for roll in pair)])
        replayed = self._replayed()
        for fact in facts:
            found = self._common(fact, len(facts)) or self._rare(fact, replayed)
            result.found += [found] if found else []
        return result

    def _common(self, fact: Fact, tests: int) -> Difference | None:
        facts = [(before.facts, after.facts) for before, after in self._pairs]
        counts = [(a.counts.get(fact, 0), b.counts.get(fact, 0)) for a, b in facts]
        cells = [(a.cells.get(fact, 0), b.cells.get(fact, 0)) for a, b in facts]
        expected = [b.expected.get(fact, 0) - a.expected.get(fact, 0) for a, b in facts]
        if not any(expected) and all(a == b for a, b in (*cells, *counts)):
            return None
        before, after = amount_of(fact, self._old), amount_of(fact, self._new)
        lit = _lopsided_cells(cells)
        if _beyond_chance((b - a for a, b in counts), tests) or (
            self._lists_tell(fact) and _beyond_chance(expected, tests)
        ):
            offered = (side.offered.get(fact, 0) for pair in facts for side in pair)
            return Difference(fact, "amount", before, after, lit or reduce(or_, offered))
        if _has_moved(cells, tests):
            return Difference(fact, "position", before, after, lit)
        ranked = sorted(count for pair in counts for count in pair)
        for bar in {1, *(ranked[len(ranked) * n // 10] + 1 for n in (1, 8))}:
            if _beyond_chance(((b >= bar) - (a >= bar) for a, b in counts), 3 * tests):
                return Difference(fact, "spread", before, after, reduce(or_, (b for _, b in cells)))
        return None

    def _lists_tell(self, fact: Fact) -> bool:
        """A rare turning that no sample met could make up for what the lists have lost."""
        return self._same_dice or not (self._routes(fact, 0) or self._routes(fact, 1))

    def _routes(self, fact: Fact, side: int) -> list[Turning]:
        """The turnings that bring in a fact."""
        return [t for t in self._turnings[side] if not _has(t.parent, fact) and _has(t.roll, fact)]

    def _rare(self, fact: Fact, replayed: list[tuple[Pair, float]]) -> Difference | None:
        sampled = [amount_of(fact, rolls) for rolls in (self._old, self._new)]
        routes = [self._routes(fact, side) for side in (0, 1)]
        means = [sum(t.odds * t.roll.facts.expected[fact] for t in each) for each in routes]
        met = [[r for r, _ in rolls if _has(r, fact)] for rolls in (self._old, self._new)]
        shown = [*met[0], *met[1], *(turning.roll for each in routes for turning in each)]
        known = [bool(met[side] or routes[side]) for side in (0, 1)]
        if known[0] != known[1]:
            has = known.index(True)
            if not self._is_absent(fact, 1 - has, routes[has], len(met[has])):
                return None
            if sampled[has].present < _SELDOM and routes[has]:
                sampled[has] = _seldom(means[has], routes[has], fact)
        elif self._has_other_odds(fact, routes, means) and max(map(len, met)) < _SELDOM * len(
            self._all
        ):
            sampled = [_seldom(means[side], routes[side], fact) for side in (0, 1)]
        else:
            return self._in_rare_turnings(fact, sampled[0], replayed)
        if known[1] and (rolls := [*(turning.roll for turning in routes[1]), *met[1]]):
            self._result.pairs.append((self._pairs[0][0], rolls[0]))
        cells = (r.facts.cells.get(fact, 0) | r.facts.offered.get(fact, 0) for r in shown)
        return Difference(fact, "amount", sampled[0], sampled[1], reduce(or_, cells, 0))

    def _is_absent(self, fact: Fact, side: int, routes: list[Turning], times_met: int) -> bool:
        """Whether a version that never showed a fact cannot, given how the other showed it."""
        named = " ".join(self._versions[side].arguments).lower().replace("_", " ")
        words = fact.label.lower().replace("_", " ").split()
        # Glyphs make terrain, and random monsters and items, without any line naming them.
        by_glyph = fact.what == "terrain" or words[0] in ("random", "gold")
        if not by_glyph and any(word.isalpha() and word not in named for word in words[-3:]):
            # Only Lua or a subvault could still bring in a line that no roll has run.
            return self._complete[side] or not self._versions[side].has_unrun_lines
        return self._complete[side] and (
            times_met >= FEWEST_PAIRS // 2 or self._is_sure(fact, 1 - side, routes)
        )

    def _has_other_odds(self, fact: Fact, routes: list[list[Turning]], means: list[float]) -> bool:
        """Whether one turning brings it in each version, at odds that are not the same."""
        return (
            len(routes[0]) == len(routes[1]) == 1
            and not isclose(*means, rel_tol=0.01)
            and all(self._complete)
            and not any(site.kind == "lua" and site.size > 2 for r in routes for site in r[0].route)
            and all(self._is_sure(fact, side, routes[side], same_count=True) for side in (0, 1))
        )

    def _is_sure(
        self, fact: Fact, side: int, routes: list[Turning], *, same_count: bool = False
    ) -> bool:
        """Whether a turning brings it in whatever the other dice do."""
        for turning in routes[:2]:
            draws = (SharedDraws(number) for number in range(_BASES, 2 * _BASES))
            rolls = (self._versions[side].sample(self._at, d, turning.route)[0] for d in draws)
            count = turning.roll.facts.expected[fact]
            if all(
                isclose(roll.facts.expected.get(fact, 0), count) if same_count else _has(roll, fact)
                for roll in rolls
            ):
                return True
        return False

    def _replayed(self) -> list[tuple[Pair, float]]:
        """Where both versions throw the same dice, the rare turnings of the two, side by side."""
        old, new = self._turnings
        if not (self._same_dice and len(old) == len(new)):
            return []
        return [
            ((a.roll, b.roll), b.odds)
            for a, b in zip(old, new, strict=True)
            if _options(a) == _options(b) and _alike(a.parent, b.parent)
            if not (a.roll.failure or b.roll.failure)
        ]

    def _in_rare_turnings(
        self, fact: Fact, before: Amount, replayed: list[tuple[Pair, float]]
    ) -> Difference | None:
        """A common fact, of which only a rare turning has more or less than it had."""

        def gap(pair: Pair) -> float:
            return pair[1].facts.expected.get(fact, 0) - pair[0].facts.expected.get(fact, 0)

        telling = [(pair, odds) for pair, odds in replayed if abs(gap(pair)) > _TINY]
        gaps = [gap(pair) for pair in (*self._pairs, *(pair for pair, _ in telling))]
        if not telling or not all(self._complete) or min(gaps) < -_TINY < _TINY < max(gaps):
            return None
        mean = max(before.mean + sum(odds * gap(pair) for pair, odds in telling), 0)
        (old, new), _ = telling[0]
        self._result.pairs.append((old, new))
        after = Amount(mean, before.present, before.least, max(before.most, 2))
        cells = old.facts.cells.get(fact, 0) ^ new.facts.cells.get(fact, 0)
        return Difference(fact, "amount", before, after, cells)


def _options(turning: Turning) -> object:
    route = [(site.kind, site.size, option) for site, option in turning.route.items()]
    return turning.number, turning.odds, route


def _has(roll: SeenRoll, fact: Fact) -> bool:
    return roll.facts.expected.get(fact, 0) > _TINY


def _seldom(mean: float, routes: list[Turning], fact: Fact) -> Amount:
    most = max(turning.roll.facts.counts.get(fact, 0) for turning in routes)
    return Amount(mean, min(mean, 1), 0, most)


def _gains_and_losses(cells: Iterable[tuple[int, int]]) -> Iterator[tuple[Cell, int, int]]:
    gains, losses = Counter[Cell](), Counter[Cell]()
    for (before, after), times in Counter(cells).items():
        for counts, bits in (gains, after & ~before), (losses, before & ~after):
            counts.update(FRAME.cells(bits) * times)
    return ((cell, gains[cell], losses[cell]) for cell in {*gains, *losses})


def _lopsided_cells(cells: list[tuple[int, int]]) -> int:
    """Where a fact that is known to have changed did so."""
    tallies = _gains_and_losses(cells)
    return FRAME.bits(
        cell
        for cell, up, down in tallies
        if (up - down) ** 2 >= (9 if up and down else 4) * (up + down)
    )


def _has_moved(cells: list[tuple[int, int]], tests: int) -> bool:
    """A few pairs suggest where it went from and to, and the rest test that."""
    few = len(cells) // 5
    tallies = list(_gains_and_losses(cells[:few]))
    to = FRAME.bits(cell for cell, up, down in tallies if up > down)
    away = FRAME.bits(cell for cell, up, down in tallies if up < down)
    moves = (
        ((b & to).bit_count() - (a & to).bit_count())
        + ((a & away).bit_count() - (b & away).bit_count())
        for a, b in cells[few:]
    )
    if _beyond_chance(moves, tests):
        return True
    tallies = list(_gains_and_losses(cells))
    bar = 2 * log(2 * tests * max(len(tallies), 1) / _FALSE_ALARMS)
    return any((up - down) ** 2 >= bar * (up + down) for _, up, down in tallies)
