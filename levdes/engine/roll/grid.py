"""The glyphs of a map while it is being built."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

from levdes.core.bitboard import Board, Cell, board
from levdes.core.limits import MAP_SIDE
from levdes.engine.specs.base import SpecError

BLANK = 0x20
INLAID = 0x01
"""Stands where a subvault was merged, out of reach of later transforms."""

_DENSE = 12
"""Where a glyph fills more than one cell in so many, it is quicker to go through them all."""
_ONLY = [bytes(glyph) + b"\1" + bytes(255 - glyph) for glyph in range(256)]


@lru_cache(maxsize=4096)
def replacing(old: bytes, new: bytes) -> bytes:
    """A table for `translate`. Of a repeated old glyph, the first counts."""
    return bytes.maketrans(old[::-1], (new * len(old) if len(new) == 1 else new)[::-1])


def find_all(cells: bytes | bytearray, glyphs: bytes) -> list[int]:
    """The indices of the cells that hold any of these glyphs, in reading order."""
    if len(glyphs) > 1:
        cells = cells.translate(replacing(glyphs, glyphs[:1]))
    if not glyphs:
        return []
    glyph = glyphs[0]
    if cells.count(glyph) * _DENSE > len(cells):
        return list(compress(range(len(cells)), cells.translate(_ONLY[glyph])))
    found, find = [], cells.find
    index = find(glyph)
    while index >= 0:
        found.append(index)
        index = find(glyph, index + 1)
    return found


@lru_cache(maxsize=64)
def cells_by_index(width: int, height: int) -> tuple[Cell, ...]:
    return tuple((x, y) for y in range(height) for x in range(width))


class Grid:
    """A rectangle of glyphs, flat, row after row. `grid[x, y]` is a byte."""

    __slots__ = ("cells", "height", "width")

    def __init__(self, rows: Iterable[bytes] = ()) -> None:
        self.width, self.height, self.cells = 0, 0, bytearray()
        if rows:
            self.set_rows(rows)

    def set_rows(self, rows: Iterable[bytes], fill: bytes = b" ") -> None:
        rows = list(rows)
        width = max(map(len, rows), default=0)
        _check_size(width, len(rows))
        self.width, self.height = width, len(rows)
        self.cells = bytearray(b"".join([row.ljust(width, fill) for row in rows]))

    def rows(self) -> list[bytes]:
        cells, width = bytes(self.cells), self.width
        return [cells[y * width : (y + 1) * width] for y in range(self.height)]

    def copy(self) -> "Grid":
        twin = Grid()
        twin.width, twin.height, twin.cells = self.width, self.height, self.cells[:]
        return twin

    @property
    def board(self) -> Board:
        return board(self.width, self.height)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Cell) -> int:
        return self.cells[cell[1] * self.width + cell[0]]

    def __setitem__(self, cell: Cell, glyph: int) -> None:
        self.cells[cell[1] * self.width + cell[0]] = glyph

    def find(self, glyphs: bytes) -> list[Cell]:
        return self.cells_at(find_all(self.cells, glyphs))

    def cells_at(self, indices: Iterable[int]) -> list[Cell]:
        return list(map(cells_by_index(self.width, self.height).__getitem__, indices))

    def add_row(self, row: bytes) -> None:
        if len(row) > self.width:
            self.set_rows([*self.rows(), row])
        else:
            _check_size(self.width, self.height + 1)
            self.cells += row.ljust(self.width)
            self.height += 1

    def extend(self, width: int, height: int, fill: bytes) -> None:
        """Grow to at least this size, to the right and downwards."""
        width, height = max(width, self.width, 1), max(height, self.height, 1)
        _check_size(width, height)
        rows = self.rows() + [b""] * (height - self.height)
        self.set_rows([row.ljust(width, fill) for row in rows])


class CellList(Sequence[Cell]):
    """Cells in reading order. NSUBST offers thousands at each pick, and few are ever looked at."""

    __slots__ = ("_indices", "_width")

    def __init__(self, grid: Grid, indices: Sequence[int]) -> None:
        self._width, self._indices = grid.width, indices

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, position: Any) -> Any:
        y, x = divmod(self._indices[position], self._width)
        return x, y

    def __iter__(self) -> Iterator[Cell]:
        width = self._width
        return ((index % width, index // width) for index in self._indices)

    def position_of(self, cell: Cell) -> int | None:
        indices, index = self._indices, cell[1] * self._width + cell[0]
        position = bisect_left(indices, index)
        is_there = cell[0] < self._width and position < len(indices) and indices[position] == index
        return position if is_there else None


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAP_SIDE:
        message = f"a map of {width}x{height} is past the limit of {MAP_SIDE} cells a side"
        raise SpecError(f"{message}; a whole level is 80x70", rule="limit-exceeded")
