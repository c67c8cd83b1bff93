"""The CPU time and memory of a process and all that it has started. Linux only."""

import os
import threading
from contextlib import suppress
from pathlib import Path


def _read(path: Path) -> list[str]:
    """Nothing for a process that has just ended."""
    with suppress(OSError):
        return path.read_text().split()
    return []


def _of_threads(pid: int, name: str) -> list[list[str]]:
    with suppress(OSError):
        return [_read(thread / name) for thread in Path(f"/proc/{pid}/task").iterdir()]
    return []


def family(pid: int) -> list[int]:
    children = (int(child) for listed in _of_threads(pid, "children") for child in listed)
    return [pid, *(member for child in children for member in family(child))]


def cpu_seconds(pid: int) -> float:
    threads = (stat for member in family(pid) for stat in _of_threads(member, "schedstat"))
    return sum(int(stat[0]) for stat in threads if stat) / 1e9


def megabytes_each(pid: int) -> list[float]:
    """Resident. Pages that the processes share count once for each."""
    stats = (_read(Path(f"/proc/{member}/statm")) for member in family(pid))
    return [int(stat[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6 for stat in stats if stat]


class PeakMemory:
    """Of the whole family, while its `with` block runs."""

    def __init__(self, pid: int) -> None:
        self.megabytes = 0.0
        self._pid, self._over = pid, threading.Event()

    def __enter__(self) -> "PeakMemory":
        threading.Thread(target=self._sample, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def _sample(self) -> None:
        while not self._over.wait(0.1):
            self.megabytes = max(self.megabytes, sum(megabytes_each(self._pid)))
