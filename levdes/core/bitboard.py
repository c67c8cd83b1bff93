"""Sets of cells as big integers, which flood some fifty times faster than a search."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

Cell = tuple[int, int]


@lru_cache(maxsize=4096)
def selector(values: bytes) -> bytes:
    """A table for `Board.select` that picks the cells holding any of these bytes."""
    return bytes(0x31 if byte in values else 0x30 for byte in range(256))


class Board:
    """The geometry of one size of grid. Cell (x, y) is bit `y * width + x`."""

    __slots__ = ("_not_left", "_not_right", "all", "border", "height", "width")

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.all = (1 << width * height) - 1
        top = (1 << width) - 1
        left = self.all // top if width else 0
        right = left << max(width - 1, 0)
        self._not_left, self._not_right = self.all ^ left, self.all ^ right
        self.border = (left | right | top | top << width * max(height - 1, 0)) & self.all

    def select(self, grid: bytes | bytearray, table: bytes) -> int:
        """The cells of a flat grid that a `selector` picks."""
        return int(grid.translate(table)[::-1] or b"0", 2)

    def bit(self, cell: Cell) -> int:
        return 1 << cell[1] * self.width + cell[0]

    def bits(self, cells: Iterable[Cell]) -> int:
        width, bits = self.width, 0
        for x, y in cells:
            bits |= 1 << y * width + x
        return bits

    def cells(self, bits: int) -> list[Cell]:
        """The cells of a set, in reading order."""
        digits, width, found = bin(bits)[:1:-1], self.width, []
        index = digits.find("1")
        while index >= 0:
            found.append((index % width, index // width))
            index = digits.find("1", index + 1)
        return found

    def grow(self, bits: int) -> int:
        """A set and its eight-way neighbours."""
        bits |= (bits & self._not_right) << 1 | (bits & self._not_left) >> 1
        return (bits | bits << self.width | bits >> self.width) & self.all

    def neighbours(self, bits: int) -> int:
        """The cells that have a cell of a set among the eight around them."""
        sideways = (bits & self._not_right) << 1 | (bits & self._not_left) >> 1
        row = bits | sideways
        return (sideways | row << self.width | row >> self.width) & self.all

    def grow_orthogonally(self, bits: int) -> int:
        sideways = (bits & self._not_right) << 1 | (bits & self._not_left) >> 1
        return (bits | sideways | bits << self.width | bits >> self.width) & self.all

    def flood(self, start: int, passable: int, until: int = 0) -> int:
        """The passable cells joined to a passable cell of `start`, diagonals included.

        It stops early at any cell of `until`.
        """
        width, not_left, not_right = self.width, self._not_left, self._not_right
        may_wrap = passable & self.border
        reached = start & passable
        while not reached & until:
            if may_wrap:
                row = reached | (reached & not_right) << 1 | (reached & not_left) >> 1
            else:
                row = reached | reached << 1 | reached >> 1
            grown = (row | row << width | row >> width) & passable
            if grown == reached:
                break
            reached = grown
        return reached

    def zones(self, passable: int) -> Iterator[int]:
        """The connected parts of a set."""
        while passable:
            zone = self.flood(passable & -passable, passable)
            yield zone
            passable ^= zone


@lru_cache(maxsize=256)
def board(width: int, height: int) -> Board:
    return Board(width, height)
