"""A finished PNG file. Light to import: it crosses from the worker to the front ends."""

import re
from pathlib import Path
from typing import NamedTuple

SOFTWARE = "levdes"
"""What our files give as the program that made them."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class Png(NamedTuple):
    data: bytes
    size: tuple[int, int]
    notes: tuple[str, ...] = ()
    """What a user should know: why it has no tiles, or which are missing."""
    name: str = ""
    """Of the map that it shows."""


def safe_name(text: str) -> str:
    """A map's name or a seed, as a part of a file's name on any system."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", text)[:100]


def holds_other_work(path: Path, *, any_png_may_go: bool) -> bool:
    """Whether a picture written there would replace something else. Raises OSError."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(100)
    is_ours = b"Software\0" + SOFTWARE.encode() in head
    return bool(head) and not (head.startswith(_SIGNATURE) and (is_ours or any_png_may_go))
