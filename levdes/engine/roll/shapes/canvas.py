"""A grid to draw on, and rectangles within it."""

from collections.abc import Iterable
from typing import NamedTuple

from levdes.core.bitboard import Board, Cell, board, selector

PASSABLE = b".+=w@{}()[]<>BC^TUVY$%*|Odefghijk0123456789"
"""The glyphs that the builder takes for open ground, whatever KFEAT makes of them."""

COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Clockwise from north, so the even ones are orthogonal."""
ORTHOGONAL = COMPASS[::2]

NOTHING = 255
"""What lies beyond the edge."""


def around(cell: Cell, steps: Iterable[Cell] = COMPASS) -> list[Cell]:
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in steps]


class Rect(NamedTuple):
    """A rectangle that includes all four edges. It is empty if they cross."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, x1: int, y1: int, x2: int, y2: int) -> "Rect":
        return cls(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))

    @classmethod
    def about(cls, centre: Cell, radius: int) -> "Rect":
        x, y = centre
        return cls(x - radius, y - radius, x + radius, y + radius)

    @property
    def width(self) -> int:
        return max(self.right - self.left + 1, 0)

    @property
    def height(self) -> int:
        return max(self.bottom - self.top + 1, 0)

    @property
    def area(self) -> int:
        return self.width * self.height

    def shrunk(self, by: int) -> "Rect":
        return Rect(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def within(self, other: "Rect") -> "Rect":
        return Rect(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell[0] <= self.right and self.top <= cell[1] <= self.bottom

    def cells(self) -> list[Cell]:
        """In reading order."""
        columns = range(self.left, self.right + 1)
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in columns]

    def ray(self, start: Cell, step: Cell) -> list[Cell]:
        """The cells from `start` to the edge."""
        length = max(self.width, self.height) if any(step) else 1
        line = ((start[0] + step[0] * far, start[1] + step[1] * far) for far in range(length))
        return [cell for cell in line if self.holds(cell)]

    def bits(self, grid: Board) -> int:
        box = self.within(Rect(0, 0, grid.width - 1, grid.height - 1))
        row = (1 << box.width) - 1 << box.left if box.width else 0
        return sum(row << y * grid.width for y in range(box.top, box.bottom + 1))


class Canvas:
    """Draws in place on someone else's flat grid. What falls off the edge is lost."""

    def __init__(self, grid: bytearray, width: int, height: int) -> None:
        self.grid, self.width, self.height = grid, width, height
        self.box = Rect(0, 0, width - 1, height - 1)
        self.board = board(width, height)

    def __getitem__(self, cell: Cell) -> int:
        x, y = cell
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.grid[y * self.width + x] if inside else NOTHING

    def __setitem__(self, cell: Cell, glyph: int) -> None:
        x, y = cell
        if 0 <= x < self.width and 0 <= y < self.height:
            self.grid[y * self.width + x] = glyph

    def paint(self, cells: Iterable[Cell], glyph: int) -> None:
        for cell in cells:
            self[cell] = glyph

    def fill(self, box: Rect, glyph: int) -> None:
        for row in self._rows(box):
            self.grid[row] = bytes([glyph]) * (row.stop - row.start)

    def replace(self, box: Rect, old: bytes, new: int) -> None:
        table = bytes.maketrans(old, bytes([new]) * len(old))
        for row in self._rows(box):
            self.grid[row] = self.grid[row].translate(table)

    def count(self, box: Rect, glyphs: bytes) -> int:
        held = b"".join(self.grid[row] for row in self._rows(box))
        return len(held) - len(held.translate(None, glyphs))

    def select(self, glyphs: bytes, box: Rect | None = None) -> int:
        """The cells that hold any of the glyphs, as a bitboard."""
        bits = self.board.select(self.grid, selector(glyphs))
        return bits if box is None else bits & box.bits(self.board)

    def find(self, glyphs: bytes, box: Rect) -> list[Cell]:
        return self.board.cells(self.select(glyphs, box))

    def off_border(self, box: Rect) -> Rect:
        """The part of a box whose cells have all eight neighbours."""
        return box.within(self.box.shrunk(1))

    def _rows(self, box: Rect) -> list[slice]:
        box = box.within(self.box)
        starts = (y * self.width + box.left for y in range(box.top, box.bottom + 1))
        return [slice(start, start + box.width) for start in starts] if box.area else []
