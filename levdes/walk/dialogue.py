"""Lets code that waits for keys be driven one key at a time.

A marker's Lua may ask a question in the middle of a step, and only a thread can hold a Lua
call open across the wait. The two threads take turns, so nothing is ever shared.
"""

from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, current_thread


class _Closed(BaseException):
    """Unwinds a script that will get no more keys."""


class Dialogue:
    def __init__(self) -> None:
        self._keys: SimpleQueue[str | None] = SimpleQueue()
        self._pauses: SimpleQueue[BaseException | None] = SimpleQueue()
        self._thread: Thread | None = None

    def start(self, script: Callable[[], None]) -> None:
        """Run a script up to its first wait for a key."""
        self._thread = Thread(target=self._run, args=(script,), daemon=True)
        self._thread.start()
        self._await_pause()

    def send(self, key: str) -> None:
        """Run the script on to its next wait. What it raises is raised here."""
        if self._thread:
            self._keys.put(key)
            self._await_pause()

    def receive(self) -> str:
        """For the script: wait for a key. Outside it none can come, so the prompt is cancelled."""
        if current_thread() is not self._thread:
            return "escape"
        self._pauses.put(None)
        key = self._keys.get()
        if key is None:
            self._keys.put(None)  # in case a pcall swallows the first
            raise _Closed
        return key

    def close(self) -> None:
        if self._thread:
            self._keys.put(None)
            self._thread.join()
            self._thread = None

    def _run(self, script: Callable[[], None]) -> None:
        try:
            with suppress(_Closed):
                script()
        except BaseException as error:
            self._pauses.put(error)

    def _await_pause(self) -> None:
        if error := self._pauses.get():
            self._thread = None
            raise error
