"""The app's side of a walk. It outlives its worker, by replaying the keys in a new one."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from levdes.core.errors import InputError
from levdes.preview.request import ChosenMap
from levdes.preview.walk.view import WalkResult, WalkView
from levdes.process.resident import resident
from levdes.process.worker import Worker
from levdes.service.workspace import WORKSPACE, Workspace
from levdes.walk.preferences import Stand

if TYPE_CHECKING:
    from levdes.preview.walk.host import WalkHost

R = TypeVar("R")

_QUICKLY = 1.0
"""Seconds. A worker lost sooner than this ran into no limit, so the keys deserve a second try."""


def _new_host(workspace: Workspace) -> "WalkHost":
    from levdes.preview.walk.host import WalkHost  # the app itself never loads the level builder

    return WalkHost(workspace)


def _begin(
    host: "WalkHost", chosen: ChosenMap, seed: str, stand: Stand, played: Sequence[str]
) -> WalkView:
    return host.begin(chosen, seed, stand, played)


def _press(host: "WalkHost", keys: Sequence[str]) -> WalkView | None:
    return host.press(keys)


_HOST = resident(_new_host, WORKSPACE)


class WalkClient:
    def __init__(self, worker: Worker, chosen: ChosenMap, seed: str, stand: Stand) -> None:
        """The worker is borrowed from the preview, which has its game loaded and is idle."""
        self.worker = worker
        self.indexed: float | None = None
        """While the game's maps are being loaded, the share that is done."""
        self._start = chosen, seed, stand
        self._played: list[str] = []
        self._begun = self._closed = False
        self._busy = threading.Lock()

    def press(self, keys: Sequence[str]) -> WalkView:
        """Blocks. Raises InputError if the walk cannot begin, or cannot be got back."""
        with self._busy:
            started = time.monotonic()
            try:
                return self._play(keys)
            except InputError:
                raise
            except Exception as failure:
                quick = time.monotonic() - started < _QUICKLY
                return self._recover(keys if quick else (), failure)

    def restart(self, chosen: ChosenMap, result: WalkResult | None) -> WalkView:
        """Blocks. The same walk in another text. If that raises InputError, the old one goes on."""
        with self._busy:
            start = (chosen, result.seed, result.stand) if result else (chosen, *self._start[1:])
            try:
                view = self._call(_begin, *start, ())
            except Exception as failure:
                raise InputError(str(failure)) from None
            self._start, self._played = start, []
            return view

    def close(self) -> None:
        """From any thread, and whatever the worker is doing."""
        self._closed = True
        while not self._busy.acquire(timeout=0.05):
            self.worker.kill()
        self._busy.release()

    def _play(self, keys: Sequence[str]) -> WalkView:
        view = self._call(_press, keys) if self._begun else None  # else it has the last walk
        if not view:
            return self._replay(keys)
        self._played += keys
        return view

    def _replay(self, keys: Sequence[str]) -> WalkView:
        view = self._call(_begin, *self._start, self._played)
        self._begun = True
        return self._play(keys) if keys else view

    def _recover(self, keys: Sequence[str], failure: Exception) -> WalkView:
        try:
            view = self._replay(keys)
        except Exception as again:
            if keys:
                return self._recover((), again)
            raise InputError(str(again)) from None
        apology = [(f"That was undone: {failure}", "error")]
        return view if keys else replace(view, messages=[*view.messages, apology])

    def _call(self, function: Callable[..., R], *arguments: object) -> R:
        if self._closed:
            raise InputError("the walk is over")
        return self.worker.call(function, _HOST, *arguments, on_progress=self._note_progress)

    def _note_progress(self, share: float | None) -> None:
        self.indexed = share
