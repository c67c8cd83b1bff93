"""A game that is ready to run maps."""

import os
from pathlib import Path

from levdes.core.limits import Stopwatch
from levdes.core.locations import vaults_in
from levdes.core.overlay import FileOverlay
from levdes.engine.game.game import Game
from levdes.engine.lua.binding import Natives
from levdes.engine.maps.index import Index
from levdes.engine.runtime.file_runtime import FileRuntime
from levdes.engine.runtime.hasty_natives import HastyNatives
from levdes.engine.syntax.des_file import DesFile


class LoadedGame:
    """The game, the natives that its Lua calls, and its maps. Any number of files can share one."""

    def __init__(
        self,
        game: Game,
        natives: Natives,
        stopwatch: Stopwatch | None = None,
    ) -> None:
        self.overlay = FileOverlay()
        """The files that are read in place of those on disk."""
        self.stopwatch = stopwatch or Stopwatch()
        self.game, self.natives = game, natives
        self._base: LoadedGame | None = None
        self._indexes: dict[tuple[Path, ...] | None, Index] = {}

    def with_overlay(self, overlay: FileOverlay) -> "LoadedGame":
        game = self.game
        if game.dat and (library := overlay.only(".lua", game.dat)):
            game = game.with_library(library)
        overlaid = LoadedGame(game, self.natives, self.stopwatch)
        overlaid.overlay, overlaid._base = overlay, self
        return overlaid

    def runtime_for(self, file: DesFile, *, hasty: bool = False) -> FileRuntime:
        natives = HastyNatives(self.natives) if hasty else self.natives
        return FileRuntime(file, self.game, natives, self.stopwatch)

    def index(self) -> Index:
        """Of the game's own files."""
        return self._index_of(None)

    def index_beside(self, path: str) -> Index:
        """Of the vault files in the same folder, unless that is one of the game's."""
        folder = Path(os.path.realpath(path)).parent
        is_the_games = self.game.dat and folder.is_relative_to(self.game.dat)
        if not path or is_the_games:
            return self._index_of(())
        found = self.overlay.listed(vaults_in(folder), lambda each: each.parent == folder)
        return self._index_of(tuple(found))

    def _index_of(self, paths: tuple[Path, ...] | None) -> Index:
        """A new one once any file has changed, as it may while the app is open."""
        if paths not in self._indexes or self._indexes[paths].is_stale():
            base = self._base.index() if self._base and paths is None else None
            self._indexes[paths] = Index(
                self.game, self.runtime_for, self.stopwatch, paths, self.overlay, base
            )
        return self._indexes[paths]
