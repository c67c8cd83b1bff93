"""Lua as words, for the rules that must also judge what no roll runs."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from levdes.engine.syntax.des_file import LuaCode, MapSource
from levdes.engine.syntax.headers import marker_code

_TOKEN = re.compile(
    r"""--\[(=*)\[.*?\]\1\]|--[^\n]*|\[(=*)\[.*?\]\2\]|(["'])(?:\\[ \t]*\n|\\.|(?!\3)[^\\\n])*+\3"""
    r"|\w+(?:\.\w+)*|[=~<>]=|\.\.\.?|\S",
    re.DOTALL,
)
KEYWORDS = frozenset(
    "and break do else elseif end false for function goto if in local nil not or repeat return"
    " then true until while".split()
)
Code = tuple[LuaCode, ...]


class LuaToken(NamedTuple):
    text: str
    """A dotted name is one token, and a string is always in double quotes."""
    line: int


@lru_cache(maxsize=16)
def tokens(pieces: Code) -> tuple[LuaToken, ...]:
    return tuple(_read(pieces))


def _read(pieces: Iterable[LuaCode]) -> Iterator[LuaToken]:
    for piece in _joined(pieces):
        line, last = piece.line, 0
        for token in _TOKEN.finditer(piece.code):
            line, last = line + piece.code.count("\n", last, token.start()), token.start()
            text = token[0]
            if not text.startswith("--"):
                yield LuaToken(f'"{text[1:-1]}"' if text[0] == "'" else text, line)


def _joined(pieces: Iterable[LuaCode]) -> list[LuaCode]:
    """A string or a comment can run on from one `:` line to the next."""
    runs: list[list[LuaCode]] = []
    for piece in pieces:
        if runs and (last := runs[-1][-1]).line + last.code.count("\n") + 1 == piece.line:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return [LuaCode(run[0].phase, "\n".join(p.code for p in run), run[0].line) for run in runs]


def code_of(source: MapSource) -> Code:
    """All of a map's Lua, with that of its markers."""
    markers = ((header, marker_code(header)) for header in source.headers("MARKER"))
    return (*source.lua(), *(LuaCode("main", code, h.line) for h, code in markers if code))


def matches(pattern: re.Pattern[str], pieces: Code) -> Iterator[tuple[re.Match[str], int]]:
    """Each match and its line, in the code as one text with a space on each side of every token."""
    words = tokens(pieces)
    starts = list(accumulate((len(token.text) + 1 for token in words[:-1]), initial=0))
    for match in pattern.finditer(" ".join(["", *(token.text for token in words), ""])):
        yield match, words[bisect_right(starts, match.start()) - 1].line
