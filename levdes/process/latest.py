"""Runs jobs in a worker process, one at a time. The newest wins, and the caller never waits."""

import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from levdes.process.worker import Stopped, Worker

Dispatch = Callable[..., object]
"""Calls a function, with arguments, on the thread that submits the jobs."""

_NICENESS = 10
_PATIENCE = 1.0
"""Seconds that an outdated job may go on. Killing it costs the worker its loaded game."""


def politely(function: Callable[..., Any], *arguments: object) -> Any:
    """In the worker: leaves the processor to the preview and to typing."""
    if hasattr(os, "nice"):
        os.nice(max(_NICENESS - os.nice(0), 0))
    return function(*arguments)


def _ignore(value: object) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Job:
    """The callbacks run on the runner's thread."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    done: Callable[[Any], object] = _ignore
    failed: Callable[[Exception], object] = _ignore
    progress: Callable[[Any], object] = _ignore


class LatestJobRunner:
    def __init__(self, *, stays: bool = True) -> None:
        """Unless it `stays`, the process ends whenever it has no job, and frees its memory."""
        self.worker, self._stays = Worker(), stays
        self._change = threading.Condition()
        self._waiting: Job | None = None
        self._running: Job | None = None
        self._started = 0.0
        self._patience = _PATIENCE
        self._watchdog: threading.Timer | None = None
        self._killed = self._closed = False
        self._over = False
        """Whether the running job has its answer. Its callback may submit the next."""
        self._thread = threading.Thread(target=self._serve, name="levdes jobs", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        with self._change:
            return bool(self._waiting or self._running)

    def submit(self, job: Job) -> None:
        """Replaces any job that has not begun."""
        with self._change:
            self._waiting = job
            self._change.notify()
            self._watch()

    def offer(self, job: Job) -> None:
        """For work that can wait. It is dropped if another job is waiting, or comes to be."""
        with self._change:
            if not self._waiting:
                self._waiting = job
                self._change.notify()

    def close(self) -> None:
        with self._change:
            self._closed = True
            self._change.notify()
        while self._thread.is_alive():  # a job may be just about to start a new child
            self.worker.kill()
            self._thread.join(0.05)
        self.worker.close()

    def _watch(self) -> None:
        if self._running and not self._watchdog:
            left = self._started + self._patience - time.monotonic()
            self._watchdog = threading.Timer(max(left, 0), self._give_up_on, [self._running])
            self._watchdog.daemon = True
            self._watchdog.start()

    def _give_up_on(self, job: Job) -> None:
        with self._change:
            if job is self._running and not self._over:
                self._killed = True
                # Honest work can be slow too, such as indexing a game: it must get through at last.
                self._patience *= 2
                self.worker.kill()

    def _serve(self) -> None:
        while job := self._next():
            try:
                result = self._call(job)
            except Exception as error:
                self._over = True
                if not self._killed and not self._closed:
                    job.failed(error)
            else:
                self._over, self._patience = True, _PATIENCE
                job.done(result)
            if not self._stays and not self._waiting:
                self.worker.close()

    def _next(self) -> Job | None:
        with self._change:
            if self._watchdog:
                self._watchdog.cancel()
            self._running = self._watchdog = None
            self._change.wait_for(lambda: self._waiting or self._closed)
            if not self._closed:
                self._running, self._waiting = self._waiting, None
                self._started, self._killed, self._over = time.monotonic(), False, False
            return self._running

    def _call(self, job: Job) -> Any:
        def report(value: object) -> None:
            job.progress(value)

        try:
            return self.worker.call(job.function, *job.arguments, on_progress=report)
        except Stopped as stop:
            # A worker that was killed from outside is no fault of the map's, so try a new one.
            if self._killed or self._closed or stop.map or stop.line:
                raise
        return self.worker.call(job.function, *job.arguments, on_progress=report)
