"""Ground as a height for each cell, from which the Swamp and the Shoals get their terrain."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from math import cos, radians, sin

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.engine.state.level import BOARD, HEIGHT, INSIDE, WIDTH, Level, rectangle

Heights = list[int]
"""Flat, row after row."""
Range = tuple[int, int]

SHALLOWS, LAND, CLIFF = -30, 0, 135
"""The heights at which the terrain of the Shoals changes."""
_COAST = (SHALLOWS, LAND, CLIFF, 400)
_COAST_FEATURES = ("deep_water", "shallow_water", "floor", "rock_wall", "stone_wall")
_TRIES = 70
_DEEPENING = 7
_CAUSEWAY_REACH = 4


@cache
def _circle(radius: int) -> list[Cell]:
    angles = map(radians, range(360))
    return [(int(radius * cos(angle)), int(radius * sin(angle))) for angle in angles]


def cell_at_distance(centre: Cell, radius: int, margin: int, dice: Dice) -> Cell | None:
    """In any direction that keeps it `margin` cells from the level's edge."""
    circle = _circle(radius)
    for _ in range(_TRIES):
        dx, dy = circle[dice.below(360)]
        x, y = centre[0] + dx, centre[1] + dy
        if margin <= x < WIDTH - margin and margin <= y < HEIGHT - margin:
            return x, y
    return None


def heap_up(
    heights: Heights, centre: Cell, radius: int, count: int, rise: Range, margin: int, dice: Dice
) -> None:
    """Raise `count` cells, which crowd towards the centre. Smoothing makes a hill of them."""
    below, least, spread = dice.below, rise[0], rise[1] - rise[0] + 1
    for _ in range(count):
        if cell := cell_at_distance(centre, below(radius + 1), margin, dice):
            heights[cell[1] * WIDTH + cell[0]] += least + below(spread)


@cache
def _from_the_middle() -> list[int]:
    rows = sorted(range(2, HEIGHT - 2), key=lambda y: abs(2 * y - HEIGHT + 1))
    columns = sorted(range(2, WIDTH - 2), key=lambda x: abs(2 * x - WIDTH + 1))
    return [y * WIDTH + x for y in rows for x in columns]


def smooth_heights(h: Heights, indices: Iterable[int] | None = None) -> None:
    """Blur in place, so that each cell sees those done before it and hills spread outwards."""
    for i in _from_the_middle() if indices is None else indices:
        up, down = i - WIDTH, i + WIDTH
        sides = h[up] + h[down] + h[i - 1] + h[i + 1]
        corners = h[up - 1] + h[up + 1] + h[down - 1] + h[down + 1]
        h[i] = int((4 * h[i] + 3 * sides + 2 * corners) / 24)


def draw_bands(
    level: Level, heights: Heights, cells: int, starts: Sequence[int], features: Sequence[str]
) -> None:
    """Give cells the feature of their height. Each but the first starts at one of `starts`."""
    codes = [level.code(name) for name in features]
    by_height = {height: codes[bisect_right(starts, height)] for height in set(heights)}
    level.paint(cells & ~level.mask("vault"), bytes(map(by_height.__getitem__, heights)))


def draw_coast(level: Level, heights: Heights, cells: int = INSIDE) -> None:
    draw_bands(level, heights, cells, _COAST, _COAST_FEATURES)


def deepen_sea(level: Level, heights: Heights) -> None:
    """Let the sea bed fall with each step away from the shallows."""
    sea = level.cells_of("deep_water")
    reached, fall = BOARD.grow(level.cells_of("shallow_water")) & sea, 0
    while ring := BOARD.grow_orthogonally(reached) & sea & ~reached:
        reached, fall = reached | ring, fall + _DEEPENING
        for x, y in BOARD.cells(ring):
            heights[y * WIDTH + x] -= fall


def raise_causeway(level: Level, heights: Heights, path: list[Cell], dice: Dice) -> None:
    """Make a path wadeable by lifting the sea bed and wearing cliffs down all around it."""
    for cell in path:
        if (depth := -sum(heights[index] for index in _disc(cell))) > 0:
            rise = depth // 15 + 1
            heap_up(heights, cell, _CAUSEWAY_REACH, 15, (rise, rise + 20), 3, dice)
    for cell in reversed(path):
        smooth_heights(heights, _square(cell, _CAUSEWAY_REACH + 1, margin=3))
    changed, reach = 0, _CAUSEWAY_REACH + 2
    for x, y in path:
        changed |= rectangle(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)
        heights[y * WIDTH + x] = max(heights[y * WIDTH + x], SHALLOWS // 2)
    for x, y in BOARD.cells(changed):
        heights[y * WIDTH + x] = min(heights[y * WIDTH + x], CLIFF - 1)
    draw_coast(level, heights, changed & INSIDE & level.cells_of(*_COAST_FEATURES))


def _square(centre: Cell, reach: int, margin: int) -> list[int]:
    """From the centre outwards."""
    near = ((centre[0] + dx, centre[1] + dy) for dx, dy in _offsets(reach))
    right, bottom = WIDTH - margin, HEIGHT - margin
    return [y * WIDTH + x for x, y in near if margin <= x < right and margin <= y < bottom]


def _disc(centre: Cell) -> list[int]:
    reach = _CAUSEWAY_REACH
    offsets = ((dx, dy) for dx, dy in _offsets(reach) if dx * dx + dy * dy <= reach * reach)
    near = ((centre[0] + dx, centre[1] + dy) for dx, dy in offsets)
    return [y * WIDTH + x for x, y in near if 0 < x < WIDTH - 1 and 0 < y < HEIGHT - 1]


@cache
def _offsets(reach: int) -> list[Cell]:
    steps = sorted(range(-reach, reach + 1), key=abs)
    return [(dx, dy) for dx in steps for dy in steps]
