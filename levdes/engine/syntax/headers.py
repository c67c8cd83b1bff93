"""The header keywords, and how the game cuts each one's value into calls."""

import re
from collections.abc import Iterator

from levdes.engine.syntax.model import Header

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


def pieces(header: Header) -> Iterator[tuple[int, str]]:
    """The argument of each call that a header becomes, with its offset in the value."""
    if header.keyword in BY_WORD:
        yield from ((word.start(), word[0]) for word in _WORD.finditer(header.value))
    elif header.keyword in BY_COMMA and header.value:
        offset = 0
        for piece in header.value.split(","):
            yield offset + len(piece) - len(piece.lstrip(BLANKS)), piece.strip(BLANKS)
            offset += len(piece) + 1
    elif header.value:
        yield 0, header.value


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
