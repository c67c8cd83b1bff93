"""Writes a file so that a failure leaves the old one whole."""

import errno
import os
import secrets
import shutil
import stat
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path


def write_file(path: Path, data: bytes) -> None:
    """Keeps the file's permissions, owner, and links of both kinds. Raises OSError."""
    target = Path(os.path.realpath(path))
    try:
        old = target.stat()
    except FileNotFoundError:
        _swap_in(target, data, None)
        return
    if not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    if is_read_only(target):
        raise OSError(errno.EACCES, "The file is read-only")
    if old.st_nlink > 1:
        _overwrite(target, data)
        return
    try:
        _swap_in(target, data, old)
    except PermissionError:  # the folder is read-only, or the file is someone else's
        _overwrite(target, data)


def is_read_only(path: Path) -> bool:
    """A rename would get round this, and so would root."""
    try:
        return not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK)
    except OSError:
        return False


def _swap_in(target: Path, data: bytes, old: os.stat_result | None) -> None:
    # Not named *.des, which a game started just now would load.
    spare = target.with_name(f".levdes-{secrets.token_hex(4)}.tmp")
    try:
        with FileIO(spare, "x") as file:
            if old:
                _copy_access(target, old, spare)
            _write_at(file, 0, data)
        os.replace(spare, target)
    finally:
        with suppress(OSError):
            spare.unlink()


def _copy_access(target: Path, old: os.stat_result, spare: Path) -> None:
    new = spare.stat()
    if sys.platform != "win32" and (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        os.chown(spare, old.st_uid, old.st_gid)
    shutil.copystat(target, spare)  # access lists too
    os.utime(spare)


def _overwrite(target: Path, data: bytes) -> None:
    """Where a rename would cut a link. It grows the file first: that is when a disk runs out."""
    with FileIO(target, "r+") as file:
        old = file.readall()
        try:
            _write_at(file, len(old), data[len(old) :])
            _write_at(file, 0, data)
        except OSError:
            file.truncate(len(old))
            _write_at(file, 0, old)
            raise
        file.truncate(len(data))


def _write_at(file: FileIO, offset: int, data: bytes) -> None:
    file.seek(offset)
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]
    os.fsync(file.fileno())
