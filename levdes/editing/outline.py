"""What each line of a vault file is, worked out one map at a time.

The parser reads whole files and judges them. The editor needs less, at every key, for half-typed
text. Rows and columns count from 0 here, as in the text area.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from levdes.engine.syntax.map_starts import MAP_START

Kind = Literal["other", "comment", "header", "lua", "map", "row", "endmap"]

_HEADER = re.compile(r"\s*([A-Z]+|default-depth):")
_LUA_LINE = re.compile(r"\s*:")
_LUA_OPEN = re.compile(r"\s*(?:(prelude|lua|validate|veto|epilogue)\s*)?\{\{")
_LUA_CALL = re.compile(r"""\b(kmons|kitem|kfeat|n?subst|subvault)\s*\(\s*["'](.[^=:"']*)[=:]""")
_KEY = re.compile(r"\s*(\S[^=:]*)[=:]")

KEYED_LISTS = frozenset({"SUBST", "NSUBST", "COLOUR", "TILE", "FTILE", "RTILE", "FHEIGHT"})
"""Headers that hold several `glyphs = value` pieces, with commas between them."""
KEYED = KEYED_LISTS | {"KMONS", "KITEM", "KFEAT", "KMASK", "KPROP", "MARKER", "SUBVAULT"}


class Line(NamedTuple):
    """`text[start:end]` is a header's value, or the Lua between its delimiters."""

    kind: Kind
    text: str
    keyword: str = ""
    """The header, also on a continuation line; or the phase of a Lua block, or ":"."""
    start: int = 0
    end: int = 0

    @property
    def value(self) -> str:
        return self.text[self.start : self.end]

    @property
    def continued(self) -> bool:
        return self.kind == "header" and self.text.rstrip().endswith("\\")

    @property
    def closes_lua(self) -> bool:
        return self.keyword == ":" or self.end < len(self.text)


class GlyphRule(NamedTuple):
    """A header, or its Lua call, that gives some glyphs a meaning."""

    keyword: str
    glyphs: str
    text: str


@dataclass(frozen=True, slots=True)
class Section:
    """The lines from one `NAME:` to the next, or those above the first."""

    top: int
    lines: tuple[Line, ...]

    def __getitem__(self, row: int) -> Line:
        return self.lines[row - self.top]

    @property
    def name(self) -> str | None:
        first = self.lines[0]
        return first.value.strip() if first.keyword == "NAME" else None

    def rows_of(self, kind: Kind) -> list[int]:
        return [row for row, line in enumerate(self.lines, self.top) if line.kind == kind]


def section_span(lines: Sequence[str], row: int) -> range:
    top, bottom = row, row + 1
    while top > 0 and not MAP_START.match(lines[top]):
        top -= 1
    while bottom < len(lines) and not MAP_START.match(lines[bottom]):
        bottom += 1
    return range(top, bottom)


def section_at(lines: Sequence[str], row: int) -> Section:
    span = section_span(lines, row)
    return Section(span.start, classify(tuple(lines[span.start : span.stop])))


def sections(lines: Sequence[str]) -> Iterator[Section]:
    row = 0
    while row < len(lines):
        section = section_at(lines, row)
        yield section
        row += len(section.lines)


@lru_cache(maxsize=32)
def classify(texts: tuple[str, ...]) -> tuple[Line, ...]:
    lines = [Line("other", "")]
    for text in texts:
        lines.append(_line_after(lines[-1], text))
    return tuple(lines[1:])


def _line_after(previous: Line, text: str) -> Line:
    if previous.kind in ("map", "row"):
        return Line("endmap" if text.rstrip() == "ENDMAP" else "row", text)
    if previous.kind == "lua" and not previous.closes_lua:
        return _block_line(text, previous.keyword, 0)
    if previous.continued:
        return Line("header", text, previous.keyword, 0, len(text))
    return _statement(text)


def _statement(text: str) -> Line:
    if text.lstrip().startswith("#"):
        return Line("comment", text)
    if text.strip() == "MAP":
        return Line("map", text)
    if match := MAP_START.match(text):
        return Line("header", text, "NAME", match.end(), len(text))
    if match := _HEADER.match(text):
        return Line("header", text, match[1], match.end(), len(text))
    if match := _LUA_LINE.match(text):
        return Line("lua", text, ":", match.end(), len(text))
    if match := _LUA_OPEN.match(text):
        return _block_line(text, match[1] or "lua", match.end())
    return Line("other", text)


def _block_line(text: str, phase: str, start: int) -> Line:
    code = text.rstrip()
    return Line("lua", text, phase, start, len(code) - 2 if code.endswith("}}") else len(text))


def headers(lines: Iterable[Line]) -> Iterator[tuple[str, str]]:
    """Each header's keyword and value, with its continuation lines joined."""
    value = ""
    for line in lines:
        if line.continued:
            value += line.value.lstrip().rstrip()[:-1]
        elif line.kind == "header":
            yield line.keyword, value + line.value.strip()
            value = ""


def glyph_rules(lines: Sequence[Line]) -> list[GlyphRule]:
    rules = []
    for keyword, value in headers(lines):
        for piece in value.split(",") if keyword in KEYED_LISTS else [value]:
            if keyword in KEYED and (key := _KEY.match(piece)):
                rules.append(GlyphRule(keyword, key[1].strip(), piece.strip()))
        if keyword in ("SHUFFLE", "CLEAR"):
            rules.append(GlyphRule(keyword, re.sub(r"[\s,/]", "", value), value))
    for line in lines:
        if line.kind == "lua" and (call := _LUA_CALL.search(line.value)):
            rules.append(GlyphRule(call[1].upper(), call[2].strip(), line.value.strip()))
    return rules


def slots(lines: Iterable[Line], keyword: str) -> list[str]:
    """The comma-separated pieces of all MONS or ITEM lines, in order."""
    values = (value for found, value in headers(lines) if found == keyword)
    return [piece.strip() for value in values for piece in value.split(",")]
