"""A disk cache for what is slow to read. Whatever goes wrong with it only costs time."""

import marshal
import os
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from levdes import __version__
from levdes.locations import cache_dir

T = TypeVar("T")

_FORMAT = f"levdes cache 1, {__version__}, {sys.implementation.cache_tag}"
_KEPT_SECONDS = 90 * 24 * 3600


def cached(name: str, fingerprint: str, build: Callable[[], T]) -> T:
    """What `build` gives, stored under `name` until the fingerprint changes. Plain data only."""
    path = cache_dir() / f"{name}.cache"
    heading = f"{_FORMAT}, {fingerprint}\n".encode(errors="replace")
    with suppress(OSError, ValueError, EOFError, TypeError):
        stored = path.read_bytes()
        checksum, body = stored[len(heading) : len(heading) + 4], stored[len(heading) + 4 :]
        # marshal trusts its input, so damage must be caught before it looks.
        if stored.startswith(heading) and checksum == _checksum(body):
            return cast(T, marshal.loads(body))
    value = build()
    body = marshal.dumps(value)  # type: ignore[arg-type]
    _write(path, heading + _checksum(body) + body)
    return value


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, since several processes may fill the cache at once."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
        _sweep(path.parent)
    except OSError:
        with suppress(OSError):
            draft.unlink()


def _sweep(folder: Path) -> None:
    """Entries for games that have since moved or gone would otherwise stay for ever."""
    for entry in os.scandir(folder):
        ours = entry.name.endswith((".cache", ".tmp"))
        if ours and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
            os.unlink(entry)
