"""Find and replace, and finding a bracket's partner."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from levdes.editing.changes import Change, Position, difference, position_of

_BRACKETS = "([{}])"
_BRACKET_REACH = 200
"""Rows. An unmatched bracket must not cost a scan of the whole file."""


@dataclass(frozen=True, slots=True)
class Match:
    start: Position
    end: Position
    number: int
    total: int


@dataclass(frozen=True)
class Search:
    """Looks for plain text, since glyphs are mostly punctuation."""

    wanted: str
    match_case: bool = False
    """Without it, case matters only if `wanted` has a capital."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        exact = self.match_case or self.wanted != self.wanted.lower()
        return re.compile(re.escape(self.wanted), 0 if exact else re.IGNORECASE)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        return (match.span() for match in self.pattern.finditer(text) if self.wanted)

    def replace_all(self, text: str, replacement: str) -> tuple[Change, int]:
        """One change that replaces every match, and how many there were."""
        replaced, count = (
            self.pattern.subn(lambda _: replacement, text) if self.wanted else (text, 0)
        )
        return difference(text, replaced), count

    def find(self, text: str, index: int, *, backwards: bool = False) -> Match | None:
        """The first match from `index` on, or the last before it, going round the file's ends."""
        spans = list(self.spans(text))
        if not spans:
            return None
        passed = sum(start < index for start, _ in spans)
        number = (passed - backwards) % len(spans)
        start, end = spans[number]
        return Match(position_of(text, start), position_of(text, end), number + 1, len(spans))


def matching_bracket(lines: Sequence[str], position: Position) -> Position | None:
    row, column = position
    bracket = lines[row][column : column + 1]
    if not bracket or bracket not in _BRACKETS:
        return None
    partner = _BRACKETS[-1 - _BRACKETS.index(bracket)]
    step, depth = 1 if bracket in "([{" else -1, 0
    for y in range(row, max(-1, min(len(lines), row + step * _BRACKET_REACH)), step):
        columns = range(len(lines[y]))[column if y == row else None :: step]
        for x in columns:
            depth += (lines[y][x] == bracket) - (lines[y][x] == partner)
            if depth == 0:
                return y, x
    return None
