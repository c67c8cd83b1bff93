"""The index of what maps hold. It reads what is on disk, and makes what is missing."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from levdes.core.limits import Stopwatch
from levdes.core.topics import note
from levdes.engine.contents.outlines import FileOutline, IndexBatch, MapKeys, MapOutline, digest_of
from levdes.engine.contents.profiles import PlaceProfile, Profile
from levdes.engine.game.cache import recall, remember
from levdes.engine.game.game import Game

Progress = Callable[[str, int, int], None]
"""Is told what is being counted, how many are done, and how many there are."""
IndexJob = Callable[[Stopwatch, IndexBatch], Any]
Runner = Callable[[IndexJob, list[IndexBatch]], Iterable[tuple[IndexBatch, Any]]]
"""Does a job for each batch. For one that had to be stopped, it gives the reason as a string."""

_BATCH_SIZE = 25
_FORMAT = 1


def _in_this_process(job: IndexJob, batches: list[IndexBatch]) -> Iterator[tuple[IndexBatch, Any]]:
    stopwatch = Stopwatch()
    return ((batch, job(stopwatch, batch)) for batch in batches)


def _quietly(unit: str, done: int, total: int) -> None:
    pass


class ContentsIndex:
    """Of a game's files and some `others`."""

    def __init__(
        self,
        game: Game,
        others: Sequence[Path] = (),
        runner: Runner = _in_this_process,
        progress: Progress = _quietly,
    ) -> None:
        note("everything")
        self._game, self._runner, self._progress = game, runner, progress
        paths = map(os.path.realpath, [*game.des_files(), *others])
        self._stamps = {path: _stamp(path) for path in paths}
        self._state = digest_of(self._stamps)
        self._stored: dict[str, dict[str, Any]] = {}
        self.unreadable: dict[str, str] = {}
        """Why each file that could not be loaded could not."""

    @cached_property
    def files(self) -> dict[str, FileOutline]:
        batches = [self._batch(path) for path in self._stamps]
        found = {batch: recall(*self._outline_entry(batch.file)) for batch in batches}
        stale = [batch for batch, outline in found.items() if outline is None]
        for done, (batch, result) in enumerate(self._run(stale), 1):
            if isinstance(result, str):
                self.unreadable[batch.file], result = result, ("", [], [])
            else:
                remember(*self._outline_entry(batch.file), result)
            found[batch] = result
            self._progress("files", done, len(stale))
        return {
            batch.file: FileOutline(prelude, defines, [MapOutline(*row) for row in maps])
            for batch, (prelude, defines, maps) in found.items()
        }

    @cached_property
    def maps(self) -> list[MapOutline]:
        return [outline for file in self.files.values() for outline in file.maps]

    @cached_property
    def keys(self) -> MapKeys:
        return MapKeys(self.files.values(), self._game)

    def profiles(self, wanted: Sequence[MapOutline]) -> list[Profile]:
        """Rolls only those whose keys have changed, and keeps each batch as it ends."""
        keys = {(outline.file, outline.name): self.keys.of(outline) for outline in wanted}
        missing: dict[str, list[str]] = {}
        for (file, name), key in keys.items():
            if not self._is_fresh(self._of_file(file).get(name), key):
                missing.setdefault(file, []).append(name)
        batches = [
            self._batch(file, names[first : first + _BATCH_SIZE])
            for file, names in missing.items()
            for first in range(0, len(names), _BATCH_SIZE)
        ]
        done, total = 0, sum(map(len, missing.values()))
        for batch, made in self._profiled(batches):
            self._keep(batch, [keys[batch.file, name] for name in batch.names], made)
            done += len(made)
            self._progress("maps", done, total)
        return [[PlaceProfile(*row) for row in self._of_file(o.file)[o.name][2]] for o in wanted]

    def _profiled(self, batches: list[IndexBatch]) -> Iterator[tuple[IndexBatch, list[Any]]]:
        """A map that stops its worker has an empty profile, and costs the others nothing."""
        singles = []
        for batch, result in self._run(batches):
            if isinstance(result, str) and len(batch.names) > 1:
                singles += [batch._replace(names=(name,)) for name in batch.names]
            else:
                yield batch, [[]] if isinstance(result, str) else result
        if singles:
            yield from self._profiled(singles)

    def _is_fresh(self, entry: Any, key: str) -> bool:
        """A map that failed may have lacked only a name, which keys leave out."""
        if not entry or entry[0] != key:
            return False
        rolled = entry[2] and all(PlaceProfile(*row).rolls for row in entry[2])
        return bool(rolled or entry[1] == self._game.fingerprint)

    def _keep(self, batch: IndexBatch, keys: list[str], made: list[Any]) -> None:
        entries = zip(batch.names, keys, made, strict=True)
        fresh = {name: [key, self._game.fingerprint, rows] for name, key, rows in entries}
        place = self._profiles_entry(batch.file)
        # Another process may have added maps of this file meanwhile.
        known = (recall(*place) or {}) | self._of_file(batch.file) | fresh
        names = {outline.name for outline in self.files[batch.file].maps}
        self._stored[batch.file] = {name: known[name] for name in names & known.keys()}
        remember(*place, self._stored[batch.file])

    def _of_file(self, file: str) -> dict[str, Any]:
        if file not in self._stored:
            self._stored[file] = recall(*self._profiles_entry(file)) or {}
        return self._stored[file]

    def _run(self, batches: list[IndexBatch]) -> Iterable[tuple[IndexBatch, Any]]:
        if not batches:
            return ()
        from levdes.engine.contents import indexing  # a search that is up to date needs no Lua

        job = indexing.profile_maps if batches[0].names else indexing.outline_file
        return self._runner(job, batches)

    def _batch(self, file: str, names: Sequence[str] = ()) -> IndexBatch:
        game = self._game
        return IndexBatch(str(game.dat or "none"), game.era.name, self._state, file, tuple(names))

    def _outline_entry(self, file: str) -> tuple[str, str]:
        fingerprint = f"{_FORMAT} {self._game.fingerprint} {self._stamps[file]}"
        return self._entry_name("outline", file), fingerprint

    def _profiles_entry(self, file: str) -> tuple[str, str]:
        return self._entry_name("profiles", file), str(_FORMAT)

    def _entry_name(self, kind: str, file: str) -> str:
        return f"{kind}-{digest_of(str(self._game.dat), self._game.era.name, file)}"


def _stamp(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return "gone"
    return f"{status.st_size} {status.st_mtime_ns}"
