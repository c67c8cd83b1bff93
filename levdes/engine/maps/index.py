"""The maps of a folder. Each file is loaded once, and remembered until it changes."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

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
from levdes.engine.syntax.decoding import SIZE_LIMIT, decode
from levdes.engine.syntax.des_file import DesFile
from levdes.engine.syntax.parser import parse, parse_source
from levdes.engine.syntax.scanning import names_in, required_by, subvault_words

_WAIT_SECONDS = 0.01
"""Between looks at a file that another process is loading."""


def _bytes_of(path: Path, overlay: FileOverlay) -> bytes:
    try:
        return overlay.read(path, SIZE_LIMIT)
    except OSError:
        return b""


def _cache_name(kind: str, *parts: object) -> str:
    return f"{kind}-{digest_of(parts)}"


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
            self._files[path] = self._parse(path)
        return self._files[path]

    def _parse(self, path: Path) -> DesFile:
        try:
            return parse_source(decode(self._overlay.read(path, SIZE_LIMIT + 1)), path, once=True)
        except (InputError, OSError):
            return parse("", path)

    def summaries(self, path: Path) -> list[Summary]:
        if self._base and path not in self._overlay.files:
            return self._base.summaries(path)
        if path not in self._summaries:
            self.load([path])
        return self._summaries[path]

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

    def unstored(self) -> Iterator[Path]:
        """The files that the cache has no summaries of."""
        unknown = (path for path in self.paths if path not in self._summaries)
        return (path for path in unknown if recall(*self._entry(path)) is None)

    def store_unclaimed(self) -> None:
        """Fills the cache for other processes, and keeps nothing."""
        for path in self.unstored():
            self._stored(path)

    def _stored(self, path: Path) -> Stored | None:
        """None while another process is loading the file."""
        name, fingerprint = self._entry(path)
        stored: Stored | None = recall(name, fingerprint)
        if not stored:
            with claim(name) as is_ours, self._stopwatch.paused():
                # The other process may have finished just now.
                if is_ours and not (stored := recall(name, fingerprint)):
                    stored = pack(self._summariser.summaries(self._parse(path)))
                    remember(name, fingerprint, stored)
        return stored

    def _entry(self, path: Path) -> tuple[str, str]:
        """The name and fingerprint of a file's summaries in the cache."""
        overlaid = self._overlay.stamp(path)
        stamp = f"{overlaid or stamp_of(path)} {self._game.library.digest}"
        # An old version has an entry of its own, so that it does not push out today's.
        version = stamp if overlaid or self._game.library else ""
        name = _cache_name("maps", path, self._game.era.name, version)
        return name, f"{self._game.fingerprint} {path} {stamp} {levdes_digest()}"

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
