"""Lets processes that fill the cache at once agree on who makes which entry.

A claim is an empty file. It only saves time: at worst, two processes make the same entry.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from levdes.core.locations import cache_dir

_LAPSES_AFTER = 3.0
"""Seconds. The process that made an older claim has been killed, or gets no processor."""


@contextmanager
def claim(name: str) -> Iterator[bool]:
    """False while another process is making the entry."""
    path, taken = cache_dir() / f"{name}.claim.tmp", False
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            taken = abs(time.time() - path.stat().st_mtime) < _LAPSES_AFTER
            if not taken:
                path.touch()
    try:
        yield not taken
    finally:
        if not taken:
            with suppress(OSError):
                path.unlink()
