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
from levdes.core.overlay import FileOverlay
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.maps.stored_summaries import pack, unpack
from levdes.engine.roll import summary as summary_module
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.file_runtime import FileRuntime
from levdes.engine.runtime.load_map import load
from levdes.engine.syntax.decoding import SIZE_LIMIT, decode
from levdes.engine.syntax.des_file import DesFile
from levdes.engine.syntax.map_starts import map_names
from levdes.engine.syntax.parser import parse, parse_source

_REQUIRE = re.compile(rb"""require *\(? *["']([\w/]+\.lua)""")
_SUBVAULT = re.compile(rb"(?:SUBVAULT:|subvault\()(.*)")


_RECHECK_SECONDS = 5


def _stamp(path: Path | str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return "gone"
    return f"{status.st_size} {status.st_mtime_ns}"


def _bytes_of(path: Path, overlay: FileOverlay) -> bytes:
    try:
        return overlay.read(path, SIZE_LIMIT)
    except OSError:
        return b""


def _names_in(data: bytes) -> frozenset[str]:
    return frozenset(name for name, _ in map_names(data.decode(errors="replace")))


def _cache_name(kind: str, *parts: object) -> str:
    return f"{kind}-{zlib.crc32(ascii(parts).encode()):08x}"


class Index:
    def __init__(
        self,
        game: Game,
        runtime_for: Callable[[DesFile], FileRuntime],
        stopwatch: Stopwatch,
        paths: tuple[Path, ...] | None,
        overlay: FileOverlay | None = None,
        base: "Index | None" = None,
    ) -> None:
        """`base` is the index without the overlay. It has loaded the files that are the same."""
        self._base = base
        self._game, self._given, self._overlay = game, paths, overlay or FileOverlay()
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
        return zlib.crc32(ascii([(str(path), _stamp(path)) for path in self._on_disk]).encode())

    @cached_property
    def paths(self) -> list[Path]:
        if self._given is not None or not (dat := self._game.dat):
            return list(self._given or ())
        return self._overlay.listed(self._on_disk, lambda path: path.is_relative_to(dat))

    @cached_property
    def _on_disk(self) -> list[Path]:
        return self._game.des_files() if self._given is None else list(self._given)

    def _bytes(self, path: Path) -> bytes:
        return _bytes_of(path, self._overlay)

    @cached_property
    def names(self) -> dict[Path, frozenset[str]]:
        """Each file's map names, found without running anything."""

        def scan() -> list[frozenset[str]]:
            return [_names_in(_bytes_of(path, FileOverlay())) for path in self._on_disk]

        if not self.paths:
            return {}
        self._read, home = self._stamps(), self._given[0].parent if self._given else self._game.dat
        lists = cached(_cache_name("names", home), f"{home} {self._read}", scan)
        found = dict(zip(self._on_disk, lists, strict=True))
        overlaid = self._overlay.files
        return {p: _names_in(self._bytes(p)) if p in overlaid else found[p] for p in self.paths}

    def file(self, path: Path) -> DesFile:
        if path not in self._files:
            try:
                self._files[path] = parse_source(
                    decode(self._overlay.read(path, SIZE_LIMIT + 1)), path
                )
            except (InputError, OSError):
                self._files[path] = parse("", path)
        return self._files[path]

    def summaries(self, path: Path) -> list[Summary]:
        if self._base and path not in self._overlay.files:
            return self._base.summaries(path)
        if path not in self._summaries:
            # levdes's own stamp tells apart installs that share a version number.
            own = _stamp(summary_module.__file__)
            overlaid = self._overlay.stamp(path)
            stamp = f"{overlaid or _stamp(path)} {self._game.library.digest}"
            fingerprint = f"{self._game.fingerprint} {path} {stamp} {own}"
            # An old version has an entry of its own, so that it does not push out today's.
            version = stamp if overlaid or self._game.library else ""
            name = _cache_name("maps", path, self._game.era.name, version)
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
            anywhere = any(needle in self._bytes(path) for path in library)
            self._mentions[word] = [p for p in self.paths if anywhere or needle in self._bytes(p)]
        return self._mentions[word]

    def naming(self, tags: frozenset[str]) -> list[Path]:
        """The files with a line that asks for a subvault by one of these tags."""
        return [path for path, words in self._subvault_words.items() if not tags.isdisjoint(words)]

    @cached_property
    def libraries(self) -> list[str]:
        """The Lua files that the game's maps require."""
        found = (name for path in self.paths for name in _REQUIRE.findall(self._bytes(path)))
        return list(dict.fromkeys(name.decode("latin-1") for name in found))

    @cached_property
    def _subvault_words(self) -> dict[Path, set[str]]:
        def words(path: Path) -> set[str]:
            lines = b" ".join(_SUBVAULT.findall(self._bytes(path))).decode("latin-1")
            return set(re.findall(r"[\w-]+", lines))

        return {path: words(path) for path in self.paths}
