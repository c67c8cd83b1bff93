"""Takes the turnings that sampling misses: rare Lua branches, light weights, rare subvaults."""

import heapq
import re
from collections.abc import Sequence
from itertools import count
from random import Random

from levdes.engine.checks.plans import Option, Plan, Spot, picks_cell, possible, shapes_terrain
from levdes.engine.checks.trials import Trial, Trials
from levdes.engine.game.places import Place
from levdes.engine.roll.dice import Choice, Seed

_FEW = 12
"""A die with no more faces is tried on every face."""
_MOST_REPEATS = 64
_EVEN_ROLLS = 24
# What is tried first, where effort is short.
_URGENT, _USUAL, _LATER, _LAST = range(4)


class BranchSearch:
    """Changes one choice of a roll at a time, and goes on from each roll that meets new choices."""

    def __init__(self, trials: Trials, places: Sequence[Place]) -> None:
        self._trials, self._places = trials, places
        self._numbers = {int(n) for n in re.findall(r"\d{1,9}", trials.subject.lua)}
        self._queue: list[tuple[int, int, Trial, Place, Plan]] = []
        self._order = count()
        self._known: set[object] = set()

    def run(self, leads: Sequence[Trial], effort: int) -> None:
        allowance = self._trials.allowance(effort)
        for lead in leads:
            self._branch_from(lead)
        while self._queue and allowance:
            *_, trial, place, changes = heapq.heappop(self._queue)
            self._branch_from(
                self._trials.steered(place, {**trial.plan, **changes}, trial.seed.number)
            )
        chancy = [lead for lead in leads if sum(map(_is_overall, lead.choices.values())) > 1]
        for number in range(0 if self._trials.covered else _EVEN_ROLLS * len(chancy)):
            if not allowance:
                return
            self._roll_evenly(chancy[number % len(chancy)], number)

    def _add(self, rank: int, trial: Trial, changes: Plan, place: Place | None = None) -> None:
        heapq.heappush(self._queue, (rank, next(self._order), trial, place or trial.place, changes))

    def _is_new(self, *key: object) -> bool:
        new = key not in self._known
        self._known.add(key)
        return new

    def _branch_from(self, trial: Trial) -> None:
        choices = trial.choices
        if self._trials.covered:
            choices = {spot: c for spot, c in choices.items() if not shapes_terrain(c)}
        lua = {spot: choice for spot, choice in choices.items() if choice.kind == "lua"}
        # A turning may hide a question about the place, which the sweep then never saw asked.
        if self._trials.place_matters and self._is_new("lua", trial.path, *lua):
            for place in self._places if lua else ():
                self._add(_LATER, trial, {}, place)
        if len(lua) > 1 and self._is_new("extremes", *lua):
            self._add(_USUAL, trial, dict.fromkeys(lua, 0))
            self._add(_USUAL, trial, {spot: choice.size - 1 for spot, choice in lua.items()})
        for spot, choice in choices.items():
            if spot.cell:
                self._branch_cells(trial, spot, choice)
            elif (_is_overall(choice) or choice.kind == "monster") and spot.repeat < _MOST_REPEATS:
                self._branch_choice(trial, spot, choice)

    def _branch_cells(self, trial: Trial, spot: Spot, choice: Choice) -> None:
        """Gives all the cells of one line each of its options, to show what any could become."""
        site = spot.map, spot.line, spot.kind, choice.size
        if not self._is_new(*site):
            return
        alike = [s for s, c in trial.choices.items() if (*s[:3], c.size) == site and s.cell]
        for option in self._options(choice):
            rank = _USUAL if spot.map == trial.roll.name else _LAST
            self._add(rank, trial, dict.fromkeys(alike, option))

    def _branch_choice(self, trial: Trial, spot: Spot, choice: Choice) -> None:
        if not self._is_new(spot, choice.size):
            return
        # A weighted pick in Lua is a loop of dice, where any later low throw overrules this one.
        later: dict[Spot, Option] = {
            other: c.size - 1
            for other, c in trial.choices.items()
            if other[:4] == spot[:4] and other.repeat > spot.repeat and c.size > choice.size
        }
        for option in self._options(choice):
            telling = option in (0, choice.size - 1) or choice.size <= _FEW or choice.weights
            rank = _URGENT if choice.kind == "lua" else _USUAL
            rank = _LAST if spot.map != trial.roll.name else rank if telling else _LATER
            if option != choice.taken or later:
                self._add(rank, trial, {spot: option, **(later if choice.kind == "lua" else {})})

    def _options(self, choice: Choice) -> list[int]:
        """All of them; or for a big die its ends, the numbers that the Lua names, and a spread."""
        size = choice.size
        if size <= _FEW or choice.weights or choice.options:
            return possible(choice)
        named = (n + step for n in sorted(self._numbers) for step in (0, -1))
        spread = range(0, size, -(-size // (8 * _FEW)))
        return [n for n in dict.fromkeys([0, size - 1, *named, *spread]) if 0 <= n < size]

    def _roll_evenly(self, lead: Trial, number: int) -> None:
        """A roll with the odds levelled, in which several rare turnings meet."""
        random = Random(number)

        def steer(choice: Choice) -> int | None:
            if choice.attempt or not _is_overall(choice):
                return None
            plain = choice.size > _FEW and not choice.options and not choice.weights
            return random.choice([0, choice.size - 1] if plain else possible(choice))

        self._trials.run(lead.place, Seed(lead.seed.number), steer=steer)


def _is_overall(choice: Choice) -> bool:
    """Whether a choice bears on the map as a whole rather than on one cell."""
    return choice.cell is None and not picks_cell(choice) and shapes_terrain(choice)
