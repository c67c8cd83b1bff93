"""The specs that a file spells out, in headers and in Lua's strings, with where each stands."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from levdes.editing.changes import Position
from levdes.editing.outline import KEYED
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.transform_specs import parse_keyed
from levdes.engine.syntax.des_file import DesFile, Header, LuaCode, MapSource
from levdes.engine.syntax.headers import KEYWORDS, pieces

_STRING = re.compile(r"""--.*|(?:(\w+)\s*\(\s*)?(?:"([^"\n]*)"|'([^'\n]*)')""")
_HAS_KEY = re.compile(r"\s*[^\s=]+\s*=|\s*\S\s*:")


class Argument(NamedTuple):
    keyword: str
    """The header, or the one that a Lua call stands for. Empty for any other string."""
    text: str
    row: int
    column: int
    header: Header | None = None
    offset: int = 0
    """Of `text` in the header's value."""

    def at(self, offset: int) -> Position:
        if not self.header:
            return self.row, self.column + offset
        line, column = self.header.locate(self.offset + offset)
        return line - 1, column - 1

    def value(self) -> "Argument":
        """Without the glyphs that it is for."""
        if not (self.keyword in KEYED if self.keyword else _HAS_KEY.match(self.text)):
            return self
        try:
            keyed = parse_keyed(self.text)
        except (SpecError, UnicodeError):
            return self._replace(text="")
        return self._replace(
            text=keyed.value, column=self.column + keyed.offset, offset=self.offset + keyed.offset
        )


def arguments_of(source: MapSource, lines: list[str]) -> Iterator[Argument]:
    for header in source.headers():
        for offset, piece in pieces(header):
            yield Argument(header.keyword, piece, header.line - 1, 0, header, offset)
    markers = (h for h in source.headers("MARKER") if "lua:" in h.value)
    yield from _strings((row for h in markers for row in range(h.line - 1, h.last_line)), lines)
    yield from _strings(_rows_of(source.lua()), lines)


def arguments_in(file: DesFile) -> Iterator[Argument]:
    lines = file.lines
    yield from _strings(_rows_of(file.prelude), lines)
    for source in file.maps:
        yield from arguments_of(source, lines)


def arguments_near(file: DesFile, row: int) -> list[Argument]:
    """Those of the map that holds a row, and of the row itself if it is in the file's prelude."""
    lines, source = file.lines, file.map_at(row + 1)
    above = _strings({row}.intersection(_rows_of(file.prelude)), lines)
    return [*above, *(arguments_of(source, lines) if source else ())]


def _rows_of(code: Iterable[LuaCode]) -> Iterator[int]:
    for piece in code:
        yield from range(piece.line - 1, piece.line + piece.code.count("\n"))


def _strings(rows: Iterable[int], lines: list[str]) -> Iterator[Argument]:
    for row in rows:
        for match in _STRING.finditer(lines[row]) if row < len(lines) else ():
            if group := 2 if match[2] else 3 if match[3] else 0:
                called = (match[1] or "").upper()
                keyword = called if called in KEYWORDS else ""
                yield Argument(keyword, match[group], row, match.start(group))
