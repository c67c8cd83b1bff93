"""The pieces that layouts are drawn with."""

from collections.abc import Callable

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, rectangle

Sketch = dict[str, int]
"""Cells by map glyph, drawn in order on solid rock."""
Layout = Callable[[Dice], Sketch]


WHOLE = Rect.sized(0, 0, WIDTH, HEIGHT)
AREA = WHOLE.shrunk(4)
"""Where layouts draw. The margin lets a tunnel pass around whatever is placed inside."""
AREA_CELLS = rectangle(AREA.left, AREA.top, AREA.width, AREA.height)


def cells_in(box: Rect) -> int:
    return rectangle(box.left, box.top, box.width, box.height)


def rim_of(box: Rect) -> int:
    return cells_in(box) & ~cells_in(box.shrunk(1))


def sides_of(box: Rect) -> dict[Cell, int]:
    """Each side without its corners, by the step that leads out through it."""
    return {
        (0, -1): rectangle(box.left + 1, box.top, box.width - 2, 1),
        (1, 0): rectangle(box.right, box.top + 1, 1, box.height - 2),
        (0, 1): rectangle(box.left + 1, box.bottom, box.width - 2, 1),
        (-1, 0): rectangle(box.left, box.top + 1, 1, box.height - 2),
    }


def box_within(area: Rect, width: int, height: int, dice: Dice) -> Rect:
    left = area.left + dice.below(area.width - width + 1)
    return Rect.sized(left, area.top + dice.below(area.height - height + 1), width, height)


def line(start: Cell, end: Cell) -> int:
    """The rectangle between two cells: a line, if they share a row or a column."""
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return rectangle(left, top, right - left + 1, bottom - top + 1)


def oval(box: Rect, roundness: float = 2.0) -> int:
    """A diamond at roundness 1, an ellipse at 2, and nearer to the box above that."""
    cells = 0
    for row in range(box.height):
        rise = abs((2 * row + 1) / box.height - 1)
        inset = round(box.width / 2 * (1 - (1 - rise**roundness) ** (1 / roundness)))
        cells |= rectangle(box.left + inset, box.top + row, box.width - 2 * inset, 1)
    return cells


def speckle(percent: int, dice: Dice) -> int:
    """Each cell of the level, with this chance."""
    return int(dice.glyphs(b"10", (percent, 100 - percent), WIDTH * HEIGHT), 2)


def smooth(cells: int, passes: int) -> int:
    """Let each cell follow the majority of its square of nine. Keep clear of the level's sides."""
    for _ in range(passes):
        at_least = [BOARD.all, 0, 0, 0, 0, 0]
        for row in (cells << WIDTH, cells, cells >> WIDTH):
            for neighbours in (row << 1, row, row >> 1):
                for count in range(5, 0, -1):
                    at_least[count] |= at_least[count - 1] & neighbours
        cells = at_least[5]
    return cells


def blobs(percent: int, passes: int, dice: Dice, within: int = AREA_CELLS) -> int:
    """Rounded patches. Near 50 percent they run together."""
    return smooth(speckle(percent, dice) & within, passes) & within


def doorways(openings: int, floor: int) -> int:
    """The openings that have wall on two opposite sides."""
    wall = BOARD.all ^ floor
    return openings & floor & (wall << 1 & wall >> 1 | wall << WIDTH & wall >> WIDTH)
