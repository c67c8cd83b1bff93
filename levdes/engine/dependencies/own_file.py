"""The file whose results are kept. It is parsed and loaded only as far as it has changed."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from levdes.core.digests import digest_of, levdes_digest
from levdes.engine.dependencies.game_inputs import GameInputs
from levdes.engine.dependencies.loaded_maps import LoadedMap, TwoLoads, by_topic, load_maps
from levdes.engine.dependencies.text_digests import FileDigests, MapDigest, digests_of
from levdes.engine.game.cache import recall, remember
from levdes.engine.syntax.decoding import Source, with_newlines
from levdes.engine.syntax.parser import parse_source


class OwnFile:
    def __init__(
        self, shared: GameInputs, path: str, digest: str, read: Callable[[], Source]
    ) -> None:
        """`digest` is that of the file's bytes, and `read` gives them as text."""
        self.shared, self.path, self.digest, self._read = shared, path, digest, read
        self._real = os.path.realpath(path)
        self.around = shared.around(Path(self._real).parent)

    def entry_name(self, kind: str, *parts: object) -> str:
        return self.shared.entry_name(kind, self.path, self._real, *parts)

    def is_current(self) -> bool:
        return self.shared.is_current(*self.around)

    def is_new(self) -> bool:
        """Whether it had another text when it was last seen."""
        return self._kept_digests is None

    def lend_loads(self) -> None:
        """Spares loading all of it again for the sake of the other files."""
        self.shared.edited |= dict.fromkeys(self.on_disk, self._picks_as_indexed)

    @cached_property
    def text(self) -> str:
        return with_newlines(self._source.text)

    @cached_property
    def on_disk(self) -> set[Path]:
        """Itself among the files around it, if it has just this text there."""
        same = (p for files in self.around for p, d in files.digests.items() if d == self.digest)
        return {path for path in same if os.path.realpath(path) == self._real}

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

    @cached_property
    def prelude(self) -> str:
        return digest_of([piece.digest for piece in self.digests.prelude])

    @cached_property
    def loads(self) -> dict[str, TwoLoads] | None:
        """By the digests of the maps' texts. None if they are not to be loaded, or cannot be."""
        if not self.shared.exact:
            return None
        rows, maps = dict(self._kept_loads), self.digests.maps
        if names := {each.name: None for each in maps if each.digest not in rows}:
            batch = self.shared.batch(self.path, list(names), self._source)
            ((_, made),) = self.shared.runner(load_maps, [batch])
            if isinstance(made, str):
                return None
            rows.update(zip((m.digest for m in maps if m.name in names), made, strict=True))
            if self.shared.is_current():
                remember(*self._loads_entry, {each.digest: rows[each.digest] for each in maps})
        return {digest: TwoLoads(*map(LoadedMap._make, row)) for digest, row in rows.items()}

    @cached_property
    def picks(self) -> dict[str, str] | None:
        """What its maps add to the answer of each topic that picks among maps."""
        if (loads := self.loads) is None:
            return None
        return by_topic(loads[each.digest].as_open for each in self.digests.maps)

    def _picks_as_indexed(self) -> dict[str, str] | None:
        if not (self._kept_loads and (loads := self.loads)):
            return None
        return by_topic(loads[each.digest].as_indexed for each in self.digests.maps)

    @cached_property
    def _source(self) -> Source:
        return self._read()

    @property
    def _digests_entry(self) -> tuple[str, str]:
        return self.entry_name("text"), levdes_digest() + self.digest

    @cached_property
    def _kept_digests(self) -> Any:
        return recall(*self._digests_entry)

    @property
    def _loads_entry(self) -> tuple[str, str]:
        return self.entry_name("loads"), self.shared.of_a_load + self.prelude

    @cached_property
    def _kept_loads(self) -> dict[str, Any]:
        return recall(*self._loads_entry) or {}
