"""The limits on one roll, and the stopwatch that both the Lua hook and the worker read."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

ROLL_SECONDS = 5
ROLL_MEGABYTES = 512
NESTING = 32
MAP_SIDE = 160
"""Twice a level's width, so that a map that is a little too big can still be seen and cut down."""

TOO_SLOW = f"stopped at the limit of {ROLL_SECONDS} s for one roll; is there an endless loop?"
TOO_BIG = f"stopped at the limit of {ROLL_MEGABYTES} MB for one roll"


class Stopwatch:
    """CPU time spent in the outermost of nested tasks. The clock is read only when asked."""

    def __init__(self) -> None:
        self.task: tuple[str, str, int] | None = None
        """The map that is running, with its file and line."""
        self._depth = 0
        self._started: float | None = None

    def start(self, name: str, file: str, line: int) -> None:
        if not self._depth:
            self.task, self._started = (name, file, line), None
        self._depth += 1

    def stop(self) -> None:
        self._depth -= 1
        if not self._depth:
            self.task = None

    def elapsed(self) -> float:
        if not self.task:
            return 0
        now, started = time.process_time(), self._started
        if started is None:
            started = self._started = now
        return now - started

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For work of levdes's own, such as indexing a game, that a roll happens to set off."""
        spent, task, depth = self.elapsed(), self.task, self._depth
        self.task, self._depth = None, 0
        try:
            yield
        finally:
            self._started, self.task, self._depth = time.process_time() - spent, task, depth
