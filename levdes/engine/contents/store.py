"""The index of what maps hold. It reads what is kept on disk, and makes what is missing."""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from levdes.core.errors import InputError
from levdes.core.topics import Topic, note
from levdes.engine.contents.outlines import MapOutline
from levdes.engine.contents.profiles import PlaceProfile, Profile
from levdes.engine.dependencies.batches import Batch, Runner
from levdes.engine.dependencies.file_set import FileSet
from levdes.engine.dependencies.game_inputs import GameInputs
from levdes.engine.dependencies.inputs import FileInputs
from levdes.engine.dependencies.kept_results import KeptResults
from levdes.engine.dependencies.own_file import OwnFile
from levdes.engine.game.game import Game
from levdes.engine.syntax.decoding import Source, decode

Progress = Callable[[str, int, int], None]
"""Is told what is being counted, how many are done, and how many there are.

It may raise an exception to stop the work. All that is done by then is kept.
"""

_BATCH_SIZE = 10
_SAVE_SECONDS = 3
"""A file's profiles are written all together, so a long file is not saved after each batch."""


def _quietly(unit: str, done: int, total: int) -> None:
    pass


class ContentsIndex:
    """Of a game's files and some `others`."""

    def __init__(
        self,
        game: Game,
        runner: Runner,
        others: Sequence[Path] = (),
        progress: Progress = _quietly,
    ) -> None:
        note("everything")
        self._shared, self._progress = GameInputs(game, runner), progress
        self._inputs: dict[str, FileInputs] = {}
        for files in self._shared.vaults, FileSet(others):
            for path, digest in files.digests.items():
                real, read = os.path.realpath(path), partial(_source_of, files.data[path])
                file = OwnFile(self._shared, real, digest, read, once=True)
                self._inputs[real] = FileInputs(file)
        self._profiles: dict[str, KeptResults] = {}
        self.unreadable: dict[str, str] = {}
        """Why each file that could not be loaded could not."""

    @cached_property
    def files(self) -> dict[str, list[MapOutline]]:
        kept = {path: KeptResults(inputs, "outline") for path, inputs in self._inputs.items()}
        stale = [self._shared.batch(path) for path in kept if kept[path].get("maps") is None]
        for done, (batch, result) in enumerate(self._run(stale), 1):
            if isinstance(result, str):
                self.unreadable[batch.file] = result
            else:
                kept[batch.file].put("maps", *result)
                kept[batch.file].save()
            self._progress("files", done, len(stale))
        return {path: list(map(MapOutline._make, kept[path].get("maps") or ())) for path in kept}

    @cached_property
    def maps(self) -> list[MapOutline]:
        return [outline for outlines in self.files.values() for outline in outlines]

    def profiles(self, wanted: Sequence[MapOutline]) -> Iterator[Profile]:
        """Rolls at once those that may have changed. The results are read as they are wanted."""
        missing: dict[str, list[str]] = {}
        for file, name in dict.fromkeys((outline.file, outline.name) for outline in wanted):
            if self._of_file(file).get(name) is None:
                missing.setdefault(file, []).append(name)
        self._roll(missing)
        return map(self.profile, wanted)

    def profile(self, outline: MapOutline) -> Profile:
        """Of a map that `profiles` has been asked for. They are kept as text, to save memory."""
        rows = json.loads(self._of_file(outline.file).get(outline.name))
        return list(map(PlaceProfile._make, rows))

    def _roll(self, missing: Mapping[str, list[str]]) -> None:
        batches = [
            self._shared.batch(file, names[first : first + _BATCH_SIZE])
            for file, names in missing.items()
            for first in range(0, len(names), _BATCH_SIZE)
        ]
        done, total = 0, sum(map(len, missing.values()))
        unsaved, saved_at = set[KeptResults](), time.monotonic()
        try:
            for batch, made in self._profiled(batches):
                unsaved.add(kept := self._of_file(batch.file))
                for name, (topics, rows) in zip(batch.names, made, strict=True):
                    text = json.dumps(rows, separators=(",", ":"))
                    kept.put(name, [*topics, *_own_topics(name, rows)], text)
                if time.monotonic() > saved_at + _SAVE_SECONDS:
                    _save(unsaved)
                    saved_at = time.monotonic()
                self._progress("maps", done := done + len(made), total)
        except Exception:
            _save(unsaved)
            raise
        _save(unsaved)

    def _profiled(self, batches: list[Batch]) -> Iterator[tuple[Batch, list[Any]]]:
        """A map that stops its worker has an empty profile, and costs the others nothing."""
        singles = []
        for batch, result in self._run(batches):
            if isinstance(result, str) and len(batch.names) > 1:
                singles += [batch._replace(names=(name,)) for name in batch.names]
            else:
                yield batch, [((), [])] if isinstance(result, str) else result
        if singles:
            yield from self._profiled(singles)

    def _of_file(self, file: str) -> KeptResults:
        if file not in self._profiles:
            self._profiles[file] = KeptResults(self._inputs[file], "profiles")
        return self._profiles[file]

    def _run(self, batches: list[Batch]) -> Iterable[tuple[Batch, Any]]:
        if not batches:
            return ()
        from levdes.engine.contents import indexing  # a search that is up to date needs no Lua

        job = indexing.profile_maps if batches[0].names else indexing.outline_file
        return self._shared.runner(job, batches)


def _save(unsaved: set[KeptResults]) -> None:
    while unsaved:
        unsaved.pop().save()


def _own_topics(name: str, rows: list[Any]) -> list[Topic]:
    """The game's names change often, and all maps take minutes to roll. So a map that rolls
    is done again for a change of those only if it then loads in another way.
    """
    rolled = rows and all(PlaceProfile(*row).rolls for row in rows)
    game: list[Topic] = [("rules of a roll",), ("loads", name)] if rolled else [("tables",)]
    return [("map", name), *game]


def _source_of(data: bytes) -> Source:
    try:
        return decode(data)
    except InputError:
        return Source("")  # as the index of maps takes it
