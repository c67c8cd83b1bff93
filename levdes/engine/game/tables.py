"""What has been read from a game folder, kept on disk until the folder changes."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from levdes.core.digests import digest_of
from levdes.engine.game.cache import cached
from levdes.engine.game.model.folder import Folder
from levdes.engine.game.stamps import (
    Watched,
    source_stamp,
    stamp_of_files,
    stamp_of_folders,
)

FROM_MAPS = ("tags", "source-colour")


class Tables:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.source = Watched(partial(source_stamp, folder))
        self.fingerprint = f"{_own_stamp()}{self.source.stamp}"
        """Changes with the game's source, Lua library and descriptions, but not with its maps."""

    def get(self, name: str) -> Any:
        """One of the tables that readers/load.py can make."""
        fingerprint = self.fingerprint
        if name in FROM_MAPS:
            fingerprint += stamp_of_files(self.folder.des_files())
        return cached(
            f"game-{digest_of(self.folder.dat)}-{name}", fingerprint, lambda: self._read(name)
        )

    def _read(self, name: str) -> Any:
        from levdes.engine.game.readers.load import read_table  # not needed when warm

        return read_table(self.folder, name)


@cache
def _own_stamp() -> str:
    """Taken once: a process goes on running the code that it started with."""
    here = Path(__file__).parent
    return stamp_of_folders([here, here / "readers", here / "model", here.with_name("versions")])
