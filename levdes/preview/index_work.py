"""Work that fills the index of what maps hold: finding peers, or a search.

It can take minutes, and all that it has done is kept on disk. So its worker can be ended at any
time, to leave the memory to other work or to give its own back, and a new one goes on from there.
"""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from levdes.core.limits import Stopwatch
from levdes.process.latest import Dispatch, Job, LatestJobRunner, politely
from levdes.process.resident import STOPWATCH
from levdes.process.worker import Stopped, peak_megabytes, progress
from levdes.report.words import counted

_LARGE = 85
"""Megabytes, from which a worker leaves the rest to a new one."""
INDEX_WORKER = _LARGE + 30
"""The megabytes that it may have by then, since one batch of maps can add much."""
_LEAST_SECONDS = 4
"""A worker gets on with it for so long, since its successor must read the index again."""


class _Turn(NamedTuple):
    """What one worker is told."""

    given_up: tuple[tuple[str, int], ...] = ()
    """The unit and the total of each count that an earlier worker broke off."""
    guarded: bool = False
    """Whether Lua runs in a further process. That takes more memory, but outlives a map's hang."""


class _Outgrown(Exception):
    pass


class IndexWork:
    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._runner: LatestJobRunner | None = None
        self._turn = _Turn()
        self._job: Job | None = None

    @property
    def is_unfinished(self) -> bool:
        return self._job is not None

    @property
    def is_paused(self) -> bool:
        return self.is_unfinished and not self._runner

    def take(self, job: Job) -> None:
        """In place of any other. It begins at `resume`, and its callbacks are dispatched.

        Its function gets a Runner and a Progress after its own arguments. Its `progress` gets a
        unit, and how many of those are left.
        """
        self.pause()
        self._job, self._turn = job, _Turn()

    def resume(self) -> None:
        if not (job := self._job) or self._runner:
            return
        runner = self._runner = LatestJobRunner()

        def later(call: Callable[[Any], object]) -> Callable[[Any], object]:
            return lambda value: self._dispatch(lambda: runner is self._runner and call(value))

        arguments = _work, STOPWATCH, self._turn, job.function, *job.arguments
        runner.submit(Job(politely, arguments, *map(later, (self._end, self._fail, job.progress))))

    def pause(self) -> None:
        if runner := self._runner:
            self._runner = None
            runner.close()

    def _end(self, result: object) -> None:
        if isinstance(result, _Turn):
            self._go_on(result)
        elif job := self._finished():
            job.done(result)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Stopped) and not self._turn.guarded:
            self._go_on(self._turn._replace(guarded=True))
        elif job := self._finished():
            job.failed(error)

    def _go_on(self, turn: _Turn) -> None:
        self.pause()
        self._turn = turn
        self.resume()

    def _finished(self) -> Job | None:
        self.pause()
        job, self._job = self._job, None
        return job


def to_go(unit: str, left: int) -> str:
    """Each worker counts from where it began, so only what is left makes a steady figure."""
    return f"{counted(left, unit.removesuffix('s'))} to go"


def _work(stopwatch: Stopwatch, turn: _Turn, work: Callable[..., object], *given: object) -> object:
    """In the worker: the result, or else the turn of the next."""
    from levdes.engine.dependencies.batches import in_this_process
    from levdes.service.batch_workers import BatchWorkers

    may_stop_at = time.monotonic() + _LEAST_SECONDS

    def on_progress(unit: str, done: int, total: int) -> None:
        progress((unit, total - done))
        # Where the cache cannot be written, a new worker would only do the same again.
        is_kept = (unit, total) not in turn.given_up
        if is_kept and time.monotonic() > may_stop_at and peak_megabytes() > _LARGE:
            raise _Outgrown(unit, total)

    try:
        with BatchWorkers(1) as workers:
            runner = workers.run if turn.guarded else in_this_process(stopwatch)
            return work(*given, runner, on_progress)
    except _Outgrown as stop:
        return turn._replace(given_up=(*turn.given_up, stop.args))
