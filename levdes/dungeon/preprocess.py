"""A description's text, and the conditions that the game's build resolves before dgn_comp runs."""

import codecs
import re
from pathlib import Path
from typing import BinaryIO, NamedTuple

from levdes.core.errors import InputError
from levdes.dungeon.nethack_build import Build
from levdes.dungeon.rules import FindingList
from levdes.dungeon.tokens import Token

MOST_BYTES = 8 * 1024 * 1024

_OPTION = re.compile(r"%(\w+)", re.ASCII)
_CONDITION = re.compile(r"\^(?:([?!])[ \t]*(\w+)\s*$|([:.#]))", re.ASCII)
_CONSTANTS = {"0": False, "FALSE": False, "1": True, "TRUE": True}


class _Block(NamedTuple):
    start: Token
    on: bool


def read_path(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_stream(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InputError(f"{name}: larger than the limit of 8 MB")
    return data


def decode(data: bytes) -> str:
    """Text from which `tokens.encode` gets the same bytes back."""
    return data.decode("utf-8", "surrogateescape")


def decode_as_meant(data: bytes) -> str:
    """The text that the author's editor showed. A byte order mark stays, to be reported."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "\ufeff" + data.decode("utf-16", "replace")
    return decode(data)


def text_of(data: bytes, name: str) -> str:
    text = decode_as_meant(data)
    if text.count("\0") * 20 > len(text) or ("\0" in text and "DUNGEON" not in text):
        raise InputError(f"{name}: a binary file, not the text of a dungeon description")
    return text


def mend_line_ends(text: str, notes: FindingList) -> str:
    if "\n" in text or "\r" not in text:
        return text
    at = Token("junk", "\r", 1, text.index("\r") + 1)
    notes.add("dgn-syntax", at, "lines end with a bare CR, which dgn_comp does not take")
    return text.replace("\r", "\n")


def apply_options(text: str, build: Build, notes: FindingList) -> str:
    """Blanks what the build's options leave out, so that the rest keeps its line and column."""
    lines = text.split("\n")
    blocks: list[_Block] = []
    for index, line in enumerate(lines):
        if condition := _CONDITION.match(line):
            _follow(condition, Token("junk", condition[0], index + 1, 1), blocks, build, notes)
            lines[index] = ""
        elif not _is_on(blocks):
            lines[index] = ""
        elif option := _OPTION.match(line):
            kept = " " * option.end() + line[option.end() :]
            lines[index] = kept if build.has_option(option[1]) else ""
    for block in blocks:
        notes.add("dgn-syntax", block.start, "this condition has no '^.' to end it")
    return "\n".join(lines)


def _is_on(blocks: list[_Block]) -> bool:
    return not blocks or blocks[-1].on


def _follow(
    condition: re.Match[str],
    at: Token,
    blocks: list[_Block],
    build: Build,
    notes: FindingList,
) -> None:
    """NetHack 3.6 has blocks instead of %OPTION: ^?IF or ^!UNLESS, then ^: for else, ^. to end."""
    test, name, mark = condition.groups()
    if test:
        holds = _CONSTANTS.get(name, build.has_option(name)) == (test == "?")
        blocks.append(_Block(at, holds and _is_on(blocks)))
    elif mark != "#" and not blocks:
        notes.add("dgn-syntax", at, f"'^{mark}' has no '^?' or '^!' before it")
    elif mark == ":":
        block = blocks.pop()
        blocks.append(_Block(block.start, not block.on and _is_on(blocks)))
    elif mark == ".":
        blocks.pop()
