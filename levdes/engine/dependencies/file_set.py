"""Some files as they were at one moment."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from levdes.core.digests import digest_of, digest_of_bytes
from levdes.engine.game.stamps import stamp_of
from levdes.engine.syntax.decoding import SIZE_LIMIT
from levdes.engine.syntax.scanning import names_in


class FileSet:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._stamps = {path: stamp_of(path) for path in paths}
        self.data = {path: _bytes_of(path) for path in self._stamps}
        self.digests = {path: digest_of_bytes(data) for path, data in self.data.items()}
        self.digest = digest_of([(str(path), digest) for path, digest in self.digests.items()])

    def is_current(self) -> bool:
        return all(stamp_of(path) == stamp for path, stamp in self._stamps.items())

    @cached_property
    def names(self) -> dict[Path, frozenset[str]]:
        """Each file's map names."""
        return {path: names_in(data) for path, data in self.data.items()}

    @cached_property
    def homes(self) -> dict[str, list[Path]]:
        """The files that have a map of each name."""
        homes: dict[str, list[Path]] = {}
        for path, names in self.names.items():
            for name in names:
                homes.setdefault(name, []).append(path)
        return homes

    def holding(self, text: str) -> list[Path]:
        needle = text.encode(errors="replace")
        return [path for path, data in self.data.items() if needle in data]


def _bytes_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():  # a pipe would never end
            with open(path, "rb") as file:
                return file.read(min(os.fstat(file.fileno()).st_size, SIZE_LIMIT + 1))
    return b""
