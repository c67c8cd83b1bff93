"""Edits that mend a finding. Lines and columns count from 1, and an end is not included."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple


class TextChange(NamedTuple):
    line: int
    column: int
    end_line: int
    end_column: int
    text: str

    @classmethod
    def in_line(cls, line: int, column: int, length: int, text: str) -> "TextChange":
        return cls(line, column, line, column + length, text)


class Edit(NamedTuple):
    title: str
    changes: tuple[TextChange, ...]
    """They do not overlap, and all refer to the text as it is before any of them."""


def apply_edits(text: str, edits: Iterable[Edit]) -> tuple[str, list[Edit]]:
    """The new text, and the edits that went into it. One that meets an earlier one is left out."""
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    taken: list[tuple[int, int, str]] = []
    applied = []
    for edit in edits:
        spans = [
            (starts[c.line - 1] + c.column - 1, starts[c.end_line - 1] + c.end_column - 1, c.text)
            for c in edit.changes
        ]
        if not any(a <= end and start <= b for a, b, _ in taken for start, end, _ in spans):
            taken += spans
            applied.append(edit)
    parts, done = [], 0
    for start, end, new in sorted(taken):
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]]), applied
