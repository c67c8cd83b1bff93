"""The odds of a fault that is too rare to count, and a short seed for it.

Each choice that could bear on the fault is changed in turn. The rate is the product, over the
choices that matter, of the odds of the options that keep the fault.
"""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from math import prod
from operator import or_

from levdes.core.dice import Choice
from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.search.steering import (
    ChoicePoint,
    Option,
    Plan,
    option_at,
    picks_cell,
    possible,
)
from levdes.engine.checks.search.trials import Allowance, Symptom, Trial, Trials

_FEW = 10
_SEEDS_TRIED = 6


def compute_rate(
    trials: Trials, trial: Trial, symptom: Symptom, cells: int, allowance: Allowance
) -> tuple[float, Trial] | None:
    """The rate, and a roll of the same fault with few choices forced. None if effort runs out."""
    trial = trials.recorded(trial)
    by_cell = symptom in trial.faults  # an error in a spec or in Lua hangs on no one cell
    if trial.seed.forced:
        # The search may have bent the whole roll; away from the fault, let it be an ordinary one.
        plan = {spot: trial.plan[spot] for spot, _ in _suspects(trial, cells, by_cell)}
        plainer = trials.steered(trial.place, plan, trial.seed.number)
        trial = plainer if plainer.shows(symptom, cells) else trial

    def keeps(spot: ChoicePoint, option: int) -> bool:
        other = trials.varied(trial, {spot: option_at(trial.choices[spot], option)})
        return other.roll.attempts == 1 and other.shows(symptom, cells)

    rate = 1.0
    needed: dict[ChoicePoint, Option] = {}
    for spot, choice in _suspects(trial, cells, by_cell):
        if not allowance:
            return None
        share = _share(choice, partial(keeps, spot))
        if share < 1 and choice.kind == "player":  # the rate is for such a player
            needed[spot] = trial.plan[spot]
        elif share < 1:
            rate *= share * _stand_ins(trial, spot, needed) if share == 1 / choice.size else share
            needed[spot] = trial.plan[spot]
    # Choices can stand in for each other, so that none seemed to matter. Fresh dice show that.
    numbers = range(trial.seed.number, trial.seed.number + _SEEDS_TRIED)
    fresh = (trials.steered(trial.place, needed, number) for number in numbers)
    if kept := [other for other in fresh if other.shows(symptom, cells)]:
        return rate * len(kept) / _SEEDS_TRIED, kept[0]
    chancy = (c for _, c in _suspects(trial, cells, by_cell) if c.kind != "player")
    return prod(choice.odds(choice.taken) for choice in chancy), trial


def _surroundings(geometry: RollGeometry, cells: int) -> int:
    """The cells that could bear on a fault: all, if it has none of its own."""
    if not cells:
        return geometry.board.all
    region = reduce(or_, geometry.zones(cells), cells)
    # Any one cell of a large fault can change without mending it.
    return geometry.board.grow(region) & ~region | (cells if cells.bit_count() <= _FEW else 0)


def _suspects(trial: Trial, cells: int, by_cell: bool) -> Iterator[tuple[ChoicePoint, Choice]]:
    """The choices that bear on the whole map, and those of the cells in and around the fault."""
    around = _surroundings(trial.geometry, cells) if trial.geometry and by_cell else 0
    near = set(trial.roll.board.cells(around))
    for spot, choice in trial.choices.items():
        if spot.cell:
            if spot.cell in near:
                yield spot, choice
        elif picks_cell(choice):
            if near.intersection(choice.options or ()):
                yield spot, choice
        else:
            yield spot, choice


def _stand_ins(trial: Trial, spot: ChoicePoint, needed: Plan) -> int:
    """NSUBST picks cells one by one, and any pick for the same glyph would have done as well."""

    def result(other: ChoicePoint) -> tuple[object, ...] | None:
        cell = trial.plan[other]
        if isinstance(cell, tuple) and other.map == trial.roll.name and trial.geometry:
            return other.line, trial.roll.glyph_at(*cell)
        return None

    own = result(spot)
    return sum(result(other) == own for other in trial.plan if other not in needed) if own else 1


def _share(choice: Choice, keeps: Callable[[int], bool]) -> float:
    """The odds that this choice falls so as to keep the fault."""
    taken, size = choice.taken, choice.size
    if size <= _FEW or choice.weights:
        lost = [option for option in possible(choice) if option != taken and not keeps(option)]
        return 1 - sum(map(choice.odds, lost))
    if choice.options:
        others = [option for option in range(0, size, size // 4) if option != taken]
        return (1 + (size - 1) * sum(map(keeps, others)) / len(others)) / size
    return (_furthest(taken, size - 1, keeps) - _furthest(taken, 0, keeps) + 1) / size


def _furthest(good: int, limit: int, keeps: Callable[[int], bool]) -> int:
    """Lua compares a big die with a bound, so the throws that keep a fault lie together."""
    if good == limit or keeps(limit):
        return limit
    while abs(limit - good) > 1:
        middle = (good + limit) // 2
        good, limit = (middle, limit) if keeps(middle) else (good, middle)
    return good
