"""A progress bar on standard error, drawn only on a terminal and only for slow work."""

import shutil
import sys
import time

_FIRST_DRAW = 0.4
_REDRAW = 0.1


class ProgressBar:
    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._due = time.monotonic() + _FIRST_DRAW if sys.stderr.isatty() else float("inf")
        self._drawn = 0

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _REDRAW
        count = f" {done}/{total} {self._unit}".rstrip()
        width = max(min(shutil.get_terminal_size().columns - len(count) - 3, 40), 1)
        filled = min(width * done // max(total, 1), width)
        self._draw(f"[{'#' * filled}{'.' * (width - filled)}]{count}")

    def show_unit(self, unit: str, done: int, total: int) -> None:
        """For work that counts one thing, and then another."""
        self._unit = unit
        self.show(done, total)

    def clear(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        sys.stderr.write(f"\r{line.ljust(self._drawn)}\r")
        sys.stderr.flush()
        self._drawn = len(line)
