"""A parsed .des file. Lines and columns count from 1."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from levdes.core.findings import Finding

Phase = Literal["main", "prelude", "validate", "veto", "epilogue"]


@dataclass(frozen=True, slots=True)
class Header:
    """`KEYWORD: value`, with its continuation lines joined."""

    keyword: str
    value: str
    line: int
    column: int
    """Where the value starts."""
    continuations: tuple[tuple[int, int], ...] = ()
    """For each further line: its offset in the value, and the column where it starts."""

    @property
    def last_line(self) -> int:
        return self.line + len(self.continuations)

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of one character of the value."""
        passed = bisect_right(self.continuations, offset, key=lambda part: part[0])
        start, column = self.continuations[passed - 1] if passed else (0, self.column)
        return self.line + passed, column + offset - start


@dataclass(frozen=True, slots=True)
class LuaCode:
    """A `:` line or a `{{ }}` block. The code's first line is `line`."""

    phase: Phase
    code: str
    line: int


class Row(NamedTuple):
    """One line between MAP and ENDMAP, as the game reads it: a byte to a cell."""

    glyphs: bytes
    line: int


Statement = Header | LuaCode


@lru_cache(maxsize=4)
def _lines(text: str) -> list[str]:
    return text.split("\n")


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class MapSource:
    """The text from one `NAME:` to the next."""

    name: str
    file: str
    line: int
    last_line: int
    statements: tuple[Statement, ...]
    rows: tuple[Row, ...]
    default_depth: Header | None
    findings: tuple[Finding, ...]
    broken: Finding | None
    """The first error whose meaning the parser could not guess. Such a map has no good roll."""
    text: str
    phases: frozenset[Phase] = field(init=False, repr=False, compare=False)
    """Those for which it has Lua."""

    def __post_init__(self) -> None:
        phases = frozenset(s.phase for s in self.statements if isinstance(s, LuaCode))
        object.__setattr__(self, "phases", phases)

    @property
    def written(self) -> tuple[str, str]:
        """Its text and its default-depth: what stays the same when it only moves."""
        return self.text, self.default_depth.value if self.default_depth else ""

    def headers(self, *keywords: str) -> list[Header]:
        """The headers with these keywords, or all of them."""
        headers = (s for s in self.statements if isinstance(s, Header))
        return [h for h in headers if not keywords or h.keyword in keywords]

    def header_at(self, line: int) -> Header | None:
        """The header that a line is part of, be it the file's default-depth."""
        index = bisect_right(self.statements, line, key=lambda statement: statement.line)
        found = self.statements[index - 1] if index else self.default_depth
        return (
            found if isinstance(found, Header) and found.line <= line <= found.last_line else None
        )

    def line_text(self, line: int) -> str:
        """Empty for a line of the file that is not the map's."""
        lines = _lines(self.text)
        return lines[line - self.line] if 0 <= line - self.line < len(lines) else ""

    def lua(self, *phases: Phase) -> list[LuaCode]:
        """The Lua of these phases, or all of it."""
        pieces = (s for s in self.statements if isinstance(s, LuaCode))
        return [p for p in pieces if not phases or p.phase in phases]


@dataclass(frozen=True, slots=True, eq=False)
class DesFile:
    path: str
    text: str
    """Decoded, with `\\n` for every line end."""
    prelude: tuple[LuaCode, ...]
    maps: tuple[MapSource, ...]
    findings: tuple[Finding, ...]
    """All that the parser found, those of the maps included."""
    _by_name: dict[str, MapSource] = field(init=False, repr=False, default_factory=dict)

    def __post_init__(self) -> None:
        self._by_name.update((source.name, source) for source in reversed(self.maps))

    @property
    def lines(self) -> list[str]:
        return _lines(self.text)

    def find(self, name: str) -> MapSource | None:
        return self._by_name.get(name)

    def map_at(self, line: int) -> MapSource | None:
        """The map that holds a line; the first map for a line above them all."""
        index = bisect_right(self.maps, line, key=lambda source: source.line)
        return self.maps[max(index - 1, 0)] if self.maps else None
