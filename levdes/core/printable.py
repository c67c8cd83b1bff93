"""Text on its way to a terminal."""

import os
import re
import shlex
import sys
from collections.abc import Sequence

_BARE_ON_WINDOWS = re.compile(r"[\w.:=/\\-]+")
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
    # Windows' old console prints the codes as they are, and sets none of these.
    if sys.platform == "win32" and not {"WT_SESSION", "TERM", "TERM_PROGRAM"} & os.environ.keys():
        return False
    return sys.stdout.isatty() and not plain


def command_line(words: Sequence[str]) -> str:
    """Quoted so that the user can paste it into a shell."""
    if os.name != "nt":
        return shlex.join(words)
    # cmd.exe knows no single quotes, and PowerShell splits a bare word at its commas.
    return " ".join(word if _BARE_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)
