"""Edits as values, and the simple tools that make them. Rows and columns count from 0."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from levdes.editing.outline import Line, section_at

Position = tuple[int, int]


class Change(NamedTuple):
    """Put `text` in place of what lies from `start` to `end`."""

    start: Position
    end: Position
    text: str

    @property
    def landing(self) -> Position:
        """Where the new text really begins: past any line ends that it starts with."""
        breaks = len(self.text) - len(self.text.lstrip("\n"))
        return (self.start[0] + breaks, 0) if breaks and self.text.strip() else self.start


def position_of(text: str, index: int) -> Position:
    return text.count("\n", 0, index), index - text.rfind("\n", 0, index) - 1


def index_of(lines: Sequence[str], position: Position) -> int:
    row, column = position
    return sum(map(len, lines[:row])) + row + column


def common_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many items two sequences share at their start, and then at their end."""
    shortest = min(len(old), len(new))
    head = next((n for n in range(shortest) if old[n] != new[n]), shortest)
    rest = shortest - head
    return head, next((n for n in range(rest) if old[-1 - n] != new[-1 - n]), rest)


def difference(old: str, new: str) -> Change:
    """The smallest single change that turns one text into another."""
    head, tail = common_ends(old, new)
    return Change(
        position_of(old, head), position_of(old, len(old) - tail), new[head : len(new) - tail]
    )


def toggle_comment(lines: Sequence[str], rows: range) -> Change | None:
    """Comments the rows out, or back in if all are comments. None where that cannot be done."""
    first = section_at(lines, rows[0])[rows[0]]
    last = section_at(lines, rows[-1])[rows[-1]]
    # Between MAP and ENDMAP, `#` is a glyph.
    if first.kind in ("row", "endmap") or last.kind in ("map", "row"):
        return None
    mark = "--" if _inside_lua_block(first) else "#"
    texts = lines[rows.start : rows.stop]
    comment = re.compile(rf"^(\s*){mark} ?")
    if all(comment.match(text) for text in texts if text.strip()):
        toggled = [comment.sub(r"\1", text) for text in texts]
    else:
        toggled = [f"{mark} {text}" if text.strip() else text for text in texts]
    return Change((rows[0], 0), (rows[-1], len(last.text)), "\n".join(toggled))


def _inside_lua_block(line: Line) -> bool:
    return line.kind == "lua" and line.start == 0
