"""Takes the turnings that sampling misses: rare Lua branches, light weights, rare subvaults."""

import heapq
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import count, pairwise
from math import prod
from random import Random

from levdes.core.dice import Choice, Seed
from levdes.engine.checks.search.steering import (
    ChoicePoint,
    Plan,
    picks_cell,
    possible,
    shapes_terrain,
)
from levdes.engine.checks.search.trials import Trial, Trials
from levdes.engine.game.model.places import Place

_FEW = 12
"""A die with no more faces is tried on every face."""
_LONGEST_LIST = 64
_MOST_REPEATS = 64
_MOST_HALVINGS = 96
_MOST_EVEN_ROLLS = 120
_MOST_LEVELLED = 500
"""Lua that throws until it gets a middling number must be let out of its loop."""
# What is tried first, where effort is short.
_URGENT, _USUAL, _LATER, _LAST = range(4)


class BranchSearch:
    """Changes one choice of a roll at a time, and goes on from each roll that meets new choices."""

    def __init__(self, trials: Trials, places: Sequence[Place]) -> None:
        self._trials, self._places = trials, places
        self._queue: list[tuple[int, int, bool, Callable[[], object]]] = []
        self._order = count()
        self._known: set[object] = set()

    def run(self, leads: Sequence[Trial], effort: int) -> None:
        allowance = self._trials.allowance(effort)
        for lead in leads:
            self._branch_from(lead)
            throws = sum(choice.kind == "lua" for choice in lead.choices.values())
            for number in range(0 if self._trials.covered else _meetings(lead)):
                rank = _LATER if number < _FEW else _LAST
                self._add(rank, partial(self._roll_evenly, lead, number), turns_lua=throws > 1)
        while self._queue and allowance:
            heapq.heappop(self._queue)[-1]()
        self._trials.exhaustive = not any(turns_lua for _, _, turns_lua, _ in self._queue)
        self._queue.clear()  # its tasks lead back here, and would keep every roll in a cycle

    def _add(self, rank: int, task: Callable[[], object], *, turns_lua: bool = True) -> None:
        heapq.heappush(self._queue, (rank, next(self._order), turns_lua, task))

    def _is_new(self, *key: object) -> bool:
        new = key not in self._known
        self._known.add(key)
        return new

    def _try(self, trial: Trial, changes: Plan, place: Place | None = None) -> Trial:
        plan = {**trial.plan, **changes}
        result = self._trials.steered(place or trial.place, plan, trial.seed.number)
        self._branch_from(result)
        return result

    def _branch_from(self, trial: Trial) -> None:
        choices = trial.choices
        if self._trials.covered and not trial.assumed:
            choices = {spot: c for spot, c in choices.items() if not shapes_terrain(c)}
        if lua := {spot: choice for spot, choice in choices.items() if choice.kind == "lua"}:
            self._branch_lua(trial, lua)
            self._try_every_face(trial, lua)
        # Late in a game, the answer to every yes-or-no question can have changed.
        asked = [spot for spot, c in choices.items() if c.kind == "player" and c.size == 2]
        if len(asked) > 1 and self._is_new("late", *asked):
            self._add(_USUAL, partial(self._try, trial, dict.fromkeys(asked, 1)))
        line = None
        for spot, choice in choices.items():
            rank = _USUAL if spot.map == trial.roll.name else _LAST
            if spot.cell:
                if line != (line := _site(spot, choice)):  # its cells mostly come together
                    self._branch_cells(trial, spot, choice, rank)
            elif choice.kind == "player":
                self._branch_choice(trial, spot, choice, rank)
            elif _is_overall(choice) and spot.repeat < _MOST_REPEATS:
                urgent = choice.kind == "lua" and rank == _USUAL
                self._branch_choice(trial, spot, choice, _URGENT if urgent else rank)

    def _branch_lua(self, trial: Trial, lua: Mapping[ChoicePoint, Choice]) -> None:
        # A turning may hide a question about the place, which the sweep never saw asked.
        if self._trials.place_matters and trial.seed.forced:
            ends = ((spot, c.taken == 0, c.taken == c.size - 1) for spot, c in lua.items())
            for place in self._places if self._is_new("places", trial.path, *ends) else ():
                self._add(_LAST, partial(self._try_at, trial, place))
        if len(lua) > 1 and self._is_new("extremes", *lua):
            highest = {spot: choice.size - 1 for spot, choice in lua.items()}
            self._add(_USUAL, partial(self._try, trial, dict.fromkeys(lua, 0)))
            self._add(_USUAL, partial(self._try, trial, highest))

    def _try_every_face(self, trial: Trial, lua: Mapping[ChoicePoint, Choice]) -> None:
        """A big die often picks from a list. Turning all together shows each entry of each list."""
        lists = {spot: c.size for spot, c in lua.items() if _FEW < c.size <= _LONGEST_LIST}
        if [spot for spot in lists if self._is_new("faces", *_site(spot, lua[spot]))]:
            for face in range(max(lists.values())):
                plan = {spot: face % size for spot, size in lists.items()}
                self._add(_URGENT, partial(self._try, trial, plan))

    def _try_at(self, trial: Trial, place: Place) -> None:
        if place != trial.place:
            self._try(trial, {}, place)

    def _branch_cells(self, trial: Trial, spot: ChoicePoint, choice: Choice, rank: int) -> None:
        """Gives all the cells of one line each of its options, to show what any could become."""
        site = _site(spot, choice)
        if not self._is_new(*site) or not self._can_matter(choice):
            return
        alike = [s for s, c in trial.choices.items() if s.cell and _site(s, c) == site]
        for option in possible(choice):
            self._add(
                rank, partial(self._try, trial, dict.fromkeys(alike, option)), turns_lua=False
            )

    def _can_matter(self, choice: Choice) -> bool:
        """Which monster or item a cell gets matters only where some cell is not fit for it."""
        geometry = self._trials.all[0].geometry
        return shapes_terrain(choice) or not (
            geometry and choice.cell and geometry.walkable & geometry.board.bit(choice.cell)
        )

    def _branch_choice(self, trial: Trial, spot: ChoicePoint, choice: Choice, rank: int) -> None:
        if not self._is_new(spot, choice.size):
            return
        # A weighted pick in Lua is a loop of growing dice, where a later low throw overrules.
        later = {
            other: c.size - 1
            for other, c in trial.choices.items()
            if choice.kind == "lua" and other[:4] == spot[:4] and c.size > choice.size
        }
        big = _is_big_die(choice)
        for option in (0, choice.size - 1) if big else possible(choice):
            if option != choice.taken or later:
                task = partial(self._try, trial, {spot: option, **later})
                self._add(rank, task, turns_lua=choice.kind == "lua")
        if big and not later:
            self._add(max(rank, _LATER), partial(self._probe, trial, spot, choice.size))

    def _telling_faces(self, size: int) -> list[int]:
        """A big die's ends, and the faces that give the numbers which the map's Lua names."""
        return [0, size - 1, *[face for face in self._named if 0 <= face < size][: 2 * _FEW]]

    @cached_property
    def _named(self) -> list[int]:
        lua = self._trials.checked.lua
        lowest = [0, *map(int, re.findall(r"random_range\((\d{1,9})", lua)[:2])]
        numbers = map(int, re.findall(r"\b\d{1,9}\b", lua))
        return list(dict.fromkeys(number - low for number in numbers for low in lowest))

    def _probe(self, trial: Trial, spot: ChoicePoint, size: int) -> None:
        """Tries the numbers that the map names, and halves each span whose ends roll unalike."""
        outcomes: dict[int, object] = {}

        def throw(face: int) -> object:
            if face not in outcomes:
                roll = self._try(trial, {spot: face}).roll
                outcomes[face] = [step.argument for step in roll.steps], roll.error
            return outcomes[face]

        def halve(low: int, high: int) -> None:
            if len(outcomes) < _MOST_HALVINGS and throw(low) != throw(high) and high - low > 1:
                middle = (low + high) // 2
                self._add(_LAST, partial(halve, low, middle))
                self._add(_LAST, partial(halve, middle, high))

        for low, high in pairwise(sorted({size // 2, *self._telling_faces(size)})):
            self._add(_LATER, partial(halve, low, high))

    def _roll_evenly(self, lead: Trial, number: int) -> None:
        """A roll with the odds levelled, in which several rare turnings meet."""
        random = Random(number)

        def steer(choice: Choice) -> int | None:
            if choice.attempt or not _is_overall(choice) or choice.index > _MOST_LEVELLED:
                return None
            big = _is_big_die(choice)
            return random.choice(self._telling_faces(choice.size) if big else possible(choice))

        self._trials.run(lead.place, Seed(lead.seed.number), steer=steer)


def _meetings(trial: Trial) -> int:
    """How many rolls with levelled odds it takes for most of the rare turnings to meet."""
    lopsided = [
        choice
        for choice in trial.choices.values()
        if _is_overall(choice) and (_is_big_die(choice) or choice.weights or choice.kind == "lua")
    ]
    ways = prod(min(choice.size, _FEW // 2) for choice in lopsided[:_FEW])
    return min(3 * ways, _MOST_EVEN_ROLLS) if len(lopsided) > 1 else 0


def _site(spot: ChoicePoint, choice: Choice) -> tuple[object, ...]:
    return spot.map, spot.line, spot.kind, choice.size


def _is_big_die(choice: Choice) -> bool:
    return choice.size > _FEW and not choice.options and not choice.weights


def _is_overall(choice: Choice) -> bool:
    """Whether a choice bears on the map as a whole rather than on one cell."""
    return choice.cell is None and not picks_cell(choice) and shapes_terrain(choice)
