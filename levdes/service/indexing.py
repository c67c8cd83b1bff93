"""Loads a game's maps into the cache on the spare cores, in workers that end when that is done."""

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
_MOST_WORKERS = 2
"""Each takes 50 MB, and with one more the whole game would be done under a second sooner."""
_indexing = threading.Lock()


def start_indexing(loaded: LoadedGame, jobs: int | None = None) -> None:
    """Returns at once. Whoever needs the maps meanwhile loads those that no worker has claimed,
    so by default a core is left for that.
    """
    game, jobs = loaded.game, min(core_count() - 1 if jobs is None else jobs, _MOST_WORKERS)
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
            list(run_all(politely, (store_maps, WORKSPACE), [document] * count, count))
    finally:
        _indexing.release()


def store_maps(workspace: Workspace, document: Document) -> None:
    """In a worker: its share of the work, which is soon done if the cache has it all."""
    workspace.open(document).loaded.index().store_unclaimed()
