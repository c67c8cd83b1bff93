"""Goes after the rolls in which chance closes a region.

The rolls so far show which cells can be blocked. A minimum cut names the likeliest cells whose
closing would part a region from the rest, and a climb then changes one choice at a time to close
them. Whatever comes of it is a real roll, which the rules judge like any other.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import inf
from operator import and_, or_
from typing import NamedTuple

from levdes.engine.checks.facts.geometry import GOALS, RollGeometry
from levdes.engine.checks.search.min_cut import Network, closing_costs
from levdes.engine.checks.search.steering import (
    ChoicePoint,
    Option,
    picks_cell,
    possible,
    shapes_terrain,
)
from levdes.engine.checks.search.trials import Allowance, Trial, Trials

_DEAREST_CUT = 48.0
_MOST_CUTS = 24
_MOST_OPTIONS = 12
_MOST_ROLLS_A_CLIMB = 150


class Aim(NamedTuple):
    cost: float
    cut: int
    target: int
    """The cells to be parted from the rest, which must stay open."""

    def unmet(self, geometry: RollGeometry) -> int:
        return self.cut & geometry.walkable | self.target & ~geometry.walkable


def seal(trials: Trials, effort: int) -> None:
    allowance = trials.allowance(effort)
    judged = [trial for trial in trials.all if trial.geometry]
    if not judged:
        return
    rolls = {trial: trial.geometry for trial in judged if trial.geometry}
    board = rolls[judged[0]].board
    rolls = {trial: geometry for trial, geometry in rolls.items() if geometry.board is board}
    closed = reduce(or_, (t.cells(symptom) for t in _fair(trials) for symptom in t.faults), 0)
    for aim in sorted(_aims(trials, list(rolls.values()), closed, trials.allowance(effort // 3))):
        if not allowance:
            return
        nearest = min(rolls, key=lambda trial: aim.unmet(rolls[trial]).bit_count())
        _climb(trials, nearest, aim, allowance)


def _fair(trials: Trials) -> Iterator[Trial]:
    return (trial for rolls in trials.fair.values() for trial in rolls)


def _aims(
    trials: Trials, geometries: Sequence[RollGeometry], known: int, allowance: Allowance
) -> set[Aim]:
    board = geometries[0].board
    always_open = reduce(and_, (geometry.walkable for geometry in geometries))
    changing = reduce(or_, (geometry.walkable for geometry in geometries)) & ~always_open
    if not changing:
        return set()
    costs = closing_costs(
        board, [board.all & ~geometry.walkable for geometry in geometries], changing
    )
    network = Network(board, costs, always_open)
    aims: dict[int, Aim] = {}
    for target, beyond in _partings(geometries, network, list(costs), known):
        if not allowance or len(aims) == _MOST_CUTS:
            break
        before = network.steps
        found = network.cheapest_cut(target, beyond, _DEAREST_CUT)
        trials.spent += 20 + network.steps - before
        if found and found[1]:
            aims.setdefault(found[1], Aim(*found, target))
    return set(aims.values())


def _partings(
    geometries: Sequence[RollGeometry], network: Network, changing: Sequence[int], known: int
) -> Iterator[tuple[int, int]]:
    """Each region that should not be parted from something, and that something."""
    landings = reduce(or_, (geometry.landings for geometry in geometries))
    goals = reduce(or_, (geometry.where(GOALS) for geometry in geometries))
    start = reduce(and_, (geometry.start for geometry in geometries))
    havens = reduce(and_, (geometry.havens for geometry in geometries))
    entrances = reduce(and_, (geometry.entrances for geometry in geometries))
    for zone in network.zones:
        if zone & entrances and entrances & ~zone:
            yield zone, entrances & ~zone
            yield from ((zone, other) for other in network.zones if other & entrances & ~zone)
        if zone & goals and not zone & start:
            yield zone, start
        if zone & landings & ~known and not zone & havens:
            yield zone, havens
    # A changing cell can itself be a closet, where all around it can close.
    alone = (cell for cell in changing if cell & (landings | goals) & ~known & ~havens)
    for cost, cell in sorted((network.ring_cost(cell), cell) for cell in alone):
        if cost < inf or not geometries[0].board.grow(cell) & havens:
            yield cell, havens


def _climb(trials: Trials, trial: Trial, aim: Aim, allowance: Allowance) -> None:
    """Keeps each change that is no step back, until the aim is met or no change is left."""
    tried: set[tuple[ChoicePoint, Option]] = set()
    while trial.geometry and allowance and len(tried) < _MOST_ROLLS_A_CLIMB:
        unmet, board = aim.unmet(trial.geometry), trial.geometry.board
        if not unmet:
            return
        trial = trials.recorded(trial)
        move = next((m for m in _moves(trial, aim, unmet) if m not in tried), None)
        if move is None:
            return
        tried.add(move)
        after = trials.varied(trial, dict([move]))
        if after.geometry and after.geometry.board is board:
            left = aim.unmet(after.geometry).bit_count()
            if left < unmet.bit_count():
                # What was useless before this change may help after it.
                tried = {(spot, option) for spot, option in tried if spot.cell or spot == move[0]}
            if left < unmet.bit_count() or (left == unmet.bit_count() and move[0].cell):
                trial = after


def _moves(trial: Trial, aim: Aim, unmet: int) -> Iterator[tuple[ChoicePoint, Option]]:
    """The changes that could help: to the cells at issue first, the last word on each first."""
    board, choices = trial.roll.board, trial.choices
    wanted, concerned = set(board.cells(unmet)), set(board.cells(aim.cut | aim.target))
    for spot, choice in reversed(choices.items()):
        if spot.cell in wanted and shapes_terrain(choice):
            yield from ((spot, option) for option in possible(choice) if option != choice.taken)
    for spot, choice in choices.items():
        if picks_cell(choice) and choice.options:
            picked = choice.options[choice.taken]
            if picked in wanted:
                yield from [(spot, cell) for cell in choice.options if cell not in concerned][:1]
            elif picked not in concerned:
                yield from [(spot, cell) for cell in choice.options if cell in wanted][:1]
    for spot, choice in choices.items():
        if not spot.cell and not picks_cell(choice) and shapes_terrain(choice):
            few = choice.size <= _MOST_OPTIONS
            options = possible(choice) if few else (0, choice.size - 1)
            yield from ((spot, option) for option in options if option != choice.taken)
