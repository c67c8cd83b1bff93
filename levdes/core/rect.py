"""A rectangle of cells."""

from typing import NamedTuple

from levdes.core.bitboard import Board, Cell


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
    def sized(cls, left: int, top: int, width: int, height: int) -> "Rect":
        return cls(left, top, left + width - 1, top + height - 1)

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

    @property
    def centre(self) -> Cell:
        return self.left + self.width // 2, self.top + self.height // 2

    def grown(self, by: int) -> "Rect":
        return self.shrunk(-by)

    def shrunk(self, by: int) -> "Rect":
        return Rect(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def within(self, other: "Rect") -> "Rect":
        return Rect(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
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
