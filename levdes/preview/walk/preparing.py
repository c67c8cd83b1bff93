"""Gets the preview's worker ready for the first walk, while it has nothing else to do."""

import time
from typing import Literal

from levdes.process.latest import Job, LatestJobRunner
from levdes.process.worker import progress
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE, Workspace

_SLICE = 0.008
"""Seconds of work at a time, which a key press may have to wait for."""

_State = Literal["more", "waiting", "ready"]


class WalkPreparer:
    def __init__(self, runner: LatestJobRunner) -> None:
        self._runner = runner
        self._ready: tuple[int | None, str] | None = None
        """The process and the file that need nothing more."""
        self._is_in_a_slice = False
        """It stays so if a map hangs the worker, which must not happen after every edit."""

    def go_on(self, buffer: Document) -> None:
        """It stops by itself at the preview's next request."""

        def begun(_: None) -> None:
            self._is_in_a_slice = True

        def done(state: _State) -> None:
            self._is_in_a_slice = False
            if state == "ready":
                self.finish(buffer)
            elif state == "more":
                self.go_on(buffer)

        if self._ready != (self._runner.worker.pid, buffer.name) and not self._is_in_a_slice:
            self._runner.offer(Job(_prepare, (WORKSPACE, buffer), done, progress=begun))

    def finish(self, buffer: Document) -> None:
        self._ready = self._runner.worker.pid, buffer.name


def _prepare(workspace: Workspace, buffer: Document) -> _State:
    """In the worker."""
    progress(None)
    from levdes.preview.walk.host import prepare  # the app itself never loads the level builder

    until = time.monotonic() + _SLICE
    for is_done in prepare(workspace, buffer):
        if not is_done:
            return "waiting"
        if time.monotonic() > until:
            return "more"
    return "ready"
