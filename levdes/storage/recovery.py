"""Unsaved text, kept where the next start will find it.

Each running editor has a folder of its own, and holds a lock in it. The system drops the lock
however the process ends, so a draft that can be locked has been left behind.
"""

import json
import os
import secrets
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from io import FileIO
from pathlib import Path

from levdes.core.errors import InputError
from levdes.core.locations import state_dir
from levdes.storage.text_file import TextFile

VERSION = 1
_LAST_TIME = 2**34
_FIELDS: dict[str, set[type]] = {
    "path": {str, type(None)},
    "text": {str},
    "base": {str},
    "line": {int},
    "time": {float},
}


@dataclass(frozen=True, slots=True)
class RecoveryCopy:
    path: str | None
    """With links resolved. None for text that has never had a file."""
    text: str
    base: str
    """A digest of the saved text that this one grew from."""
    line: int
    time: float


class RecoveryFolder:
    """One editor's folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _root() / f"{os.getpid()}-{secrets.token_hex(4)}"
        self._draft = self.folder / "draft.json"
        self._lock: FileIO | None = None

    def write(self, draft: RecoveryCopy) -> None:
        """Raises OSError, and leaves the last draft as it was."""
        self._make()
        spare = self.folder / "draft.tmp"
        spare.write_text(json.dumps({"version": VERSION, **asdict(draft)}), encoding="ascii")
        os.replace(spare, self._draft)

    def read(self) -> RecoveryCopy | None:
        """None for a damaged draft, or one of a later version. Those are left alone."""
        try:
            values = json.loads(self._draft.read_bytes())
            fits = all(type(values[key]) in kinds for key, kinds in _FIELDS.items())
            if values["version"] != VERSION or not fits or not 0 <= values["time"] < _LAST_TIME:
                return None
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return None
        draft = RecoveryCopy(**{key: values[key] for key in _FIELDS})
        with suppress(InputError, OSError):
            lent = self._lent_copy(draft.path)
            if (saved := lent.stat().st_mtime) >= draft.time:
                return replace(draft, text=TextFile.read(lent).text, time=saved)
        return draft

    def place_for_copy(self, path: Path | None) -> Path:
        """Where to put a copy for another editor, so that what it saves is recovered too."""
        self._make()
        copy = self._lent_copy(real_name(path))
        copy.parent.mkdir(exist_ok=True)
        return copy

    def claim(self) -> bool:
        """Takes the lock, unless a running editor has it."""
        if self._lock is None:
            with suppress(OSError):
                self._lock = _locked(self.folder / "lock")
        return self._lock is not None

    def release(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None

    def discard(self) -> None:
        """What another editor left here when it was killed, such as a swap file, stays."""
        with suppress(OSError):
            self._draft.unlink()  # while it is still locked
        self.release()
        with suppress(OSError):
            (self.folder / "lock").unlink()
            self.folder.rmdir()

    def _make(self) -> None:
        if not self.folder.is_dir():
            self.release()
            self.folder.mkdir(mode=0o700, parents=True)
        self.claim()

    def _lent_copy(self, path: str | None) -> Path:
        return self.folder / "lent" / Path(path or "untitled.des").name


def real_name(path: Path | None) -> str | None:
    return os.path.realpath(path) if path else None


def left_behind() -> list[tuple[RecoveryFolder, RecoveryCopy]]:
    """The drafts of editors that are no longer running, newest first."""
    found = []
    with suppress(OSError):
        for draft_file in _root().glob("*/draft.json"):
            recovery = RecoveryFolder(draft_file.parent)
            if recovery.claim() and (draft := recovery.read()):
                found.append((recovery, draft))
            recovery.release()
    return sorted(found, key=lambda pair: -pair[1].time)


def _root() -> Path:
    return state_dir() / "recovery"


def _locked(path: Path) -> FileIO:
    file = FileIO(path, "a")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        file.close()
        raise
    return file
