"""The two ways to read a description: as its author meant it, and as dgn_comp does."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from levdes.core.findings import Finding
from levdes.dungeon.compiler import assemble
from levdes.dungeon.model import Description
from levdes.dungeon.nethack_build import Build
from levdes.dungeon.preprocess import apply_options, mend_line_ends
from levdes.dungeon.rules import FindingList
from levdes.dungeon.statements import parse
from levdes.dungeon.tokens import START, Token, scan


class Reading(NamedTuple):
    description: Description
    errors: list[Finding]


def read_as_meant(text: str, file: str, build: Build) -> Reading:
    notes = FindingList(file)
    tokens = scan(apply_options(_without_mark(mend_line_ends(text, notes), notes), build, notes))
    return _read(_with_own_traits(_past_stops(tokens, notes), build), build, notes)


def read_as_dgn_comp(text: str, file: str, build: Build) -> Reading:
    """There are errors exactly when dgn_comp fails."""
    notes = FindingList(file)
    tokens = scan(apply_options(text, build, notes))
    return _read(takewhile(lambda token: token.kind != "stop", tokens), build, notes)


def _read(tokens: Iterable[Token], build: Build, notes: FindingList) -> Reading:
    description = assemble(parse(tokens, notes), build, notes)
    return Reading(description, notes.findings)


def _with_own_traits(tokens: Iterable[Token], build: Build) -> Iterator[Token]:
    for token in tokens:
        yield token._replace(kind="trait") if token.text in build.own_traits else token


def _without_mark(text: str, notes: FindingList) -> str:
    if text.startswith("\ufeff"):
        message = "the file starts with a byte order mark, so dgn_comp reads none of it"
        fix = "save it as ASCII, or as UTF-8 without the mark"
        notes.add("dgn-stray-byte", START, message, fix)
    return text.removeprefix("\ufeff")


def _past_stops(tokens: Iterable[Token], notes: FindingList) -> Iterator[Token]:
    for token in tokens:
        if token.kind == "stop":
            message = f"dgn_comp takes {_character(token.text[0])} for the end of the file"
            notes.add(
                "dgn-stray-byte", token, message, "use plain ASCII outside names and comments"
            )
        else:
            yield token


def _character(character: str) -> str:
    code = ord(character)
    undecoded = 0xDC80 <= code <= 0xDCFF
    return f"the byte 0x{code & 0xFF:02X}" if undecoded else f"the character U+{code:04X}"
