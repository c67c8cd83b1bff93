"""Drawing on the rows of a MAP. Every tool takes rows and gives rows: text is the only truth."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from levdes.editing.changes import Change
from levdes.editing.outline import Section, section_at

Cell = tuple[int, int]
Rows = tuple[str, ...]
Tool = Literal["pen", "line", "box", "block", "fill"]
Mirror = Literal["off", "left-right", "top-bottom", "both"]

BLANK = " "
"""Outside the vault, like every cell past the end of a row."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows of one MAP block, and the row of the text where they start."""

    top: int
    rows: Rows

    def rewrite(self, rows: Rows) -> Change:
        """The change to the text that gives the map these rows."""
        text = "".join(row + "\n" for row in rows)
        return Change((self.top, 0), (self.top + len(self.rows), 0), text)


def sheet_at(lines: Sequence[str], row: int) -> Sheet | None:
    """The MAP block of the map that holds a row, if it has a whole one."""
    section = section_at(lines, row)
    blocks = list(zip(section.rows_of("map"), section.rows_of("endmap"), strict=False))
    if not blocks:
        return None
    start, end = next((block for block in blocks if row <= block[1]), blocks[-1])
    return Sheet(start + 1, tuple(lines[start + 1 : end]))


def add_sheet(section: Section) -> Change | None:
    """Gives a map that has no MAP an empty one, after its headers and Lua."""
    if section.name is None or section.rows_of("map"):
        return None
    statements = section.rows_of("header") + section.rows_of("lua")
    last = max(row for row in statements if section[row].keyword != "default-depth")
    end = (last, len(section[last].text))
    return Change(end, end, "\nMAP\nENDMAP")


def width_of(rows: Rows) -> int:
    return max(map(len, rows), default=0)


def glyph_at(rows: Rows, cell: Cell) -> str:
    x, y = cell
    return rows[y][x] if y < len(rows) and x < len(rows[y]) else BLANK


def paint(rows: Rows, glyphs: Mapping[Cell, str]) -> Rows:
    """Sets cells, growing the map to hold them. Rows that do not change are left as they are."""
    painted = list(rows)
    for (x, y), glyph in glyphs.items():
        if glyph != glyph_at(rows, (x, y)):
            painted += [""] * (y + 1 - len(painted))
            row = painted[y].ljust(x)
            painted[y] = (row[:x] + glyph + row[x + 1 :]).rstrip(BLANK)
    return tuple(painted)


def filled_span(rows: Rows) -> slice:
    """All but the blank rows at either end, which the game would refuse."""
    filled = [y for y, row in enumerate(rows) if row.strip(BLANK)]
    return slice(filled[0], filled[-1] + 1) if filled else slice(0, 0)


def shape(tool: Tool, rows: Rows, anchor: Cell, cursor: Cell) -> set[Cell]:
    """The cells that a tool covers."""
    if tool == "fill":
        return _flood(rows, cursor)
    if tool == "line":
        return set(_line(anchor, cursor))
    xs, ys = _spans(anchor, cursor)
    edge_only = tool == "box"
    return {
        (x, y)
        for x in xs
        for y in ys
        if not edge_only or x in (xs[0], xs[-1]) or y in (ys[0], ys[-1])
    }


def _spans(corner: Cell, opposite: Cell) -> tuple[range, range]:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return range(left, right + 1), range(top, bottom + 1)


def _line(start: Cell, end: Cell) -> Iterator[Cell]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    for step in range(steps + 1):
        yield start[0] + round(across * step / steps), start[1] + round(down * step / steps)


def _flood(rows: Rows, start: Cell) -> set[Cell]:
    """Spreads sideways only, so that a diagonal wall holds it."""
    glyph, width = glyph_at(rows, start), width_of(rows)
    found, frontier = {start}, [start]
    while frontier:
        x, y = frontier.pop()
        for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            inside = 0 <= cell[0] < width and 0 <= cell[1] < len(rows)
            if inside and cell not in found and glyph_at(rows, cell) == glyph:
                found.add(cell)
                frontier.append(cell)
    return found


def mirrored(rows: Rows, glyphs: Mapping[Cell, str], mirror: Mirror) -> dict[Cell, str]:
    """The cells and their reflections in the map's middle lines. Off the map there are none."""
    both = dict(glyphs)
    width, height = width_of(rows), len(rows)
    if mirror in ("left-right", "both"):
        both = {(width - 1 - x, y): glyph for (x, y), glyph in both.items() if x < width} | both
    if mirror in ("top-bottom", "both"):
        both = {(x, height - 1 - y): glyph for (x, y), glyph in both.items() if y < height} | both
    return both


def copy_block(rows: Rows, corner: Cell, opposite: Cell) -> str:
    xs, ys = _spans(corner, opposite)
    return "\n".join("".join(glyph_at(rows, (x, y)) for x in xs) for y in ys)


def block_glyphs(block: Iterable[str], corner: Cell) -> dict[Cell, str]:
    """A block of text as cells. Its blanks are left out, so that the map shows through."""
    return {
        (x, y): glyph
        for y, row in enumerate(block, corner[1])
        for x, glyph in enumerate(row, corner[0])
        if glyph != BLANK and glyph.isprintable()
    }


def insert_row(rows: Rows, y: int) -> Rows:
    """Doubles a row, which stretches walls instead of breaking them."""
    return rows[: y + 1] + rows[y:]


def delete_row(rows: Rows, y: int) -> Rows:
    return rows[:y] + rows[y + 1 :]


def insert_column(rows: Rows, x: int) -> Rows:
    return tuple(row[: x + 1] + row[x:] for row in rows)


def delete_column(rows: Rows, x: int) -> Rows:
    return tuple(row[:x] + row[x + 1 :] for row in rows)
