"""The process boundary. All Lua runs behind it, since only killing a process stops every loop."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, TypeVar, TypeVarTuple

T = TypeVar("T")
R = TypeVar("R")
Ts = TypeVarTuple("Ts")

# The child imports this very copy of levdes, and nothing from the user's current folder.
_START = (
    "import sys; sys.path.append(sys.argv[1]);"
    " from levdes.process.child import serve; serve(sys.argv[2:])"
)
_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_started_early: list[tuple[subprocess.Popen[bytes], dict[str, str]]] = []
"""Each with the environment that it was given."""


class Stopped(Exception):
    """The child overran a limit, crashed or was killed before it answered."""

    def __init__(self, message: str, map: str | None = None, line: int | None = None) -> None:
        super().__init__(message, map, line)
        self.message, self.map, self.line = message, map, line

    def __str__(self) -> str:
        return self.message


class _Parent:
    """In a child, the way back."""

    stream: IO[bytes] | None = None
    lock = threading.Lock()


def connect(stream: IO[bytes]) -> None:
    _Parent.stream = stream


def reply(kind: str, value: Any) -> None:
    if _Parent.stream:
        message = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
        with _Parent.lock:
            _Parent.stream.write(message)
            _Parent.stream.flush()


def progress(value: Any) -> None:
    """In a child, pass a value to the caller's `on_progress`."""
    reply("progress", value)


def peak_megabytes() -> float:
    """The most memory that this process has had. Windows does not say."""
    if sys.platform == "win32":
        return 0
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


class Worker:
    """A child process that runs one function at a time. It ends when this process does."""

    def __init__(self) -> None:
        process, environment = _started_early.pop() if _started_early else (_start(), os.environ)
        self._process: subprocess.Popen[bytes] | None = process
        self._lock = threading.Lock()
        self.megabytes = 0.0
        """The most memory that the child has had, as of its last answer. It gives little back."""
        if environment != os.environ:
            self._bury()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def call(
        self,
        function: Callable[[*Ts], R],
        *arguments: *Ts,
        on_progress: Callable[[Any], None] | None = None,
    ) -> R:
        """Run a module-level function. An argument made by `resident` stays in the child."""
        request = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        with self._lock:
            if self._process and self._process.poll() is not None:
                self._bury()
            process = self._process = self._process or _start()
            try:
                kind, value = _exchange(process, request, on_progress)
            except BaseException:
                self._bury()
                raise
            if kind == "stopped":
                self._bury()
                raise Stopped(*value)
            if kind == "returned":
                value, self.megabytes = value
        if kind == "raised":
            raise value
        result: R = value
        return result

    def kill(self) -> None:
        """Stop the running call, from any thread. The next call starts a new child."""
        if process := self._process:
            process.kill()
            process.wait()

    def close(self) -> None:
        self.kill()
        with self._lock:
            self._bury()

    def _bury(self) -> None:
        process, self._process, self.megabytes = self._process, None, 0
        if process:
            process.kill()
            process.wait()
            for stream in (process.stdin, process.stdout):
                with contextlib.suppress(OSError):
                    if stream:
                        stream.close()


@contextlib.contextmanager
def head_start(*modules: str) -> Iterator[None]:
    """Starts the child of the next `Worker` now. It imports these while this process gets ready."""
    _started_early.append((_start(*modules), dict(os.environ)))
    try:
        yield
    finally:
        if _started_early:
            Worker().close()


def _start(*modules: str) -> subprocess.Popen[bytes]:
    # In a session of its own, the child never sees the terminal's Ctrl-C or hang-up.
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _START, _ROOT, *modules],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=os.name == "posix",
    )


def _exchange(
    process: subprocess.Popen[bytes], request: bytes, on_progress: Callable[[Any], None] | None
) -> tuple[str, Any]:
    assert process.stdin and process.stdout
    lost = "stopped", ("the process that runs Lua crashed or was killed",)
    try:
        process.stdin.write(len(request).to_bytes(8) + request)
        process.stdin.flush()
    except OSError:
        return lost
    while True:
        try:
            kind, value = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            return lost
        if kind != "progress":
            return kind, value
        if on_progress:
            on_progress(value)


def core_count() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(
    function: Callable[[*Ts, T], R],
    shared: tuple[*Ts],
    tasks: Iterable[T],
    jobs: int,
    warm: Worker | None = None,
) -> Iterator[tuple[T, R | Stopped]]:
    """Call `function(*shared, task)` for each task, in `jobs` workers.

    Results come as they are ready. A `warm` worker counts as one of them, and is left open.
    Tasks that are neighbours mostly need the same things loaded, so each worker has a stretch of
    them. One that has done its own takes from the end of the longest.
    """
    listed = list(tasks)
    count = len(listed)
    jobs = max(min(jobs, count), 1)
    stretches = [deque(listed[n * count // jobs : (n + 1) * count // jobs]) for n in range(jobs)]
    done: queue.SimpleQueue[tuple[T, R | Exception]] = queue.SimpleQueue()

    def serve(worker: Worker, own: deque[T]) -> None:
        with contextlib.suppress(IndexError):
            while True:
                task = own.popleft() if own else max(stretches, key=len).pop()
                try:
                    done.put((task, worker.call(function, *shared, task)))
                except Exception as error:
                    done.put((task, error))

    lent = [warm] if warm else []
    workers = [Worker() for _ in range(min(jobs, count) - len(lent))]
    try:
        for turn in zip(lent + workers, stretches, strict=False):
            threading.Thread(target=serve, args=turn, daemon=True).start()
        for _ in range(count):
            task, result = done.get()
            if isinstance(result, Exception) and not isinstance(result, Stopped):
                raise result
            yield task, result
    finally:
        for stretch in stretches:
            stretch.clear()
        for worker in workers:
            worker.close()
