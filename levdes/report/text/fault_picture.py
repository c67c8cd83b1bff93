"""A small picture of a roll, with the cells at fault in brackets."""

from collections.abc import Callable, Collection, Sequence

from levdes.core.printable import printable

MOST_COLUMNS, MOST_ROWS, MARGIN = 34, 13, 3


def draw(
    rows: Sequence[str], cells: Collection[tuple[int, int]], mark: Callable[[str], str]
) -> list[str]:
    """The part of `rows` around `cells`. A gap after each glyph leaves room for the brackets."""
    marked = set(cells)
    down = _window(sorted(y for _, y in marked), len(rows), MOST_ROWS)
    in_view = sorted(x for x, y in marked if y in down)
    across = _window(in_view, max(map(len, rows), default=0), MOST_COLUMNS)
    lines = [_row(printable(rows[y]), y, across, marked, mark) for y in down]
    hidden = sum(x not in across or y not in down for x, y in marked)
    return [*lines, f" (and {hidden} more out of view)"] if hidden else lines


def _window(positions: list[int], size: int, most: int) -> range:
    if size <= most or not positions:
        return range(min(size, most))
    start = max(positions[0] - MARGIN, 0)
    return range(start, min(positions[-1] + MARGIN + 1, start + most, size))


def _row(
    row: str, y: int, across: range, marked: set[tuple[int, int]], mark: Callable[[str], str]
) -> str:
    text, inside = "", False
    for x in across:
        was_inside, inside = inside, (x, y) in marked
        glyph = row[x : x + 1] or " "
        if inside:
            text += mark((" " if was_inside else "[") + glyph)
        else:
            text += (mark("]") if was_inside else " ") + glyph
    return text + mark("]") if inside else text.rstrip()
