"""Where the text being edited belongs, and what was last seen there."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Literal

from levdes.core.errors import InputError
from levdes.engine.syntax.decoding import Source
from levdes.storage.text_file import TextFile
from levdes.storage.writing import is_read_only, write_file

Stamp = tuple[int, ...] | None
State = Literal["", "new", "read-only", "changed on disk", "gone"]
"""How the file stands. One that is gone may be only unreadable: the editor has the one copy."""


class OpenFile:
    def __init__(self, path: Path | None, new_text: Callable[[], str]) -> None:
        self.open(path, new_text)

    def open(self, path: Path | None, new_text: Callable[[], str]) -> None:
        """Reads the file, or starts from `new_text` where there is none. Raises InputError."""
        # The current folder can be deleted and made again, as git does between branches.
        path = path and path.absolute()
        stamp = stamp_of(path)
        self.saved = TextFile.read(path) if path and stamp else TextFile(Source(new_text()))
        self.path = path
        self._stamp = self._last_look = stamp
        self.state: State = self._access() if stamp else "new"

    @property
    def name(self) -> str:
        return self.path.name if self.path else "The text"

    @property
    def digest(self) -> str:
        return sha256(self.saved.text.encode(errors="replace")).hexdigest()

    def differs_from(self, text: str) -> bool:
        return self.state == "gone" or text != self.saved.text

    def as_saved(self, text: str, *, utf8: bool = False) -> TextFile:
        edited = self.saved.edited(text)
        return edited.plain() if utf8 else edited

    def save(self, text: str, path: Path, *, utf8: bool = False) -> None:
        """From now on the text belongs at `path`. Raises OSError or UnicodeEncodeError."""
        edited = self.as_saved(text, utf8=utf8)
        path = path.absolute()
        write_file(path, edited.data)
        self.path, self.saved, self.state = path, edited, ""
        self._stamp = self._last_look = stamp_of(path)

    def adopt(self, found: TextFile) -> None:
        """The editor has seen this text of the file's, so saving may replace it."""
        self.saved, self.state = found, self._access()

    def belongs_at(self, path: Path) -> bool:
        try:
            return self.path is not None and os.path.samefile(path, self.path)
        except OSError:
            return False

    def poll(self) -> TextFile | None:
        """The file, once for each time that it changes on disk.

        A change counts when two polls in a row agree, since other editors save in several steps.
        """
        stamp = stamp_of(self.path)
        settled, self._last_look = stamp == self._last_look, stamp
        if not self.path or not settled or stamp == self._stamp:
            return None
        self._stamp = stamp
        try:
            found = TextFile.read(self.path)
        except InputError:
            self.state = "gone"
            return None
        if found.text != self.saved.text:
            self.state = "changed on disk"
            return found
        self.adopt(found)  # its line ends or encoding may be new
        return None

    def _access(self) -> State:
        return "read-only" if self.path and is_read_only(self.path) else ""


def stamp_of(path: Path | None) -> Stamp:
    """None where there is no file. One that cannot be looked at is still there."""
    try:
        status = path.stat() if path else None
    except FileNotFoundError:
        return None
    except OSError as error:
        return (error.errno or 0,)
    if status is None:
        return None
    # On Windows, a change of mode leaves st_ctime alone.
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino, status.st_mode
