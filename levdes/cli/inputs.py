"""The files that a command line names."""

import glob
import os
import sys
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

from levdes.core.errors import InputError
from levdes.core.locations import STDIN, files_under, is_vault_name
from levdes.engine.syntax.decoding import SIZE_LIMIT, Source, decode, read_source
from levdes.service.document import Document

_DESCRIPTORS = ("/dev/stdin", "/dev/fd/", "/proc/self/")
"""In a worker these mean its own pipes, whatever they mean here."""


def read_document(path: Path | str, game: str | None, era: str | None) -> Document:
    """Workers get the text, not the path alone: a pipe is read once, and a file may change."""
    name = STDIN if str(path) == "-" else str(path)
    source = _read_stdin() if str(path) == "-" else read_source(path)
    saved_as = source.encoding, bool(source.bom)
    return Document(source.text, Path(name), game, era, *saved_as, written_path=name)


def _read_stdin() -> Source:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("'-' is standard input, but nothing is piped in")
    return decode(sys.stdin.buffer.read(SIZE_LIMIT + 1), STDIN)


def expand(paths: Iterable[Path], wanted: Callable[[str], bool] = is_vault_name) -> list[Path]:
    """Each file once, with the files under a folder in its place."""
    files: dict[str, Path] = {}
    for path in chain.from_iterable(map(_matches, paths)):
        found = sorted(files_under(path, wanted)) if os.path.isdir(path) else [path]
        if not found:
            raise InputError(
                f"{path} holds no .des files; start one with: levdes {path / 'my.des'}"
            )
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _matches(path: Path) -> list[Path]:
    """Windows' shells leave `*.des` to the program."""
    matches = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))
    return list(map(Path, matches)) or [path]


def refuse_stream(path: Path | str, user: str) -> None:
    """For a command that must read a file more than once."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    if is_special or str(path) == "-" or os.path.abspath(path).startswith(_DESCRIPTORS):
        raise InputError(f"{path} is a pipe or a device, and {user} needs a file")
