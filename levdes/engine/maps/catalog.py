"""All the maps in play: those of the open file, and those of the game that it leaves standing.

A name or a tag that neither has is looked for in the files beside the open one. They come last,
because an author's folder also holds drafts and old copies.

Each look-up notes its topic, so that a result which rests on it can be kept.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from levdes.core.findings import Finding
from levdes.core.topics import note
from levdes.engine.maps.copies import replaced_by
from levdes.engine.maps.index import Index
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.roll.selection import Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.file_runtime import FileRuntime
from levdes.engine.runtime.load_map import load
from levdes.engine.syntax.des_file import DesFile, MapSource


class Catalog:
    def __init__(self, file: DesFile, game: LoadedGame, earlier: "Catalog | None" = None) -> None:
        """`earlier` is the catalog from before an edit that left the file's prelude alone."""
        self._file, self._game, self._index = file, game, game.index()
        # Loading has a Lua state of its own, since a roll may ask for a map that is not yet loaded.
        self._runtime: FileRuntime = earlier._runtime if earlier else game.runtime_for(file)
        self._sources = {source.name: source for source in reversed(file.maps)}
        self._loaded: dict[MapSource, Summary] = {}
        self._by_text: dict[tuple[str, str], Summary] = {}
        self._others = _Others(self._index, file.path, frozenset(self._sources))
        self.selectors: dict[str, Selector] = {}
        self._subvaults: dict[str, list[Summary]] = {}
        if earlier:
            if earlier._index is self._index and earlier._sources.keys() == self._sources.keys():
                self._others = earlier._others
            self._loaded = {s: earlier._loaded[s] for s in file.maps if s in earlier._loaded}
            texts = (source.written for source in file.maps)
            self._by_text = {t: earlier._by_text[t] for t in texts if t in earlier._by_text}

    @property
    def prelude_problems(self) -> list[Finding]:
        return self._runtime.problems

    def named(self, name: str) -> Summary | None:
        note("map", name)
        if source := self._sources.get(name):
            return self._load(source)
        return self._others.named(name) or self._beside.named(name)

    def source(self, name: str) -> tuple[DesFile, MapSource] | None:
        note("map", name)
        if source := self._sources.get(name):
            return self._file, source
        return self._others.source(name) or self._beside.source(name)

    def libraries(self) -> Sequence[str]:
        note("libraries")
        return self._index.libraries

    def mentioning(self, text: str) -> list[DesFile]:
        """The game's other files that may hold some text, the last loaded first."""
        note("mentioning", text)
        paths = self._index.mentioning(text)
        return [self._index.file(p) for p in reversed(paths) if p not in self._others.replaced]

    def names(self) -> list[str]:
        note("everything")
        return [
            *reversed(self._sources),
            *sorted(self._others.paths_by_name.keys() - self._sources),
        ]

    def own(self) -> list[Summary]:
        note("own")
        return self._own

    def load_own(self) -> Iterator[Summary]:
        """What is left of the work of `own`, for a caller who may have to break off."""
        return (self._load(s) for s in self._sources.values() if s.written not in self._by_text)

    def all(self) -> Sequence[Summary]:
        """Loads the whole game, which takes some seconds the first time ever."""
        note("all")
        return self._all

    def tagged(self, tag: str) -> Sequence[Summary]:
        """The maps that have all the tags in a string."""
        first, *rest = tag.split() or [""]
        note("tag", first)
        found = self._by_tag.get(first, [])
        return [summary for summary in found if summary.tags.issuperset(rest)] if rest else found

    def subvaults(self, tag: str) -> Sequence[Summary]:
        """As `tagged`, but it loads only what could have the tag, if that yields anything."""
        words = tag.split() or [""]
        note("tag", words[0])
        if tag not in self._subvaults:
            own = (self._glance(s) for s in self._sources.values() if words[0] in s.text or s.lua())
            found = [s for s in sorted(own, key=lambda s: s.line) if s.tags.issuperset(words)]
            found += self._others.tagged(words)
            self._subvaults[tag] = found or self._beside.tagged(words) or list(self.tagged(tag))
        return self._subvaults[tag]

    def parents(self, child: Summary) -> list[Summary]:
        """The maps that name one of a map's tags in SUBVAULT: the open file's, else the game's."""

        def among(summaries: Iterable[Summary]) -> list[Summary]:
            return [s for s in summaries if not child.tags.isdisjoint(s.subvault_tags)]

        if not child.tags:
            return []
        for tag in child.tags:
            note("parents", tag)
        return (
            among(self._own_parents)
            or among(self._others.naming(child.tags))
            or among(self._beside.naming(child.tags))
        )

    def clashes(self, name: str) -> list[Finding]:
        """A fault, if one of the game's other files has a map of this name too."""
        note("map", name)
        source, path = self._sources.get(name), self._others.paths_by_name.get(name)
        if not (source and path):
            return []
        clash = Finding(
            file=source.file,
            line=source.line,
            rule="duplicate-name",
            family="syntax",
            severity="error",
            message=f"the game already has a map named '{name}', in {path.name}",
            fix="Rename this one.",
            map=name,
        )
        return [clash]

    def _load(self, source: MapSource) -> Summary:
        if source not in self._loaded:
            summary = self._loaded[source] = load(self._runtime, self._file, source)
            self._by_text[source.written] = summary
        return self._loaded[source]

    def _glance(self, source: MapSource) -> Summary:
        """Good for selection. A map that has only moved in its file is not loaded again."""
        summary = self._by_text.get(source.written) or self._load(source)
        moved = summary.line != source.line
        return replace(summary, line=source.line, problems=()) if moved else summary

    @cached_property
    def _beside(self) -> "_Others":
        path = self._file.path
        return _Others(self._game.index_beside(path), path, frozenset(self._sources))

    @cached_property
    def _own(self) -> list[Summary]:
        return [self._glance(s) for s in self._file.maps if self._sources[s.name] is s]

    @cached_property
    def _own_parents(self) -> list[Summary]:
        mine = (self._glance(s) for s in self._file.maps if s.phases or s.headers("SUBVAULT"))
        return [summary for summary in mine if summary.subvault_tags]

    @cached_property
    def _all(self) -> list[Summary]:
        return [*self._own, *self._others.of(self._index.paths)]

    @cached_property
    def _by_tag(self) -> dict[str, list[Summary]]:
        found: dict[str, list[Summary]] = {}
        for summary in self._all:
            for tag in summary.tags:
                found.setdefault(tag, []).append(summary)
        return found


