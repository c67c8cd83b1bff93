"""The maps of a folder. Each is loaded once, and remembered until it or its prelude changes."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from levdes.core.digests import digest_of, levdes_digest
from levdes.core.errors import InputError
from levdes.core.limits import Stopwatch
from levdes.core.overlay import FileOverlay
from levdes.engine.game.cache import cached, recall, remember
from levdes.engine.game.claims import claim
from levdes.engine.game.game import Game
from levdes.engine.game.stamps import Watched, stamp_of, stamp_of_files
from levdes.engine.maps.stored_summaries import Stored, pack, unpack
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.summariser import RuntimeFor, Summariser
from levdes.engine.syntax.decoding import SIZE_LIMIT, Source, decode
from levdes.engine.syntax.des_file import DesFile
from levdes.engine.syntax.parser import parse_source
from levdes.engine.syntax.scanning import names_in, required_by, subvault_words
from levdes.engine.syntax.text_digests import digests_of

_WAIT_SECONDS = 0.01
"""Between looks at a file that another process is loading."""


def _bytes_of(path: Path, overlay: FileOverlay) -> bytes:
    try:
        return overlay.read(path, SIZE_LIMIT)
    except OSError:
        return b""


def _cache_name(kind: str, *parts: object) -> str:
    return f"{kind}-{digest_of(parts)}"


class _Entry(NamedTuple):
    """What the cache has of one file."""

    stamp: str
    digests: list[str]
    """Of each map's text with the prelude's."""
    summaries: Stored


class Index:
    def __init__(
        self,
        game: Game,
        runtime_for: RuntimeFor,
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
        self._watched: Watched | None = None

    def is_stale(self) -> bool:
        """Whether a file has come, gone or changed since they were listed."""
        return bool(self._watched and self._watched.has_changed())

    def fingerprint(self) -> str:
        """Changes with all that the maps, as they were listed, are rolled from."""
        files = self._watched.stamp if self.paths and self._watched else ""
        return f"{self._game.fingerprint} {files} {self._overlay.digest} {levdes_digest()}"

    @cached_property
    def paths(self) -> list[Path]:
        if self._given is not None or not (dat := self._game.dat):
            return list(self._given or ())
        return self._overlay.listed(self._on_disk, lambda path: path.is_relative_to(dat))

    @cached_property
    def _on_disk(self) -> list[Path]:
        self._watched = Watched(lambda: stamp_of_files(self._list()))
        return self._list()

    def _list(self) -> list[Path]:
        return self._game.des_files() if self._given is None else list(self._given)

    def _bytes(self, path: Path) -> bytes:
        return _bytes_of(path, self._overlay)

    @cached_property
    def names(self) -> dict[Path, frozenset[str]]:
        """Each file's map names, found without running anything."""

        def scan() -> list[frozenset[str]]:
            return [names_in(_bytes_of(path, FileOverlay())) for path in self._on_disk]

        if not self.paths:
            return {}
        home = self._given[0].parent if self._given else self._game.dat
        lists = cached(_cache_name("names", home), f"{home} {stamp_of_files(self._on_disk)}", scan)
        found = dict(zip(self._on_disk, lists, strict=True))
        overlaid = self._overlay.files
        return {p: names_in(self._bytes(p)) if p in overlaid else found[p] for p in self.paths}

    def file(self, path: Path) -> DesFile:
        if path not in self._files:
            self._files[path] = self.parse(path)
        return self._files[path]

    def parse(self, path: Path) -> DesFile:
        """As `file`, for going through many: nothing is kept."""
        return parse_source(self._source(path), path, once=True)

    def _source(self, path: Path) -> Source:
        try:
            return decode(self._overlay.read(path, SIZE_LIMIT + 1))
        except (InputError, OSError):
            return Source("")

    def summaries(self, path: Path) -> list[Summary]:
        if self._base and path not in self._overlay.files:
            return self._base.summaries(path)
        if path not in self._summaries:
            self.load([path])
        return self._summaries[path]

    def summarise(self, path: Path) -> list[Summary]:
        """As `summaries`, for going through many files: nothing is kept."""
        while not (stored := self._stored(path)):
            time.sleep(_WAIT_SECONDS)
        return unpack(stored, str(path))

    def load(
        self, paths: Iterable[Path], on_progress: Callable[[float], object] | None = None
    ) -> None:
        """Gets the summaries of some files ready. `on_progress` hears the share that is done.

        Processes that do this at once share the work: each passes over the files that another
        has claimed, and takes those from the cache in the end.
        """
        paths = list(paths)
        if self._base:
            self._base.load(path for path in paths if path not in self._overlay.files)
            paths = [path for path in paths if path in self._overlay.files]
        while wanted := [path for path in paths if path not in self._summaries]:
            for path in wanted:
                if stored := self._stored(path):
                    self._summaries[path] = unpack(stored, str(path))
                    if on_progress:
                        on_progress(len(self._summaries) / len(self.paths))
            if self._summaries.keys().isdisjoint(wanted):
                time.sleep(_WAIT_SECONDS)

    def take_stored(self) -> Iterator[bool]:
        """Gets one file after another from the cache, and tells of each whether it was there."""
        for path in self.paths:
            if path not in self._summaries:
                if stored := self._current(path):
                    self._summaries[path] = unpack(stored, str(path))
                yield bool(stored)

    def unstored(self) -> Iterator[Path]:
        """The files that the cache has no summaries of."""
        unknown = (path for path in self.paths if path not in self._summaries)
        return (path for path in unknown if not self._current(path))

    def store_unclaimed(self) -> None:
        """Fills the cache for other processes, and keeps nothing."""
        for path in self.unstored():
            self._stored(path)

    def _stored(self, path: Path) -> Stored | None:
        """None while another process is loading the file."""
        if stored := self._current(path):
            return stored
        key = self._key(path)
        with claim(key[0]) as is_ours, self._stopwatch.paused():
            # The other process may have finished just now.
            if is_ours and not (stored := self._current(path)):
                entry = self._renewed(path)
                remember(*key, list(entry))
                stored = entry.summaries
        return stored

    def _current(self, path: Path) -> Stored | None:
        entry = self._recall(path)
        return entry.summaries if entry and entry.stamp == self._stamp(path) else None

    def _renewed(self, path: Path) -> _Entry:
        """Only the maps that an edit has touched are loaded again."""
        stamp, source = self._stamp(path), self._source(path)
        file = parse_source(source, path, once=True)
        texts = digests_of(file, source.encoding)
        prelude = texts.of_prelude()
        digests = [digest_of(prelude, each.digest) for each in texts.maps]
        maps = list(zip(digests, file.maps, strict=True))
        known: dict[str, Summary] = {}
        if before := self._recall(path):
            known.update(zip(before.digests, unpack(before.summaries, file.path), strict=True))
        if new := {digest: each for digest, each in maps if digest not in known}:
            loaded = self._summariser.summaries(replace(file, maps=tuple(new.values())))
            known.update(zip(new, loaded, strict=True))
        summaries = [replace(known[digest], line=each.line) for digest, each in maps]
        return _Entry(stamp, digests, pack(summaries))

    def _recall(self, path: Path) -> _Entry | None:
        stored = recall(*self._key(path))
        return _Entry._make(stored) if stored else None

    def _stamp(self, path: Path) -> str:
        return self._overlay.stamp(path) or stamp_of(path)

    def _key(self, path: Path) -> tuple[str, str]:
        """The name and fingerprint of a file's entry in the cache."""
        game = self._game
        # An old version has an entry of its own, so that it does not push out today's.
        is_old = path in self._overlay.files or game.library
        version = f"{self._stamp(path)} {game.library.digest}" if is_old else ""
        name = _cache_name("maps", path, game.era.name, version)
        return name, f"{game.fingerprint} {path} {levdes_digest()}"

    @cached_property
    def _summariser(self) -> Summariser:
        return Summariser(self._runtime_for)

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
        return required_by(map(self._bytes, self.paths))

    @cached_property
    def _subvault_words(self) -> dict[Path, set[str]]:
        return {path: subvault_words(self._bytes(path)) for path in self.paths}
