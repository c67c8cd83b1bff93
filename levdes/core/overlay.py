"""Files as they were, or will be, in place of those on disk."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from levdes.core.locations import is_vault_name


@dataclass(frozen=True)
class FileOverlay:
    files: Mapping[Path, bytes | None] = field(default_factory=dict)
    """By real path. None for a file that is not there."""

    def __bool__(self) -> bool:
        return bool(self.files)

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def digest(self) -> str:
        stamps = [(str(path), self.stamp(path)) for path in sorted(self.files)]
        return f"{zlib.crc32(ascii(stamps).encode()):08x}" if stamps else ""

    def stamp(self, path: Path) -> str:
        """Empty for a file that is left as it is on disk."""
        if path not in self.files:
            return ""
        data = self.files[path]
        return "gone" if data is None else f"{len(data)} {zlib.crc32(data):08x}"

    def read(self, path: Path, most: int = -1) -> bytes:
        """Raises OSError."""
        if path not in self.files:
            with path.open("rb") as file:
                return file.read(most)
        if (data := self.files[path]) is None:
            raise FileNotFoundError(path)
        return data

    def listed(self, on_disk: Iterable[Path], is_within: Callable[[Path], bool]) -> list[Path]:
        """The vault files of some folder, given those that it has on disk."""
        own = (path for path in self.files if is_vault_name(path.name) and is_within(path))
        there = (path for path in {*on_disk, *own} if self.files.get(path, b"") is not None)
        return sorted(there, key=Path.as_posix)

    def only(self, suffix: str, folder: Path) -> "FileOverlay":
        wanted = (p for p in self.files if p.suffix.lower() == suffix and p.is_relative_to(folder))
        return FileOverlay({path: self.files[path] for path in wanted})
