"""Work that runs Lua, and so belongs in a worker."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from levdes.core.limits import Stopwatch
from levdes.engine.game.finder import find_game
from levdes.engine.syntax.decoding import Source

if TYPE_CHECKING:
    from levdes.engine.maps.loaded_game import LoadedGame


class Batch(NamedTuple):
    """A file, or some of its maps."""

    game: str
    era: str
    state: str
    """A digest of all the files, so that a worker knows when to read them again."""
    file: str
    names: tuple[str, ...] = ()
    source: Source | None = None
    """The file's text, for a job that does not read it from disk."""


Job = Callable[[Stopwatch, Batch], Any]
Runner = Callable[[Job, list[Batch]], Iterable[tuple[Batch, Any]]]
"""Does a job for each batch. For one that had to be stopped, it gives the reason as a string."""


def in_this_process(stopwatch: Stopwatch) -> Runner:
    """For a worker that is to start no other. A job that must be stopped then ends it."""
    return lambda job, batches: ((batch, job(stopwatch, batch)) for batch in batches)


def game_of(batch: Batch, stopwatch: Stopwatch) -> LoadedGame:
    return _loaded(stopwatch, batch.game, batch.era, batch.state)


@lru_cache(maxsize=1)
def _loaded(stopwatch: Stopwatch, folder: str, era: str, state: str) -> LoadedGame:
    # Only a worker needs these, and they take longer to import than a search of the cache.
    from levdes.engine.maps.loaded_game import LoadedGame
    from levdes.engine.natives.table import NativeTable

    game = find_game(None, game=folder, era=era)
    return LoadedGame(game, NativeTable(game), stopwatch)
