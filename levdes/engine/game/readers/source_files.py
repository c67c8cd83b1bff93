"""The files of a game, as its readers ask for them."""

import os
import re
from contextlib import suppress
from fnmatch import filter as matching
from functools import cached_property
from pathlib import Path

from levdes.engine.game.model.folder import Folder
from levdes.engine.game.readers.cpp import Code


class SourceFiles:
    """Patterns are relative to the folder above dat/, with spaces between them.

    Files come and go between versions, so one that is missing or unreadable is just empty.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def texts(self, patterns: str) -> list[str]:
        return [read_text(path) for path in self._paths(patterns)]

    def text(self, patterns: str) -> str:
        return "\n".join(self.texts(patterns))

    def code(self, patterns: str) -> Code:
        return Code(self.text(patterns), self.save_version)

    @cached_property
    def save_version(self) -> int:
        found = re.search(r"TAG_MAJOR_VERSION[ =]+(\d{1,6})\b", self.text("tag-version.h tags.h"))
        return int(found[1]) if found else 34

    def _paths(self, patterns: str) -> list[Path]:
        paths = []
        for pattern in patterns.split():
            path = self.folder.locate(pattern)
            with suppress(OSError):
                names = (
                    matching(os.listdir(path.parent), path.name) if "*" in pattern else [path.name]
                )
                paths += [path.parent / name for name in sorted(names)]
        return paths


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    except OSError:
        return ""
