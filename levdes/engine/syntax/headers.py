"""The header keywords, and how the game cuts each one's value into calls."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from levdes.engine.syntax.des_file import Header

BY_COMMA = frozenset(
    ["SUBST", "NSUBST", "SHUFFLE", "COLOUR", "TILE", "FTILE", "RTILE", "FHEIGHT", "MONS", "ITEM"]
)
BY_WORD = frozenset(["TAGS", "FLAGS"])
NUMERIC = frozenset(["CHANCE", "WEIGHT", "ORDER"])
_KEYED = frozenset(["KFEAT", "KMONS", "KITEM", "KMASK", "KPROP", "MARKER", "SUBVAULT"])
_OF_LEVEL = frozenset(["LFLOORCOL", "LROCKCOL", "LFLOORTILE", "LROCKTILE", "LFLAGS", "BFLAGS"])
_WHOLE = frozenset(["NAME", "DESC", "DEPTH", "PLACE", "ORIENT", "WELCOME", "CLEAR"])
KEYWORDS = BY_COMMA | BY_WORD | NUMERIC | _KEYED | _OF_LEVEL | _WHOLE
"""Those of every era."""
RENAMED = {old: f"L{old}" for old in ("FLOORCOL", "ROCKCOL", "FLOORTILE", "ROCKTILE")}
"""Those that only a checkout of 2008 has, and what they became."""

BLANKS = " \t\r"

_TAKES_ANY_TEXT = frozenset(["NAME", "SUBST", "NSUBST", "SHUFFLE", "CLEAR"])
_IS_PROSE = frozenset(["DESC", "WELCOME", "MARKER"])
_WORD = re.compile(r"[^ \t\r]+")
# `#` is also a glyph, so it starts a comment only where no key or replacement could stand.
_COMMENT = re.compile(r"(?<=[^ \t,=:/])[ \t]+#(?![^ \t,]*[ \t]*[=:][ \t])")
_COMMENT_AMONG_GLYPHS = re.compile(r"(?<=[^ \t,=:/])[ \t]+#[ \t]*[\"']?[A-Za-z]+(?:[ ,]|[a-z]{2})")
# A string or a comment, or else the punctuation after which Lua takes a new line as a space.
_LUA_PAUSE = re.compile(
    r""""(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?|(?:--|\[=*\[).*|([,{(]|\.\.) *"""
)


def pieces(header: Header) -> Iterator[tuple[int, str]]:
    """The argument of each call that a header becomes, with its offset in the value."""
    if header.keyword in BY_WORD:
        yield from ((word.start(), word[0]) for word in _WORD.finditer(header.value))
    elif header.keyword == "ITEM" and len(header.value) == 1:
        return  # The game's lexer skips it.
    elif header.keyword in BY_COMMA and header.value:
        offset = 0
        for piece in header.value.split(","):
            yield offset + len(piece) - len(piece.lstrip(BLANKS)), piece.strip(BLANKS)
            offset += len(piece) + 1
    elif header.value:
        yield 0, header.value


def positions(header: Header, text: str, offset: int = 0) -> list[tuple[int, int]]:
    """Where a call's argument is written, or a character of it. A list may hold it many times."""
    starts = _starts(header).get(text) or [header.value.rfind(text)]
    return [header.locate(start + offset) for start in starts if start >= 0]


@lru_cache(maxsize=16)
def _starts(header: Header) -> dict[str, list[int]]:
    starts: dict[str, list[int]] = {}
    for offset, piece in pieces(header):
        starts.setdefault(piece, []).append(offset)
    return starts


def marker_code(header: Header) -> str:
    """The Lua of a MARKER, on the lines where it was written, as far as that keeps its meaning."""
    start, value = header.value.find("lua:") + len("lua:"), header.value
    if start < len("lua:") or not header.continuations:
        return value.partition("lua:")[2]
    parts, line = [], header.line
    pauses = [match.end() for match in _LUA_PAUSE.finditer(value, start) if match[1]]
    for begin, end in pairwise([start, *pauses, len(value)]):
        below = header.locate(begin)[0]
        parts += ["\n" * (below - line), value[begin:end]]
        line = below
    return "".join(parts)


def comment_start(header: Header) -> int | None:
    """Where a value runs on into what its author took for a comment."""
    if "#" not in header.value or header.keyword in _IS_PROSE:
        return None
    pattern = _COMMENT_AMONG_GLYPHS if swallows_comment(header) else _COMMENT
    match = pattern.search(header.value)
    return match.start() if match else None


def swallows_comment(header: Header) -> bool:
    """Whether the game takes a comment after this header as part of it, without complaint."""
    return header.keyword in _TAKES_ANY_TEXT
