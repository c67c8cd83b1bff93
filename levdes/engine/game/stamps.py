"""Tells when files have changed, by their names, sizes and times."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from levdes.core.digests import digest_of
from levdes.engine.game.model.folder import Folder

RECHECK_SECONDS = 1.0
"""A look at all of a checkout's files takes some milliseconds, too long for every key press."""
_READ = (".cc", ".h", ".txt", ".yaml", "pp", ".lua", ".py", "release_ver")
_OF_A_CHECKOUT = (".", "util", "util/mon-gen", "rltiles", "dat/mons", "dat/species", "dat/jobs")
_OF_ANY_GAME = ("docs", "dat/descript", "dat/clua")
_is_looking = ContextVar("is_looking", default=True)


@contextmanager
def without_looking() -> Iterator[None]:
    """For work that must be quick. Only the changes that were seen before it count."""
    token = _is_looking.set(False)
    try:
        yield
    finally:
        _is_looking.reset(token)


class Watched:
    """A stamp as it was at first, and whether it still is."""

    def __init__(self, take: Callable[[], str]) -> None:
        self._take, self.stamp = take, take()
        self._taken_at, self._changed = time.monotonic(), False

    def has_changed(self) -> bool:
        is_due = time.monotonic() >= self._taken_at + RECHECK_SECONDS
        if is_due and not self._changed and _is_looking.get():
            self._taken_at, self._changed = time.monotonic(), self._take() != self.stamp
        return self._changed


def source_stamp(folder: Folder) -> str:
    """Of a game's source, Lua library and descriptions: all that is read but its maps."""
    library = (Path(parent) for parent, _, _ in os.walk(folder.dat / folder.library))
    others = (*_OF_ANY_GAME, *(_OF_A_CHECKOUT if folder.source else ()))
    return stamp_of_folders([*library, *map(folder.locate, others)])


def stamp_of_folders(folders: Iterable[Path]) -> str:
    """Of the code and data that lie straight in them."""
    paths = []
    for folder in folders:
        with suppress(OSError):
            names = sorted(name for name in os.listdir(folder) if name.endswith(_READ))
            paths += [f"{folder}/{name}" for name in names if not name.startswith(".")]
    return stamp_of_files(paths)


def stamp_of_files(paths: Iterable[Path | str]) -> str:
    return digest_of([f"{path} {stamp_of(path)}" for path in paths])


def stamp_of(path: Path | str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return "gone"
    return f"{status.st_size} {status.st_mtime_ns}"
