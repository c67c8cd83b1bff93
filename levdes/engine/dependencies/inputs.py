"""Answers the topics that the rolls or the check of one file's maps have noted.

An answer need not be the one that the work got. It must only change whenever that one would.
"""

import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from levdes.core.digests import digest_of, levdes_digest
from levdes.core.topics import Topic
from levdes.engine.dependencies.game_inputs import GameInputs
from levdes.engine.dependencies.loaded_maps import LoadedMap, by_topic, load_as_open
from levdes.engine.dependencies.text_digests import FileDigests, MapDigest, digests_of
from levdes.engine.game.cache import recall, remember
from levdes.engine.maps.copies import replaced_by
from levdes.engine.syntax.decoding import Source, with_newlines
from levdes.engine.syntax.parser import parse_source


class FileInputs:
    def __init__(
        self, shared: GameInputs, path: str, digest: str, read: Callable[[], Source]
    ) -> None:
        """`digest` is that of the file's bytes, and `read` gives them as text."""
        self.shared, self.path, self._digest, self._read = shared, path, digest, read
        self._around = shared.around(path)
        self.state = digest_of(shared.state, digest, [files.digest for files in self._around])
        """While this stays the same, so does every answer."""
        self._answers: dict[Topic, str] = {}

    def answer(self, topic: Topic) -> str:
        if topic not in self._answers:
            self._answers[topic] = digest_of(self._look_up(topic))
        return self._answers[topic]

    def is_current(self) -> bool:
        return self.shared.is_current(*self._around)

    def entry_name(self, kind: str, *parts: object) -> str:
        return self.shared.entry_name(kind, self.path, self._real, *parts)

    def is_new(self) -> bool:
        """Whether the file had another text when it was last seen."""
        return self._kept_digests is None

    @cached_property
    def digests(self) -> FileDigests:
        if (stored := self._kept_digests) is None:
            found = digests_of(parse_source(self._source, self.path), self._source.encoding)
            stored = [list(map(list, part)) for part in found]
            remember(*self._digests_entry, stored)
        return FileDigests._make([list(map(MapDigest._make, part)) for part in stored])

    @cached_property
    def maps(self) -> dict[str, list[MapDigest]]:
        """By name. A name is used twice only by mistake."""
        maps: dict[str, list[MapDigest]] = {}
        for each in self.digests.maps:
            maps.setdefault(each.name, []).append(each)
        return maps

    def _look_up(self, topic: Topic) -> object:
        shared = self.shared
        match topic:
            case ("map", name):
                return self._map(name)
            case ("tag" | "parents" | "placed" | "all", *_):
                return self._pick(" ".join(topic))
            case ("own",):
                return self._own_picks.get("all") if self._own_picks else self.state
            case ("loads", name):
                loaded = self._loaded
                return [loaded[m.digest] for m in self.maps.get(name, ())] if loaded else self.state
            case ("mentioning", text):
                if shared.library.holding(text):
                    return self.state
                return self._texts(shared.vaults.holding(text)), self._of_lua
            case ("libraries",):
                return shared.required
            case ("text", path):
                return self._is_own(path) and self._digest, self._texts([Path(path)])
            case ("found", path, pattern):
                found = self._is_own(path) and re.findall(pattern, self._text)
                return found, self._texts([Path(path)])
            case ("line", number):
                return self._at(int(number))
            case ("prelude",):
                return self._prelude
            case ("library",):
                return shared.library.digest
            case ("hidden",):
                return self._hidden()
            case ("tables",):
                return shared.tables
            case ("rules of a roll",):
                return shared.rules_of_a_roll
            case ("everything",):
                return self.state
        raise LookupError(f"no answer is known for the topic {topic}")

    def _map(self, name: str) -> object:
        """Another file's map counts with all of that file, as findings give lines of it."""
        own = self.maps.get(name, ())
        others = self._texts(path for files in self._around for path in files.homes.get(name, ()))
        runs_lua = others or any(each.has_lua for each in own)
        return [each.digest for each in own], others, runs_lua and self._of_lua

    def _pick(self, topic: str) -> object:
        if (own := self._own_picks) is None:
            return self.state
        others = [self.shared.among(files, topic) for files in self._around]
        # The library's text decides in which files the catalog looks for a tag.
        return own.get(topic), others, self.shared.library.digest

    def _at(self, line: int) -> object:
        parts = (*self.digests.maps, *self.digests.prelude)
        return next((each for each in parts if each.line <= line <= each.last_line), self._digest)

    def _hidden(self) -> object:
        """The files and the maps that this file's own take the place of."""
        names, hidden = frozenset(self.maps), []
        for files in self._around:
            replaced = replaced_by(self.path, names, files.names)
            shared = (n for n in self.maps if not replaced.issuperset(files.homes.get(n, ())))
            hidden.append((sorted(map(str, replaced)), sorted(shared)))
        return hidden

    def _texts(self, paths: Iterable[Path]) -> list[tuple[str, str]]:
        """The digests of those that are other files than this one."""
        return [
            (str(path), files.digests[path])
            for path in paths
            for files in self._around
            if path in files.digests and path not in self._on_disk
        ]

    def _is_own(self, path: str) -> bool:
        return path == self.path or Path(path) in self._on_disk

    @cached_property
    def _on_disk(self) -> set[Path]:
        """The file among the others, if it has just this text there."""
        same = (p for files in self._around for p, d in files.digests.items() if d == self._digest)
        return {path for path in same if os.path.realpath(path) == self._real}

    @cached_property
    def _digests_entry(self) -> tuple[str, str]:
        return self.entry_name("text"), levdes_digest() + self._digest

    @cached_property
    def _kept_digests(self) -> Any:
        return recall(*self._digests_entry)

    @cached_property
    def _real(self) -> str:
        return os.path.realpath(self.path)

    @cached_property
    def _source(self) -> Source:
        return self._read()

    @cached_property
    def _text(self) -> str:
        return with_newlines(self._source.text)

    @cached_property
    def _prelude(self) -> str:
        return digest_of([piece.digest for piece in self.digests.prelude])

    @cached_property
    def _of_lua(self) -> str:
        return self._prelude + self.shared.library.digest

    @cached_property
    def _own_picks(self) -> dict[str, str] | None:
        loaded = self._loaded
        return None if loaded is None else by_topic(loaded[m.digest] for m in self.digests.maps)

    @cached_property
    def _loaded(self) -> dict[str, LoadedMap] | None:
        """By the digests of their texts. None if they are not to be loaded, or cannot be."""
        if not self.shared.exact:
            return None
        entry = self.entry_name("loaded"), self.shared.of_a_load + self._prelude
        rows, maps = recall(*entry) or {}, self.digests.maps
        if names := {each.name: None for each in maps if each.digest not in rows}:
            batch = self.shared.batch(self.path, list(names), self._source)
            ((_, made),) = self.shared.runner(load_as_open, [batch])
            if isinstance(made, str):
                return None
            rows.update(zip((m.digest for m in maps if m.name in names), made, strict=True))
            if self.shared.is_current():
                remember(*entry, {each.digest: rows[each.digest] for each in maps})
        return {digest: LoadedMap._make(row) for digest, row in rows.items()}
