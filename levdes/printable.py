"""Text on its way to a terminal."""

import os
import sys
from collections.abc import Sequence

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
_LINE_AND_DIRECTION_MARKS = [*range(0x2028, 0x202F), *range(0x2066, 0x206A), 0xFEFF]
_SURROGATES = range(0xD800, 0xE000)
_STAND_INS = dict.fromkeys([*_CONTROLS, *_LINE_AND_DIRECTION_MARKS, *_SURROGATES], "?")
_STAND_INS[ord("\t")] = " "


def printable(text: str) -> str:
    """One line of text, with a one-cell stand-in for each character a terminal would obey."""
    return text.translate(_STAND_INS)


def shared_start(texts: Sequence[str]) -> str:
    """The longest text that all of these begin with."""
    first, last = min(texts, default=""), max(texts, default="")
    return next((first[:at] for at, letter in enumerate(first) if letter != last[at]), first)


def wants_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not plain
