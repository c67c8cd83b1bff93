"""The pieces that layouts are drawn with."""

from collections.abc import Callable
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, rectangle

Sketch = dict[str, int]
"""Cells by map glyph, drawn in order on solid rock."""
Layout = Callable[[Dice], Sketch]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def cells(self) -> int:
        return rectangle(*self)

    @property
    def rim(self) -> int:
        return self.cells & ~self.grown(-1).cells

    @property
    def centre(self) -> Cell:
        return self.left + self.width // 2, self.top + self.height // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.left + other.width
            and other.left < self.left + self.width
            and self.top < other.top + other.height
            and other.top < self.top + self.height
        )

    def sides(self) -> dict[Cell, int]:
        """Each side without its corners, by the step that leads out through it."""
        left, top, width, height = self
        return {
            (0, -1): rectangle(left + 1, top, width - 2, 1),
            (1, 0): rectangle(left + width - 1, top + 1, 1, height - 2),
            (0, 1): rectangle(left + 1, top + height - 1, width - 2, 1),
            (-1, 0): rectangle(left, top + 1, 1, height - 2),
        }


WHOLE = Box(0, 0, WIDTH, HEIGHT)
AREA = WHOLE.grown(-4)
"""Where layouts draw. The margin lets a tunnel pass around whatever is placed inside."""


def box_within(area: Box, width: int, height: int, dice: Dice) -> Box:
    left = area.left + dice.below(area.width - width + 1)
    return Box(left, area.top + dice.below(area.height - height + 1), width, height)


def line(start: Cell, end: Cell) -> int:
    """The rectangle between two cells: a line, if they share a row or a column."""
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return rectangle(left, top, right - left + 1, bottom - top + 1)


def oval(box: Box, roundness: float = 2.0) -> int:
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


def blobs(percent: int, passes: int, dice: Dice, within: int = AREA.cells) -> int:
    """Rounded patches. Near 50 percent they run together."""
    return smooth(speckle(percent, dice) & within, passes) & within


def doorways(openings: int, floor: int) -> int:
    """The openings that have wall on two opposite sides."""
    wall = BOARD.all ^ floor
    return openings & floor & (wall << 1 & wall >> 1 | wall << WIDTH & wall >> WIDTH)
