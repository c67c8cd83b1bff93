"""The bestiary of a game, read at first need."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from levdes.core.digests import digest_of
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import Folder

if TYPE_CHECKING:
    from levdes.engine.game.bestiary.bestiary import Bestiary


@lru_cache(maxsize=8)
def bestiary_of(game: Game) -> Bestiary | None:
    """XP, bands and populations. Only a checkout has them, and not the oldest."""
    if not game.dat or not game.source:
        return None
    from levdes.engine.game.bestiary.bestiary import Bestiary

    folder = Folder(game.dat, game.source)

    def read() -> dict[str, Any]:
        # Not needed once the cache is warm.
        from levdes.engine.game.readers.bestiary_data import read_bestiary
        from levdes.engine.game.readers.source_files import SourceFiles

        return read_bestiary(SourceFiles(folder))

    table = cached(f"game-{digest_of(game.dat)}-bestiary", game.fingerprint, read)
    return Bestiary(table, game.branches) if table else None
