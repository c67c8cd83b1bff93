"""The maps of a folder. Each file is loaded once, and remembered until it changes."""

import os
import re
import time
import zlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from levdes.core.errors import InputError
from levdes.core.limits import Stopwatch
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.maps.stored_summaries import pack, unpack
from levdes.engine.roll import summary as summary_module
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.file_runtime import FileRuntime
from levdes.engine.runtime.load_map import load
from levdes.engine.syntax.decoding import SIZE_LIMIT
from levdes.engine.syntax.des_file import DesFile
from levdes.engine.syntax.map_starts import map_names
from levdes.engine.syntax.parser import parse, read_file

_REQUIRE = re.compile(rb"""require *\(? *["']([\w/]+\.lua)""")
_SUBVAULT = re.compile(rb"(?:SUBVAULT:|subvault\()(.*)")


_RECHECK_SECONDS = 5


def _stamp(path: Path | str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return "gone"
    return f"{status.st_size} {status.st_mtime_ns}"


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(SIZE_LIMIT)
    except OSError:
        return b""


def _cache_name(kind: str, *parts: object) -> str:
    return f"{kind}-{zlib.crc32(ascii(parts).encode()):08x}"


class Index:
    def __init__(
        self,
        game: Game,
        runtime_for: Callable[[DesFile], FileRuntime],
        stopwatch: Stopwatch,
        paths: tuple[Path, ...] | None,
    ) -> None:
        self._game, self._given = game, paths
        self._runtime_for, self._stopwatch = runtime_for, stopwatch
        self._summaries: dict[Path, list[Summary]] = {}
        self._files: dict[Path, DesFile] = {}
        self._mentions: dict[str, list[Path]] = {}
        self._checked = time.monotonic()
        self._read: int | None = None

    def is_stale(self) -> bool:
        if self._read is None or time.monotonic() < self._checked + _RECHECK_SECONDS:
            return False
        self._checked = time.monotonic()
        return self._stamps() != self._read

    def _stamps(self) -> int:
        return zlib.crc32(ascii([(str(path), _stamp(path)) for path in self.paths]).encode())

    @cached_property
    def paths(self) -> list[Path]:
        return self._game.des_files() if self._given is None else list(self._given)

    @cached_property
    def names(self) -> dict[Path, frozenset[str]]:
        """Each file's map names, found without running anything."""

        def scan() -> list[frozenset[str]]:
            texts = (_bytes_of(path).decode(errors="replace") for path in self.paths)
            return [frozenset(name for name, _ in map_names(text)) for text in texts]

        if not self.paths:
            return {}
        self._read, home = self._stamps(), self._given[0].parent if self._given else self._game.dat
        lists = cached(_cache_name("names", home), f"{home} {self._read}", scan)
        return dict(zip(self.paths, lists, strict=True))

    def file(self, path: Path) -> DesFile:
        if path not in self._files:
            try:
                self._files[path] = read_file(path)
            except InputError:
                self._files[path] = parse("", path)
        return self._files[path]

    def summaries(self, path: Path) -> list[Summary]:
        if path not in self._summaries:
            # levdes's own stamp tells apart installs that share a version number.
            own = _stamp(summary_module.__file__)
            fingerprint = f"{self._game.fingerprint} {path} {_stamp(path)} {own}"
            name = _cache_name("maps", path, self._game.era.name)
            with self._stopwatch.paused():
                stored = cached(name, fingerprint, lambda: pack(self._load(path)))
            self._summaries[path] = unpack(stored, str(path))
        return self._summaries[path]

    def _load(self, path: Path) -> list[Summary]:
        file = self.file(path)
        runtime = self._runtime_for(file)
        return [load(runtime, file, source, quick=True) for source in file.maps]

    def mentioning(self, word: str) -> list[Path]:
        """The files that hold some text, such as a tag; all of them, if the library holds it."""
        if word not in self._mentions:
            dat, needle = self._game.dat, word.encode(errors="replace")
            library = (dat / self._game.era.library).rglob("*.lua") if dat else ()
            anywhere = any(needle in _bytes_of(path) for path in library)
            self._mentions[word] = [p for p in self.paths if anywhere or needle in _bytes_of(p)]
        return self._mentions[word]

    def naming(self, tags: frozenset[str]) -> list[Path]:
        """The files with a line that asks for a subvault by one of these tags."""
        return [path for path, words in self._subvault_words.items() if not tags.isdisjoint(words)]

    @cached_property
    def libraries(self) -> list[str]:
        """The Lua files that the game's maps require."""
        found = (name for path in self.paths for name in _REQUIRE.findall(_bytes_of(path)))
        return list(dict.fromkeys(name.decode("latin-1") for name in found))

    @cached_property
    def _subvault_words(self) -> dict[Path, set[str]]:
        def words(path: Path) -> set[str]:
            lines = b" ".join(_SUBVAULT.findall(_bytes_of(path))).decode("latin-1")
            return set(re.findall(r"[\w-]+", lines))

        return {path: words(path) for path in self.paths}
