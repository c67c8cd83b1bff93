"""Which of a game's files an open file stands in for."""

import os
from collections.abc import Mapping
from pathlib import Path


def replaced_by(path: str, mine: frozenset[str], files: Mapping[Path, frozenset[str]]) -> set[Path]:
    """The file itself, or another copy of it. Each is known by the names of its maps."""
    real = os.path.realpath(path)
    own_name, replaced = os.path.basename(real), set()
    for other, names in files.items():
        shared, same_name = len(mine & names), other.name == own_name
        is_copy = (same_name and shared) or (len(names) > 1 and shared * 2 > len(names))
        if is_copy or (same_name and os.path.realpath(other) == real):
            replaced.add(other)
    return replaced
