"""Copes with terminals that are not UTF-8."""

import codecs
import locale
import os
import sys
import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_LONGEST_TYPED = 64
"""Bytes in one read. More are part of a paste, which a read can cut anywhere."""
_PYTHONS_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")
_STAND_INS = {
    **dict.fromkeys("─━╌╍╴╶╸╺▔–—", "-"),  # noqa: RUF001
    **dict.fromkeys("│┃║╎╏▏▕▎▊▌▐", "|"),
    **dict(zip("▁▂▃▄▅▆▇█·", "__--==##.", strict=True)),
    **dict.fromkeys("▀▍▋▉", " "),
    **dict.fromkeys("●•×", "*"),  # noqa: RUF001
    **dict.fromkeys("→▶►", ">"),
    **dict.fromkeys("←◀◄", "<"),
    "═": "=",
    "…": "~",
    "▲": "^",
    "↑": "^",
    "▼": "v",
    "↓": "v",
}


class AsciiOnly(LineFilter):
    """Swaps each character on its way to the screen, so no widget has to know."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(_in_ascii, segment.text)), segment.style)
            for segment in segments
        ]


@lru_cache(maxsize=1024)
def _in_ascii(character: str) -> str:
    if character.isascii():
        return character
    if character in _STAND_INS:
        return _STAND_INS[character]
    is_corner = unicodedata.name(character, "").startswith("BOX DRAWINGS")
    return "+" if is_corner else "?" * cell_len(character)


def speaks_utf8() -> bool:
    """Python turns the C locale into UTF-8 for itself, but the terminal may be no such thing."""
    if sys.__stderr__ and codecs.lookup(sys.__stderr__.encoding).name != "utf-8":
        return False
    if sys.platform == "win32":
        return True
    wanted = _wanted_locale()
    if wanted and "." in wanted:
        return "utf8" in wanted.lower().replace("-", "")
    return wanted not in ("C", "POSIX") and locale.getencoding().upper() == "UTF-8"


def _wanted_locale() -> str | None:
    """On meeting the C locale, Python writes an LC_CTYPE of its own into the environment."""
    ctype, lang = os.environ.get("LC_CTYPE"), os.environ.get("LANG")
    if ctype in _PYTHONS_LOCALES and _is_pythons_own(ctype):
        ctype = lang or ctype
    return os.environ.get("LC_ALL") or ctype or lang


def _is_pythons_own(ctype: str | None) -> bool:
    """Linux keeps the environment as it was at start. UTF-8 mode is a sign only up to 3.14."""
    try:
        with open("/proc/self/environ", "rb") as given:
            return f"LC_CTYPE={ctype}".encode() not in given.read().split(b"\0")
    except OSError:
        return bool(sys.flags.utf8_mode)


def _as_latin1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


class KeyDecoder(codecs.BufferedIncrementalDecoder):
    """UTF-8 where it is valid, else Latin-1. A terminal often sends it whatever the locale says."""

    def __init__(self) -> None:
        super().__init__()
        self._expects_utf8 = speaks_utf8()

    def _buffer_decode(self, data: "ReadableBuffer", errors: str, final: bool) -> tuple[str, int]:
        # Waiting for the rest of a sequence would hold back a Latin-1 letter until the next key.
        may_go_on = self._expects_utf8 or len(bytes(data)) > _LONGEST_TYPED
        return codecs.utf_8_decode(data, "levdes-latin-1", final or not may_go_on)


codecs.register_error("levdes-latin-1", _as_latin1)
