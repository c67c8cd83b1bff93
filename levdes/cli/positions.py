"""A place in a file as editors and compilers write it: FILE:LINE, FILE:LINE:COLUMN or +LINE."""

import os
import re
from typing import NamedTuple

_WITH_LINE = re.compile(r"(.+?):(\d{1,9})(?::(\d{1,9}))?:?", re.ASCII | re.DOTALL)
_PLUS_LINE = re.compile(r"\+(\d{1,9})", re.ASCII)


class FilePosition(NamedTuple):
    path: str
    line: int | None = None
    column: int = 1


def file_position(word: str) -> FilePosition:
    """A file that really has such a name is left whole."""
    match = None if os.path.lexists(word) else _WITH_LINE.fullmatch(word)
    if not match:
        return FilePosition(word)
    return FilePosition(match[1], int(match[2]), int(match[3] or 1))


def plus_line(word: str) -> int | None:
    match = None if os.path.lexists(word) else _PLUS_LINE.fullmatch(word)
    return int(match[1]) if match else None
