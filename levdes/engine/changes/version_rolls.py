"""Rolls one version of a map: in step with the other, through every variant, or into rare turns."""

import heapq
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, count
from math import prod
from random import Random
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.dice import Choice, Dice, Seed, Steer
from levdes.core.findings import Finding
from levdes.engine.changes.roll_facts import RollFacts, facts_of, is_from_a_list
from levdes.engine.checks.search.steering import picks_cell, possible
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller

_ASSUMED = ("player", "game")
_STILL_BUILT = ("unknown-name", "unknown-flag")
"""A commit that renames a monster leaves the old text with a name that the game no longer has."""
_PLACE_QUESTIONS = ("branch", "depth", "where", "level", "place")
DECK = 20
_RARE = 0.25
_MOST_FACES = 32


class Situation(NamedTuple):
    place: Place
    assumed: str = ""
    """One answer that differs from a new game's, such as `you.race() is "Felid"`."""


class DiceSite(NamedTuple):
    """Where a choice is made. All the cells that one line decides are one site."""

    map: str
    line: int
    kind: str
    size: int
    repeat: int


Route = Mapping[DiceSite, int]
"""Options to force."""


@dataclass(frozen=True, slots=True)
class SeenRoll:
    facts: RollFacts
    failure: Finding | None
    seed: Seed
    shape: int
    """Rolls that threw the same dice, lists aside, have the same."""
    cost: int
    """In the units of `check`'s effort."""


class Turning(NamedTuple):
    """A roll in which rare options were forced, beside the roll that it came from."""

    route: Route
    odds: float
    number: int
    roll: SeenRoll
    parent: SeenRoll


