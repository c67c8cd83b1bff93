"""The file whose results are kept. It is parsed and loaded only as far as it has changed."""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from levdes.core.digests import levdes_digest
from levdes.engine.dependencies.game_inputs import GameInputs
from levdes.engine.dependencies.loaded_maps import LoadedMap, by_topic, load_maps
from levdes.engine.game.cache import recall, remember
from levdes.engine.syntax.decoding import Source, with_newlines
from levdes.engine.syntax.parser import parse_source
from levdes.engine.syntax.text_digests import FileDigests, MapDigest, digests_of


class OwnFile:
    def __init__(
        self, shared: GameInputs, path: str, digest: str, read: Callable[[], Source], *, once: bool
    ) -> None:
        """`digest` is that of the file's bytes, and `read` gives them as text.

        `once` says that nothing else in this process will parse it.
        """
        self._once = once
        self.shared, self.path, self.digest, self._read = shared, path, digest, read
        self._real = os.path.realpath(path)
        self.around = shared.around(Path(self._real).parent)
        self._lent: dict[str, LoadedMap] = {}

    def entry_name(self, kind: str, *parts: object) -> str:
        return self.shared.entry_name(kind, self.path, self._real, *parts)

    def is_current(self) -> bool:
        return self.shared.is_current(*self.around)

    def is_new(self) -> bool:
        """Whether it had another text when it was last seen."""
        return self._kept_digests is None

    def lend(self, loads: Mapping[str, LoadedMap]) -> None:
        """Takes what other work has loaded anyway: the first map of each of these names."""
        self._lent |= {self.maps[name][0].digest: each for name, each in loads.items()}

    @cached_property
    def text(self) -> str:
        return with_newlines(self._read().text)

    @cached_property
    def on_disk(self) -> set[Path]:
        """Itself among the files around it, if it has just this text there."""
        same = (p for files in self.around for p, d in files.digests.items() if d == self.digest)
        return {path for path in same if os.path.realpath(path) == self._real}

    @cached_property
    def digests(self) -> FileDigests:
        if (stored := self._kept_digests) is None:
            source = self._read()
            found = digests_of(parse_source(source, self.path, once=self._once), source.encoding)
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
        return self.digests.of_prelude()

    @cached_property
    def loads(self) -> dict[str, LoadedMap] | None:
        """By the digests of the maps' texts. None if they are not to be loaded, or cannot be."""
        if not self.shared.exact:
            return None
        entry = self.entry_name("loads"), self.shared.of_a_load + self.prelude
        kept = {digest: LoadedMap(*row) for digest, row in (recall(*entry) or {}).items()}
        loads, maps = kept | self._lent, self.digests.maps
        if names := {each.name: None for each in maps if each.digest not in loads}:
            batch = self.shared.batch(self.path, list(names), self._read())
            ((_, made),) = self.shared.runner(load_maps, [batch])
            if isinstance(made, str):
                return None
            loads.update(zip((m.digest for m in maps if m.name in names), made, strict=True))
        if loads.keys() != kept.keys() and self.shared.is_current():
            remember(*entry, {each.digest: list(loads[each.digest]) for each in maps})
        return loads

    @cached_property
    def picks(self) -> dict[str, str] | None:
        """What its maps add to the answer of each topic that picks among maps."""
        if (loads := self.loads) is None:
            return None
        return by_topic(loads[each.digest] for each in self.digests.maps)

    @property
    def _digests_entry(self) -> tuple[str, str]:
        return self.entry_name("text"), levdes_digest() + self.digest

    @cached_property
    def _kept_digests(self) -> Any:
        return recall(*self._digests_entry)
