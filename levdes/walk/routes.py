"""Shortest ways across a level."""

from collections import deque
from collections.abc import Callable, Mapping

from levdes.core.bitboard import Cell

# Straight steps come first, so that of two equal routes the plainer one is taken.
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]


def distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def route(
    start: Cell,
    is_goal: Callable[[Cell], bool],
    passable: Callable[[Cell], bool],
    jumps: Mapping[Cell, Cell],
) -> list[Cell] | None:
    """The cells after `start` on the way to the nearest goal. `jumps` are transporters."""
    came_from = {start: start}
    frontier = deque([start])
    while frontier:
        cell = frontier.popleft()
        if is_goal(cell):
            return _trace(cell, came_from)
        for onward in [*beside(cell), jumps.get(cell, cell)]:
            if onward not in came_from and passable(onward):
                came_from[onward] = cell
                frontier.append(onward)
    return None


def _trace(end: Cell, came_from: Mapping[Cell, Cell]) -> list[Cell]:
    cells = []
    while came_from[end] != end:
        cells.append(end)
        end = came_from[end]
    return cells[::-1]
