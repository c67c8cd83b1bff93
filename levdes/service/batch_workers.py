"""Runs the Lua that keeping results takes, in workers."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from levdes.core.errors import InputError, InternalError
from levdes.engine.dependencies.batches import Batch, Job
from levdes.process.resident import STOPWATCH
from levdes.process.worker import Stopped, Worker, run_all
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE, Workspace


class BatchWorkers:
    """One worker stays warm between runs, and none is started before there is work."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._warm: Worker | None = None

    def __enter__(self) -> "BatchWorkers":
        return self

    def __exit__(self, *_: object) -> None:
        if warm := self.release():
            warm.close()

    def warm_up(self, job: Callable[[Workspace, Document], None], document: Document) -> None:
        """Returns at once, and does nothing if a worker is there already."""

        def call(worker: Worker) -> None:
            # The work that follows will meet the same fault, and report it.
            with suppress(InputError, InternalError, OSError, Stopped):
                worker.call(job, WORKSPACE, document)

        if not self._warm:
            self._warm = Worker()
            threading.Thread(target=call, args=(self._warm,), daemon=True).start()

    def run(self, job: Job, batches: list[Batch]) -> Iterator[tuple[Batch, Any]]:
        self._warm = self._warm or Worker()
        for batch, result in run_all(job, (STOPWATCH,), batches, self._jobs, self._warm):
            yield batch, result.message if isinstance(result, Stopped) else result

    def release(self) -> Worker | None:
        """The warm worker, if there is one. It is then the caller's to close."""
        warm, self._warm = self._warm, None
        return warm
