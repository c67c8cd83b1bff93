"""The child's side of a Worker: it answers requests, and watches its own limits."""

import contextlib
import gc
import os
import pickle
import queue
import sys
import threading
import time
from collections.abc import Iterable
from importlib import import_module
from typing import IO

from levdes.core import limits
from levdes.core.errors import InputError, InternalError
from levdes.core.limits import Stopwatch
from levdes.process.resident import STOPWATCH, Residents
from levdes.process.worker import Stopped, connect, peak_megabytes, reply

_WATCH_EVERY = 0.25
_GRACE_SECONDS = 1
"""Lets the hook stop a plain loop first, which it can do with a line number."""
_ADDRESS_SPACE = 4 * limits.ROLL_MEGABYTES * 1024 * 1024


def serve(modules: Iterable[str]) -> None:
    """`modules` are imported before the first request, which is known to need them."""
    connect(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    _cap_memory()
    # Rolls make many short-lived objects and few cycles.
    gc.set_threshold(20_000, 20, 20)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    busy, residents = threading.Event(), Residents()
    stopwatch = residents.resolve(STOPWATCH)
    threading.Thread(target=_listen, args=(sys.stdin.buffer, requests), daemon=True).start()
    threading.Thread(target=_watch, args=(busy, stopwatch), daemon=True).start()
    _import(modules)
    while True:
        request = requests.get()
        busy.set()
        _answer(request, residents)
        busy.clear()


def _import(modules: Iterable[str]) -> None:
    """What is imported is never garbage, so the collector need not look at it."""
    gc.disable()
    for module in modules:
        import_module(module)
    gc.freeze()
    gc.enable()


def _answer(request: bytes, residents: Residents) -> None:
    try:
        function, arguments = pickle.loads(request)
        reply("returned", (function(*map(residents.resolve, arguments)), peak_megabytes()))
    except MemoryError:
        _give_up(limits.TOO_BIG, residents.resolve(STOPWATCH))
    except Exception as error:
        reply("raised", _portable(error))


def _portable(error: Exception) -> Exception:
    """Any error but those that the user or the machine can cause is a fault of ours."""
    if isinstance(error, InputError | OSError | Stopped):
        return error
    import traceback

    internal = InternalError.of(error)
    # For a test's report. No front end shows notes.
    internal.add_note("In the worker:\n" + "".join(traceback.format_exception(error)))
    return internal


def _listen(stream: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    """The end of input means that the parent is gone, however it went."""
    while length := stream.read(8):
        requests.put(stream.read(int.from_bytes(length)))
    os._exit(0)


def _watch(busy: threading.Event, stopwatch: Stopwatch) -> None:
    """Lua releases the GIL, so this runs even inside a call that no hook can stop."""
    while busy.wait():
        time.sleep(_WATCH_EVERY)
        if stopwatch.elapsed() > limits.ROLL_SECONDS + _GRACE_SECONDS:
            _give_up(limits.TOO_SLOW, stopwatch)


def _give_up(message: str, stopwatch: Stopwatch) -> None:
    name, _, line = stopwatch.task or ("", "", 0)
    reply("stopped", (message, name or None, line or None))
    os._exit(1)


def _cap_memory() -> None:
    """A backstop for Python's side. Lua has a limit of its own."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError, OSError):
            _, hard = resource.getrlimit(resource.RLIMIT_DATA)
            resource.setrlimit(resource.RLIMIT_DATA, (_ADDRESS_SPACE, hard))