class _Others:
    """The files of an index, as they stand beside an open file with these maps."""

    def __init__(self, index: Index, path: str, names: frozenset[str]) -> None:
        self._index, self._path, self._names = index, path, names

    def of(self, paths: Iterable[Path]) -> list[Summary]:
        paths = [path for path in paths if path not in self.replaced]
        self._index.load(paths)
        summaries = map(self._index.summaries, paths)
        return [s for of_file in summaries for s in of_file if s.name not in self._names]

    def named(self, name: str) -> Summary | None:
        path = self.paths_by_name.get(name)
        summaries = self._index.summaries(path) if path else ()
        return next((summary for summary in summaries if summary.name == name), None)

    def source(self, name: str) -> tuple[DesFile, MapSource] | None:
        path = self.paths_by_name.get(name)
        file = self._index.file(path) if path else None
        return (file, source) if file and (source := file.find(name)) else None

    def tagged(self, tags: list[str]) -> list[Summary]:
        return [s for s in self.of(self._index.mentioning(tags[0])) if s.tags.issuperset(tags)]

    def naming(self, tags: frozenset[str]) -> list[Summary]:
        return self.of(self._index.naming(tags))

    @cached_property
    def replaced(self) -> set[Path]:
        return replaced_by(self._path, self._names, self._index.names)

    @cached_property
    def paths_by_name(self) -> dict[str, Path]:
        files = self._index.names.items()
        return {name: p for p, names in files if p not in self.replaced for name in names}
