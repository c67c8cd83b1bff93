"""Leaves in good order when the connection drops or the process is told to end."""

import asyncio
import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType

_GRACE_SECONDS = 3


def on_hangup(keep_text: Callable[[], object], leave: Callable[[], object]) -> None:
    """By default these signals end the process at once, with no `finally` and no `atexit`."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def give_up() -> None:
        keep_text()
        os._exit(1)

    def handle(number: int, _frame: FrameType | None) -> None:
        if number != signal.SIGTERM:
            _forget_terminal()
        if not loop.is_closed():
            loop.call_soon_threadsafe(keep_text)
            loop.call_soon_threadsafe(leave)
        # Textual blocks for ever if a write to the dead terminal has killed its output thread.
        timer = threading.Timer(_GRACE_SECONDS, give_up)
        timer.daemon = True
        timer.start()

    signal.signal(signal.SIGTERM, handle)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, handle)
        if os.isatty(0):
            threading.Thread(target=_watch_terminal, daemon=True).start()


def _watch_terminal() -> None:
    """Under `su` or `setsid` no signal may come, and Textual would spin on the end of input."""
    if sys.platform != "win32":
        terminal = select.poll()
        terminal.register(0, select.POLLHUP)
        if any(events & select.POLLHUP for _, events in terminal.poll()):
            os.kill(os.getpid(), signal.SIGHUP)


def _forget_terminal() -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for output in (1, 2):
        os.dup2(nowhere, output)
    os.close(nowhere)
