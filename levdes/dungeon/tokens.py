"""Text to tokens, split where dgn_comp splits it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from levdes.dungeon.grammar import FORMS, NAME_BYTES, WORDS

_KNOWN = re.compile("|".join(sorted([*FORMS, *WORDS], key=len, reverse=True)))
# A string may run over a line end. Only a short one can be valid, so a longer one is taken for
# a forgotten quote, which then spoils one line instead of all that follow.
_TOKEN = re.compile(
    rf"""
      (?P<blank>   ^\#.*\n | \r?\n | [ \t]+ )
    | (?P<string>  "[^"\n]*" | "[^"]{{0,{NAME_BYTES}}}" )
    | (?P<unclosed>".* )
    | (?P<comment> \#.* )
    | (?P<number>  [-0-9]+ )
    | (?P<letters> [A-Za-z_]+ )
    | (?P<mark>    [:(),@+] )
    | (?P<stop>    [^\x01-\x7f]+ )
    | (?P<junk>    . )
    """,
    re.VERBOSE | re.MULTILINE,
)
NUMBER = re.compile(r"(-?)0*([0-9]+)")


class Token(NamedTuple):
    """Kinds: keyword, word, string, number, mark, end, and the faulty unknown, unclosed, comment,
    junk and stop (a byte that dgn_comp takes for the end of the file)."""

    kind: str
    text: str
    line: int
    column: int

    @property
    def string(self) -> str:
        return self.text[1:-1].partition("\0")[0]

    @property
    def number(self) -> int:
        """As C's atoi reads it: the leading digits, held in a long and then cut to an int."""
        found = NUMBER.match(self.text)
        value = int(found[1] + found[2][:20]) if found else 0
        return wrap(max(-(2**63), min(value, 2**63 - 1)), 32)


START = Token("end", "", 1, 1)


def wrap(value: int, bits: int) -> int:
    """What is left of a value in a signed C integer."""
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def scan(text: str) -> Iterator[Token]:
    line, line_start = 1, 0
    for match in _TOKEN.finditer(text):
        kind, piece = match.lastgroup or "junk", match[0]
        column = match.start() - line_start + 1
        if kind == "letters":
            yield from _words(piece, line, column)
        elif kind != "blank":
            yield Token(kind, piece, line, column)
        if "\n" in piece:
            line += piece.count("\n")
            line_start = match.start() + piece.rindex("\n") + 1


def _words(letters: str, line: int, column: int) -> Iterator[Token]:
    """dgn_comp needs no space between words: 'portalup' is two."""
    words = _KNOWN.findall(letters)
    if "".join(words) != letters:
        yield Token("unknown", letters, line, column)
        return
    for word in words:
        yield Token("keyword" if word in FORMS else "word", word, line, column)
        column += len(word)
