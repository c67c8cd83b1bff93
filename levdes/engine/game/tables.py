"""What has been read from a game folder, kept on disk until the folder changes."""

import os
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from levdes.engine.game.cache import cached
from levdes.engine.game.model.folder import Folder

_OUR_CODE = Path(__file__).parent
_READ = (".cc", ".h", ".txt", ".yaml", "pp", ".lua", ".py")
_FROM_MAPS = ("tags", "source-colour")


class Tables:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def get(self, name: str) -> Any:
        """One of the tables that readers/load.py can make."""
        fingerprint = self.fingerprint
        if name in _FROM_MAPS:
            maps = {path.parent for path in self.folder.des_files()}
            fingerprint += _digest([_stamps(place, (".des",)) for place in sorted(maps)])
        return cached(
            f"game-{_digest(self.folder.dat)}-{name}", fingerprint, lambda: self._read(name)
        )

    def _read(self, name: str) -> Any:
        from levdes.engine.game.readers.load import read_table  # not needed when warm

        return read_table(self.folder, name)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the game's source, Lua library and descriptions, but not with its maps."""
        folder = self.folder
        places = [
            _OUR_CODE,
            _OUR_CODE / "readers",
            _OUR_CODE / "model",
            _OUR_CODE.with_name("versions"),
            folder.dat / folder.library,
        ]
        if folder.source:
            places += map(folder.locate, (".", "util", "rltiles", "dat/mons"))
        else:
            places += map(folder.locate, ("docs", "dat/descript"))
        return _digest(folder.dat) + _digest([_stamps(place, _READ) for place in places])


def _digest(value: object) -> str:
    return f"{zlib.crc32(ascii(value).encode()):08x}"


def _stamps(place: Path, endings: tuple[str, ...]) -> list[tuple[int, int]]:
    stamps = []
    with suppress(OSError), os.scandir(place) as entries:
        for entry in entries:
            if entry.name.endswith(endings):
                with suppress(OSError):
                    status = entry.stat()
                    stamps.append((status.st_mtime_ns, status.st_size))
    return stamps
