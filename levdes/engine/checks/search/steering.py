"""Choices named by where they are made, so that one can change while the rest stay as they were.

A seed numbers its choices, and a changed choice can renumber all that follow it.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.dice import Choice, ChoiceKind, Steer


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
    return choice.kind == "nsubst" and bool(choice.options and type(choice.options[0]) is tuple)


def shapes_terrain(choice: Choice) -> bool:
    """False for a choice of which monster, which item whose altar, or who is playing."""
    is_god = choice.kind == "feature" and choice.options and isinstance(choice.options[0], str)
    return choice.kind not in ("monster", "item", "player") and not is_god


def option_at(choice: Choice, index: int) -> Option:
    return choice.options[index] if choice.options and picks_cell(choice) else index


def possible(choice: Choice) -> list[int]:
    """The options that the dice could draw. Mind the size: Lua can ask for one in a billion."""
    return [i for i in range(choice.size) if not choice.weights or choice.weights[i]]


class _Namer:
    def __init__(self) -> None:
        self._counts: dict[tuple[str, int, ChoiceKind, Cell | None], int] = {}

    def __call__(self, choice: Choice) -> ChoicePoint:
        site = choice.map, choice.line, choice.kind, choice.cell
        repeat = self._counts[site] = self._counts.get(site, -1) + 1
        return ChoicePoint(*site, repeat)


def spots(choices: Iterable[Choice]) -> dict[ChoicePoint, Choice]:
    name = _Namer()
    return {name(choice): choice for choice in choices}


def plan_of(choices: Mapping[ChoicePoint, Choice]) -> dict[ChoicePoint, Option]:
    return {spot: option_at(choice, choice.taken) for spot, choice in choices.items()}


def follow(plan: Plan) -> Steer:
    """Steers the first try at a map. If validation refuses that, the later ones are left alone."""
    name = _Namer()

    def steer(choice: Choice) -> int | None:
        option = None if choice.attempt else plan.get(name(choice))
        if not isinstance(option, tuple):
            return option
        return choice.options.index(option) if choice.options and option in choice.options else None

    return steer
