"""What a worker keeps between requests: open documents, with their games and their warm Lua."""

from __future__ import annotations

from typing import TYPE_CHECKING

from levdes.core.limits import Stopwatch
from levdes.process.resident import STOPWATCH, resident
from levdes.service.document import Document

if TYPE_CHECKING:
    from levdes.core.overlay import FileOverlay
    from levdes.engine.game.game import Game
    from levdes.engine.maps.index import Index
    from levdes.engine.maps.loaded_game import LoadedGame
    from levdes.engine.maps.roller import Roller

_KEPT_WARM = 6


class Workspace:
    """Any number of documents can be open, and several versions of one.

    Each has Lua states of some megabytes, so only the latest few are kept warm. That costs the
    others nothing but time, since every request brings its document's text.
    """

    def __init__(self, stopwatch: Stopwatch | None = None) -> None:
        self._stopwatch = stopwatch or Stopwatch()
        self._games: dict[Game, LoadedGame] = {}
        self._overlaid: dict[tuple[Game, FileOverlay], LoadedGame] = {}
        self._open: dict[tuple[str, str], tuple[Document, Roller, Index]] = {}
        """By name and version, the last used last."""

    def open(self, document: Document) -> Roller:
        """The roller of this very text, in the game as it now is on disk.

        A later edit of either gets a new one, and leaves this as it is.
        """
        from levdes.engine.game.finder import find_game
        from levdes.engine.maps.roller import Roller
        from levdes.engine.state.player import Assumption

        key = document.name, document.version
        before, roller, index = self._open.pop(key, (None, None, None))
        if not roller or before != document or _is_outdated(roller, index):
            file = document.parse()
            game = find_game(document.path, file.text, game=document.game, era=document.era)
            assumptions = tuple(map(Assumption.parse, document.assume))
            loaded = self.load(game, document.overlay)
            roller = Roller(file, loaded, roller, assumptions)
        self._open[key] = document, roller, roller.loaded.index()
        if len(self._open) > _KEPT_WARM:
            del self._open[next(iter(self._open))]
        return roller

    def close(self, document: Document) -> None:
        self._open.pop((document.name, document.version), None)

    def close_others(self, *documents: Document) -> None:
        """For going through many files in the memory of one."""
        names = {document.name for document in documents}
        self._open = {key: kept for key, kept in self._open.items() if key[0] in names}

    def load(self, game: Game, overlay: FileOverlay | None = None) -> LoadedGame:
        from levdes.engine.maps.loaded_game import LoadedGame
        from levdes.engine.natives.table import NativeTable

        if game not in self._games:
            self._games = {old: kept for old, kept in self._games.items() if not old.is_outdated()}
            self._games[game] = LoadedGame(game, NativeTable(game), self._stopwatch)
        if not overlay:
            return self._games[game]
        loaded = self._overlaid.pop((game, overlay), None) or self._games[game].with_overlay(
            overlay
        )
        self._overlaid = dict([*self._overlaid.items(), ((game, overlay), loaded)][-_KEPT_WARM:])
        return loaded


def _is_outdated(roller: Roller, index: Index | None) -> bool:
    return roller.game.is_outdated() or roller.loaded.index() is not index


WORKSPACE = resident(Workspace, STOPWATCH)
"""As an argument of a worker's call: that worker's own workspace."""
