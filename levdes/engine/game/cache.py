"""A disk cache for what is slow to read. Whatever goes wrong with it only costs time.

An entry is JSON, so that a cache from elsewhere, such as one restored in CI, can run no code.
"""

import json
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from levdes import __version__
from levdes.core.locations import cache_dir

T = TypeVar("T")

_FORMAT = f"levdes cache 2, {__version__}"
MOST_BYTES = 256 * 1024 * 1024
_KEPT_SECONDS = 90 * 24 * 3600
_BLOCK = 4096
_SWEEPS_PER_FILL = 32
_REBUILD: dict[str, Callable[[Any], object]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "bytes": bytes.fromhex,
}
"""The types that JSON lacks, a dict with odd keys too. Each is stored as `{"": [type, value]}`."""


def cached(name: str, fingerprint: str, build: Callable[[], T]) -> T:
    """What `build` gives, stored under `name` until the fingerprint changes. Plain data only."""
    if (stored := recall(name, fingerprint)) is not None:
        return cast(T, stored)
    value = build()
    remember(name, fingerprint, value)
    return value


def recall(name: str, fingerprint: str, folder: Path | None = None) -> Any:
    """None unless something is stored under `name` with this fingerprint."""
    path, heading = _entry(name, fingerprint, folder)
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        stored = path.read_bytes()
        checksum, body = stored[len(heading) : len(heading) + 4], stored[len(heading) + 4 :]
        if stored.startswith(heading) and checksum == _checksum(body):
            return json.loads(body, object_hook=_rebuilt)
    return None


def remember(name: str, fingerprint: str, value: object, folder: Path | None = None) -> None:
    path, heading = _entry(name, fingerprint, folder)
    body = json.dumps(_as_json(value), separators=(",", ":")).encode()
    _write(path, heading + _checksum(body) + body)


def _entry(name: str, fingerprint: str, folder: Path | None) -> tuple[Path, bytes]:
    heading = f"{_FORMAT}, {fingerprint}\n".encode(errors="replace")
    return (folder or cache_dir()) / f"{name}.cache", heading


def _as_json(value: Any) -> object:
    kind = type(value)
    if value is None or kind in (str, int, float, bool):
        return value
    if kind is list:
        return list(map(_as_json, value))
    if kind is dict and all(key and type(key) is str for key in value):
        return {key: _as_json(each) for key, each in value.items()}
    if kind is dict:
        return {"": ["dict", [[_as_json(key), _as_json(each)] for key, each in value.items()]]}
    if kind.__name__ not in _REBUILD:
        raise TypeError(f"the cache holds only plain data, not a {kind.__name__}")
    return {"": [kind.__name__, value.hex() if kind is bytes else list(map(_as_json, value))]}


def _rebuilt(stored: dict[str, Any]) -> object:
    return _REBUILD[stored[""][0]](stored[""][1]) if "" in stored else stored


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, since several processes may fill the cache at once."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
        if _is_time_to_sweep(path.parent, len(data)):
            _sweep(path.parent)
    except OSError:
        with suppress(OSError):
            draft.unlink()


def _is_time_to_sweep(folder: Path, written: int) -> bool:
    """Listing the folder costs far more than a write. So all writers count blocks in one file."""
    with open(folder / "unswept", "ab") as blocks:
        blocks.write(bytes(written // _BLOCK + 1))
        is_time = blocks.tell() * _BLOCK > MOST_BYTES // _SWEEPS_PER_FILL
        if is_time:
            blocks.truncate(0)
    return is_time


def _sweep(folder: Path) -> None:
    """Entries for games that have since moved or gone would otherwise stay for ever."""
    ours = []
    for entry in os.scandir(folder):
        with suppress(OSError):  # another process may have just renamed it
            if entry.name.endswith((".cache", ".tmp")):
                ours.append((entry.stat().st_mtime, entry.stat().st_size, entry.path))
    room = MOST_BYTES - MOST_BYTES // _SWEEPS_PER_FILL
    oldest = time.time() - _KEPT_SECONDS
    for written, size, path in sorted(ours, reverse=True):
        room -= size
        if room < 0 or written < oldest:
            Path(path).unlink(missing_ok=True)
