"""Loads a game's maps into the cache on every core, in workers that end when that is done."""

from __future__ import annotations

import threading
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from levdes.core.errors import InputError, InternalError
from levdes.process.latest import politely
from levdes.process.worker import core_count, run_all
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE, Workspace

if TYPE_CHECKING:
    from levdes.engine.maps.loaded_game import LoadedGame

_WORTH_A_WORKER = 12
"""Files: a worker takes about as long to start as these take to load."""
_MOST_WORKERS = 4
"""More would cost memory and gain little, since the slowest file takes a tenth of the time."""
_indexing = threading.Lock()


def start_indexing(loaded: LoadedGame, jobs: int | None = None) -> None:
    """Returns at once. Whoever needs the maps meanwhile loads those that no worker has claimed."""
    game, jobs = loaded.game, min(core_count() if jobs is None else jobs, _MOST_WORKERS)
    if not game.dat or _indexing.locked():
        return
    missing = list(islice(loaded.index().unstored(), jobs * _WORTH_A_WORKER))
    if count := len(missing) // _WORTH_A_WORKER:
        _indexing.acquire()
        document = Document("", game=str(game.dat), era=game.era.name)
        threading.Thread(target=_run_workers, args=(document, count), daemon=True).start()


def _run_workers(document: Document, count: int) -> None:
    try:
        # A file that fails here is left to whoever needs it, who can tell the user.
        with suppress(InputError, InternalError, OSError):
            list(run_all(politely, (_store_maps, WORKSPACE), [document] * count, count))
    finally:
        _indexing.release()


def _store_maps(workspace: Workspace, document: Document) -> None:
    workspace.open(document).loaded.index().store_unclaimed()
