"""Corridors, and what can be reached."""

from collections.abc import Callable
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.roll.shapes.canvas import COMPASS, PASSABLE, Canvas, around

InVault = Callable[[Cell], bool]


class _Route(NamedTuple):
    cells: list[Cell]
    trouble: tuple[int, int]
    """The cells of vaults that it crosses, then how often it had to dodge one."""


def find_route(
    dice: Dice, start: Cell, end: Cell, in_vault: InVault, *, straight: bool, diagonals: bool
) -> list[Cell]:
    """A corridor that never turns away from its goal. Both ways are tried, to miss vaults."""
    routes = [
        _walk(dice, a, b, in_vault, straight, diagonals) for a, b in ((start, end), (end, start))
    ]
    least = min(route.trouble for route in routes)
    best = [route.cells for route in routes if route.trouble == least]
    return best[dice.below(len(best))]


def elbow(start: Cell, end: Cell) -> list[Cell]:
    """The corridor of early games: across, then up or down."""
    step_x, step_y = (1 if to >= at else -1 for at, to in zip(start, end, strict=True))
    across = [(x, start[1]) for x in range(start[0], end[0], step_x)]
    return across + [(end[0], y) for y in range(start[1], end[1] + step_y, step_y)]


def _walk(
    dice: Dice, start: Cell, end: Cell, in_vault: InVault, straight: bool, diagonals: bool
) -> _Route:
    cells, dodges = [start], 0
    while cells[-1] != end:
        x, y = cells[-1]
        far_x, far_y = abs(end[0] - x), abs(end[1] - y)
        next_x, next_y = x + (end[0] > x) - (end[0] < x), y + (end[1] > y) - (end[1] < y)
        # Each move has odds against those after it that keep the corridor near a straight line.
        moves = [
            (
                (next_x, next_y),
                diagonals and far_x and far_y,
                min(far_x, far_y),
                2 * max(far_x, far_y),
            ),
            ((next_x, y), far_x, far_x, far_x + far_y),
            ((x, next_y), far_y, 1, 1),
        ]
        useful = [(cell, times, out_of) for cell, helps, times, out_of in moves if helps]
        clear = [move for move in useful if not in_vault(move[0])]
        dodges += sum(in_vault(move[0]) for move in moves) if clear else len(moves)
        *early, (last, _, _) = clear or useful
        taken = (cell for cell, times, out_of in early if straight or dice.chance(times, out_of))
        cells.append(next(taken, last))
    return _Route(cells, (sum(map(in_vault, cells)), dodges))


def dig_route(
    canvas: Canvas, route: list[Cell], passable: bytes, fill: int, thickness: int
) -> None:
    """Open a corridor, sparing the border and whatever is open already."""
    back = thickness // 2
    for x, y in route:
        brush = Rect(x - back, y - back, x - back + thickness - 1, y - back + thickness - 1)
        cells = canvas.off_border(brush).cells()
        canvas.paint((cell for cell in cells if canvas[cell] not in passable), fill)


def rings_from(canvas: Canvas, beacons: bytes) -> list[list[Cell]]:
    """The cells at each walking distance from the beacons, in the order that the game has them."""
    rings, ring = [], sorted(canvas.find(beacons, canvas.box), reverse=True)
    unseen = set(canvas.find(PASSABLE, canvas.box)).difference(ring)
    while ring:
        rings.append(ring)
        near = (other for cell in ring for other in around(cell, COMPASS[::-1]))
        ring = list(dict.fromkeys(cell for cell in near if cell in unseen))
        unseen.difference_update(ring)
    return rings


def closest(centre: Cell, cells: list[Cell]) -> list[Cell]:
    """Those that are the fewest king's moves away."""
    distances = [max(abs(x - centre[0]), abs(y - centre[1])) for x, y in cells]
    least = min(distances, default=0)
    return [cell for cell, distance in zip(cells, distances, strict=True) if distance == least]


def fill_disconnected(canvas: Canvas, box: Rect, passable: bytes, wanted: bytes, fill: int) -> None:
    """Fill every open area that holds none of the wanted glyphs."""
    ground = canvas.select(passable, box)
    kept = canvas.board.flood(canvas.select(wanted), ground)
    canvas.paint(canvas.board.cells(ground ^ kept), fill)
