"""The index of what maps can place, kept up to date by workers."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from levdes.engine.contents.outlines import IndexBatch
from levdes.engine.contents.store import ContentsIndex, IndexJob, Progress
from levdes.engine.game.game import Game
from levdes.process.resident import STOPWATCH
from levdes.process.worker import Stopped, run_all


def open_index(game: Game, others: Sequence[Path], jobs: int, progress: Progress) -> ContentsIndex:
    """Of a game's files and some `others`."""

    def in_workers(job: IndexJob, batches: list[IndexBatch]) -> Iterator[tuple[IndexBatch, Any]]:
        for batch, result in run_all(job, (STOPWATCH,), batches, jobs):
            yield batch, result.message if isinstance(result, Stopped) else result

    return ContentsIndex(game, others, in_workers, progress)
