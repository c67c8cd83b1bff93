"""Choices named by where they are made, so that one can change while the rest stay as they were.

A seed numbers its choices, and a changed choice can renumber all that follow it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple, cast

from levdes.core.bitboard import Cell
from levdes.core.dice import Choice, ChoiceKind, Steer
from levdes.engine.roll.grid import CellList


class ChoicePoint(NamedTuple):
    map: str
    line: int
    kind: ChoiceKind
    cell: Cell | None
    repeat: int
    """How many choices alike in all the above came before it."""


Option = int | Cell
"""An index; but a cell where the choice is among cells, whose order depends on earlier picks."""
Plan = Mapping[ChoicePoint, Option]


def picks_cell(choice: Choice) -> bool:
    return choice.kind == "nsubst"


def shapes_terrain(choice: Choice) -> bool:
    """False for a choice of which monster, which item whose altar, or who is playing."""
    if choice.kind == "feature":
        return not (choice.options and isinstance(choice.options[0], str))
    return choice.kind not in ("monster", "item", "player")


def option_at(choice: Choice, index: int) -> Option:
    return choice.options[index] if picks_cell(choice) and choice.options else index


def possible(choice: Choice) -> list[int]:
    """The options that the dice could draw. Mind the size: Lua can ask for one in a billion."""
    return [i for i in range(choice.size) if not choice.weights or choice.weights[i]]


_Counts = dict[tuple[str, int, ChoiceKind, Cell | None], int]
# A big map makes thousands of choices in a roll, and this is three times as quick as the class.
_point = cast(Callable[[object], ChoicePoint], partial(tuple.__new__, ChoicePoint))


def spots(choices: Iterable[Choice]) -> dict[ChoicePoint, Choice]:
    counts: _Counts = {}
    found = {}
    for choice in choices:
        site = choice.map, choice.line, choice.kind, choice.cell
        repeat = counts[site] = counts.get(site, -1) + 1
        found[_point((*site, repeat))] = choice
    return found


def plan_of(choices: Mapping[ChoicePoint, Choice]) -> dict[ChoicePoint, Option]:
    return {spot: option_at(choice, choice.taken) for spot, choice in choices.items()}


def follow(plan: Plan) -> Steer:
    """Steers the first try at a map. If validation refuses that, the later ones are left alone."""
    counts: _Counts = {}
    planned = cast(Callable[[object], Option | None], plan.get)

    def steer(choice: Choice) -> int | None:
        if choice.attempt:
            return None
        site = choice.map, choice.line, choice.kind, choice.cell
        repeat = counts[site] = counts.get(site, -1) + 1
        option = planned((*site, repeat))
        if not isinstance(option, tuple):
            return option
        return choice.options.position_of(option) if isinstance(choice.options, CellList) else None

    return steer
