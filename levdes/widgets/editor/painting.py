"""Turns one line of source into a row of the screen."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from levdes.core.printable import printable
from levdes.settings.themes import Theme

_TAB_WIDTH = 4
_SIGNS = {"error": "E", "warning": "W", "hint": "i", "": " "}

Runs = tuple[tuple[str, str], ...]
"""A line in pieces, each after its theme role."""


class LitSpan(NamedTuple):
    start: int
    end: int
    role: str


class PaintedRow(NamedTuple):
    number: str
    """As wide as the gutter's numbers."""
    severity: str
    runs: Runs
    overlays: tuple[LitSpan, ...]
    current: bool


def shown(text: str) -> str:
    """The text as the screen has it."""
    return "\t".join(map(printable, text.split("\t"))).expandtabs(_TAB_WIDTH)


@lru_cache(maxsize=512)
def paint(row: PaintedRow, left: int, width: int, theme: Theme, ground: Style) -> Strip:
    """`left` is how far the text is scrolled. The gutter stays, and a line that is cut says so."""
    if row.current:
        ground += theme.style("editor.line")
    number_role = "editor.gutter.current" if row.current else "editor.gutter"
    gutter = [
        Segment(_SIGNS[row.severity], ground + theme.style(row.severity)),
        Segment(f"{row.number} ", ground + theme.style(row.severity or number_role)),
    ]
    # Combining marks take no cell, so more characters may be in view than there are columns.
    cells = _cells(row, 2 * (left + width))
    text = Strip(
        Segment("".join(cell[0] for cell in run), sum(map(theme.style, roles), ground))
        for roles, run in groupby(cells, key=lambda cell: cell[1])
    )
    if left and text.cell_length:
        gutter[1] = Segment(f"{row.number}…", gutter[1].style)
    strip = Strip([*gutter, *text.crop(left, left + width)])
    if strip.cell_length > width > 0:
        return Strip([*strip.crop(0, width - 1), Segment("…", ground + theme.style("muted"))])
    return strip.adjust_cell_length(width, ground)


def _cells(row: PaintedRow, limit: int) -> list[tuple[str, tuple[str, ...]]]:
    """What each character is shown as, and the roles that style it."""
    characters = [(character, role) for role, text in row.runs for character in text[:limit]]
    reach = max((overlay.end for overlay in row.overlays), default=0)
    characters += [(" ", "")] * (reach - len(characters))
    cells, length = [], 0
    for column, (character, role) in enumerate(characters[:limit]):
        text = " " * (_TAB_WIDTH - length % _TAB_WIDTH) if character == "\t" else shown(character)
        own = role if character in (text, "\t") else "editor.control"
        over = (overlay.role for overlay in row.overlays if overlay.start <= column < overlay.end)
        cells.append((text, (own, *over)))
        length += len(text)
    return cells
