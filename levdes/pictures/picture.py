"""A map as it is drawn: for each cell a glyph, one of Crawl's colours and an overlay."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.printable import printable


class Look(NamedTuple):
    glyph: str
    """One printable character, one column wide."""
    colour: str = "lightgrey"
    overlay: str = ""
    """A theme role drawn over the colour, such as `overlay.fault`."""
    symbol: str = ""
    """What the game draws in place of the glyph where it may use Unicode, if that differs."""

    def drawn(self, unicode: bool) -> str:
        return self.symbol if unicode and self.symbol else self.glyph


BLANK = Look(" ")


@dataclass(frozen=True, slots=True)
class Picture:
    rows: tuple[tuple[Look, ...], ...] = ()
    """All of one length."""

    @classmethod
    def of_cells(cls, width: int, cells: Iterable[Look]) -> "Picture":
        """From a flat grid, row after row."""
        flat = tuple(cells)
        return cls(tuple(flat[start : start + width] for start in range(0, len(flat), width or 1)))

    @classmethod
    def of_text(cls, lines: Iterable[str], colour: str = "lightgrey") -> "Picture":
        texts = [printable(line) for line in lines]
        width = max(map(len, texts), default=0)
        return cls(tuple(tuple(Look(g, colour) for g in text.ljust(width)) for text in texts))

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def lines(self) -> list[str]:
        """The glyphs alone."""
        return ["".join(look.glyph for look in row).rstrip() for row in self.rows]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def at(self, cell: Cell) -> Look:
        return self.rows[cell[1]][cell[0]] if self.holds(cell) else BLANK

    def painted(self, looks: Mapping[Cell, Look]) -> "Picture":
        """A copy with some cells replaced. Cells outside the picture are left out."""
        changed: dict[int, list[Look]] = {}
        for (x, y), look in looks.items():
            if self.holds((x, y)):
                if y not in changed:
                    changed[y] = list(self.rows[y])
                changed[y][x] = look
        return Picture(
            tuple(tuple(changed[y]) if y in changed else row for y, row in enumerate(self.rows))
        )

    def overlaid(self, cells: Iterable[Cell], overlay: str) -> "Picture":
        return self.painted({cell: self.at(cell)._replace(overlay=overlay) for cell in cells})