@dataclass
class MapVersion:
    """One version of a map, and what all its rolls so far have shown."""

    roller: Roller
    name: str
    corner: Cell = (0, 0)
    rolls: int = 0
    asks_of_place: bool = False
    has_triggers: bool = False
    has_unrun_lines: bool = False
    """Whether chance has a say in which of its lines run."""
    assumptions: dict[str, None] = field(default_factory=dict)
    approximate: dict[str, None] = field(default_factory=dict)
    arguments: set[str] = field(default_factory=set)
    """Of every header that has run."""

    def roll(self, at: Situation, seed: Seed, steer: Steer | None) -> tuple[SeenRoll, list[Choice]]:
        def assuming(choice: Choice) -> int | None:
            if choice.kind not in _ASSUMED:
                return steer(choice) if steer else None
            answers = list(choice.options or ())
            self.assumptions.update({a: None for n, a in enumerate(answers) if n != choice.taken})
            return answers.index(at.assumed) if at.assumed in answers else None

        dice = Dice(seed, steer=assuming)
        roll = self.roller.roll(self.name, dice, at.place, spawns=False)
        self.rolls += 1
        asked = " ".join(self.roller.asked)
        self.asks_of_place |= bool(roll.subvaults) or any(w in asked for w in _PLACE_QUESTIONS)
        self.has_triggers |= any(marker.triggers for marker in roll.markers)
        self.approximate.update(dict.fromkeys(roll.approximate))
        self.arguments.update(step.argument for step in roll.steps)
        errors = (p for p in (roll.error, *roll.problems) if p and p.severity == "error")
        failure = next((p for p in errors if p.rule not in _STILL_BUILT), None)
        if not (roll.error and roll.error.rule in _STILL_BUILT):
            failure = roll.error
        choices = [choice for choice in dice.choices if choice.kind not in _ASSUMED]
        self.has_unrun_lines |= any(choice.kind in ("lua", "subvault") for choice in choices)
        facts = RollFacts() if failure else facts_of(roll, choices, self.corner, self._tags)
        thrown = (c for c in choices if not is_from_a_list(c))
        shape = hash(tuple((c.kind, c.size, c.cell, tuple(c.weights or ())) for c in thrown))
        things = len(roll.monsters) + len(roll.items) + len(roll.tiles) + 20 * len(roll.markers)
        once = 40 * len(roll.steps) + len(roll.glyphs) // 3 + 900 * len(roll.subvaults)
        cost = 400 + 800 * bool(self.lua) + once * roll.attempts + 6 * things + 10 * len(choices)
        return SeenRoll(facts, failure, dice.seed, shape, cost), choices

    @cached_property
    def _tags(self) -> frozenset[str]:
        return self.roller.summary(self.name).tags

    @cached_property
    def lua(self) -> str:
        source = self.roller.file.find(self.name)
        return "\n".join(piece.code for piece in source.lua()) if source else ""

    def sample(
        self, at: Situation, draws: "SharedDraws", route: Route | None = None
    ) -> tuple[SeenRoll, list[Choice]]:
        """A fair roll, but for `route`. Where the two versions agree, they draw alike."""
        made, sites, (left, top) = Counter[Hashable](), _SiteNamer(), self.corner

        def steer(choice: Choice) -> int | None:
            if route and not choice.attempt and (forced := route.get(sites(choice))) is not None:
                return forced
            cell = choice.cell and (choice.cell[0] + left, choice.cell[1] + top)
            key = choice.kind, cell, choice.size if choice.kind == "lua" else 0
            made[key] += 1
            share = draws[key, made[key]]
            if not choice.weights:
                return int(share * choice.size)
            bounds = list(accumulate(choice.weights))
            return bisect_right(bounds, share * bounds[-1])

        return self.roll(at, Seed(draws.number), steer)

    def every_variant(self, at: Situation, most: int) -> list[tuple[SeenRoll, float]] | None:
        """Each with its odds, if there are no more than `most`."""
        found: list[tuple[SeenRoll, float]] = []
        pending: list[list[int]] = [[]]
        while pending:
            given = pending.pop()
            roll, choices = self.roll(at, Seed(1), _taking(given))
            choices = list(filter(_matters, choices))
            if any(c.attempt for c in choices) or prod(c.size for c in choices[:64]) > most:
                return None
            taken = [choice.taken for choice in choices]
            for depth, choice in enumerate(choices[len(given) :], len(given)):
                pending += [[*taken[:depth], n] for n in possible(choice) if n != choice.taken]
            found.append((roll, prod(choice.odds(choice.taken) for choice in choices)))
            if len(found) + len(pending) > most:
                return None
        return found

    def rare_turnings(self, at: Situation, bases: int, most: int) -> tuple[list[Turning], bool]:
        """Forces each rare option that the first rolls meet, and those that it leads to.

        Also gives whether it got through them all.
        """
        queue: list[tuple[float, int, Route, int, SeenRoll]] = []
        known: set[DiceSite] = set()
        order = count()

        def branch(route: Route, odds: float, number: int) -> SeenRoll:
            roll, choices = self.sample(at, SharedDraws(number), route)
            sites = _SiteNamer()
            for choice in (choice for choice in choices if not choice.attempt):
                if (site := sites(choice)) not in known:
                    known.add(site)
                    for option in self._rare_options(choice, behind_one=bool(route)):
                        longer, chance = {**route, site: option}, odds * choice.odds(option)
                        heapq.heappush(queue, (chance, next(order), longer, number, roll))
            return roll

        for number in range(bases):
            branch({}, 1, number)
        found: list[Turning] = []
        while queue and len(found) < most:
            odds, _, route, number, parent = heapq.heappop(queue)
            found.append(Turning(route, odds, number, branch(route, odds, number), parent))
        return found, not queue

    def _rare_options(self, choice: Choice, behind_one: bool) -> Iterator[int]:
        """Behind a rare option, every option is rare."""
        if not _matters(choice) or is_from_a_list(choice) or picks_cell(choice):
            return
        if choice.size <= _MOST_FACES or choice.options or choice.weights:
            options = possible(choice)
        else:  # a big die of Lua's matters at its ends, and at the numbers that the Lua names
            named = map(int, re.findall(r"\b\d{1,9}\b", self.lua))
            faces = [0, choice.size - 1, *(n for n in named if n < choice.size)]
            options = list(dict.fromkeys(faces))[: _MOST_FACES // 4]
        yield from (n for n in options if behind_one or choice.odds(n) < _RARE)


class SharedDraws(dict[Hashable, float]):
    """A number from 0 to 1 for each choice of one pair of rolls.

    Pairs that share `decks` get numbers that are spread evenly, which makes their means far closer.
    """

    def __init__(self, number: int, decks: dict[Hashable, list[int]] | None = None) -> None:
        self.number, self._random, self._decks = number, Random(number).random, decks

    def __missing__(self, key: Hashable) -> float:
        share = self._random()
        if self._decks is not None:
            deck = self._decks.get(key)
            if not deck:
                deck = self._decks[key] = list(range(DECK))
            share = (deck.pop(int(self._random() * len(deck))) + share) / DECK
        self[key] = share
        return share


class _SiteNamer:
    def __init__(self) -> None:
        self._made = Counter[tuple[str, int, str, int]]()

    def __call__(self, choice: Choice) -> DiceSite:
        where = choice.map, choice.line, choice.kind, choice.size
        self._made[where] += not choice.cell
        return DiceSite(*where, 0 if choice.cell else self._made[where])


def _matters(choice: Choice) -> bool:
    """False for whose a random altar is, since all of those are one fact."""
    return not (choice.kind == "feature" and choice.options and isinstance(choice.options[0], str))


def _taking(options: list[int]) -> Steer:
    left = iter(options)
    return lambda choice: next(left, None) if _matters(choice) else None
