"""A grid to draw on."""

from collections.abc import Iterable

from levdes.core.bitboard import Cell, board, selector
from levdes.core.rect import Rect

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
