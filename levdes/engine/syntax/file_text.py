"""For a roll or a rule that reads its file beyond its own map. These note that it did."""

import re
from functools import lru_cache
from typing import Any

from levdes.core.topics import note
from levdes.engine.syntax.des_file import DesFile


def whole_text(file: DesFile) -> str:
    """A result that rests on this is redone after any edit of the file, so prefer `found_in`."""
    note("text", file.path)
    return file.text


def found_in(file: DesFile, pattern: str) -> list[Any]:
    """As `re.findall`."""
    note("found", file.path, pattern)
    return _found(pattern, file.text)


@lru_cache(maxsize=32)
def _found(pattern: str, text: str) -> list[Any]:
    return re.findall(pattern, text)
