"""Where the text being edited belongs, and what was last seen there."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from levdes.engine.syntax.source import Source
from levdes.errors import InputError
from levdes.storage.text_file import TextFile
from levdes.storage.writing import write_file

Stamp = tuple[int, ...] | None


class Buffer:
    def __init__(self, path: Path | None, new_text: Callable[[], str]) -> None:
        self.open(path, new_text)

    def open(self, path: Path | None, new_text: Callable[[], str]) -> None:
        """Reads the file, or starts from `new_text` where there is none. Raises InputError."""
        stamp = _stamp_of(path)
        self.saved = TextFile.read(path) if path and stamp else TextFile(Source(new_text()))
        self.path = path
        self._stamp = self._last_look = stamp
        self.missing = False
        """The file was there, and now is gone or unreadable: the editor has the only copy."""

    @property
    def name(self) -> str:
        return self.path.name if self.path else "The text"

    @property
    def digest(self) -> str:
        return sha256(self.saved.text.encode(errors="replace")).hexdigest()

    def differs_from(self, text: str) -> bool:
        return self.missing or text != self.saved.text

    def save(self, text: str, path: Path, *, utf8: bool = False) -> None:
        """From now on the text belongs at `path`. Raises OSError or UnicodeEncodeError."""
        edited = self.saved.edited(text)
        if utf8:
            edited = edited.plain()
        write_file(path, edited.data)
        self.path, self.saved, self.missing = path, edited, False
        self._stamp = self._last_look = _stamp_of(path)

    def would_overwrite(self, path: Path) -> bool:
        """Whether saving there would destroy text that the editor has not seen."""
        if not os.path.isfile(path):
            return False
        if not self.path or os.path.realpath(path) != os.path.realpath(self.path):
            return True
        try:
            return TextFile.read(path).text != self.saved.text
        except InputError:
            return True

    def poll(self) -> TextFile | None:
        """The file, once for each time that it changes on disk.

        A change counts when two polls in a row agree, since other editors save in several steps.
        """
        stamp = _stamp_of(self.path)
        settled, self._last_look = stamp == self._last_look, stamp
        if not self.path or not settled or stamp == self._stamp:
            return None
        self._stamp = stamp
        try:
            found = TextFile.read(self.path)
        except InputError:
            self.missing = True
            return None
        self.missing = False
        if found.text != self.saved.text:
            return found
        self.saved = found  # its line ends or encoding may be new
        return None


def _stamp_of(path: Path | None) -> Stamp:
    """None where there is no file. One that cannot be looked at is still there."""
    try:
        status = path.stat() if path else None
    except FileNotFoundError:
        return None
    except OSError as error:
        return (error.errno or 0,)
    return status and (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
