"""Where the parts of a checkout or an install lie."""

import os
from pathlib import Path
from typing import NamedTuple

_WAYS_DOWN = ("", "dat", "source/dat", "crawl-ref/source/dat", "share/crawl/dat")
_SOURCE_SIGNS = ("mapdef.cc", "dungeon.cc")


class Folder(NamedTuple):
    dat: Path
    source: Path | None  # the C++ of a checkout

    @property
    def library(self) -> str:
        return "dlua" if (self.dat / "dlua" / "dungeon.lua").is_file() else "clua"

    def locate(self, path: str) -> Path:
        """A path given from the folder above dat/, whatever dat/ is called here."""
        if path.startswith("dat/"):
            return self.dat / path.removeprefix("dat/")
        return self.dat.parent / path

    def des_files(self) -> list[Path]:
        found = [
            Path(parent, name)
            for parent, _, names in os.walk(self.dat)
            for name in names
            if name.endswith(".des") and not name.startswith(".")
        ]
        return sorted(found, key=Path.as_posix)


def folder_at(path: Path) -> Folder | None:
    """The game whose top, or any level down to dat/, is `path`."""
    return next(filter(None, (_as_dat(path / way) for way in _WAYS_DOWN)), None)


def folder_around(path: Path) -> Folder | None:
    """The game whose dat/ tree holds `path`."""
    return next(filter(None, map(_as_dat, (path, *path.parents))), None)


def _as_dat(dat: Path) -> Folder | None:
    if not any(os.path.isfile(dat / library / "dungeon.lua") for library in ("dlua", "clua")):
        return None
    is_checkout = all(os.path.isfile(dat.parent / sign) for sign in _SOURCE_SIGNS)
    return Folder(dat, dat.parent if is_checkout else None)
