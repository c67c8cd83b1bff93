"""Several files at once, each standing in for the game's copy of it."""

import os
from collections.abc import Sequence
from pathlib import Path

from levdes.core.dice import Dice
from levdes.engine.maps.catalog import Catalog
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.roll.selection import Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.file_runtime import FIRST_LEVEL
from levdes.engine.state.player import Player
from levdes.engine.syntax.des_file import DesFile, MapSource
from levdes.engine.syntax.parser import parse, read_file


class MapSet:
    """All the maps of a game and of some files. With no file, `chosen` is all the game's maps."""

    def __init__(self, paths: Sequence[Path], loaded: LoadedGame) -> None:
        self.game = loaded.game
        self.selectors: dict[str, Selector] = {}
        index, nothing = loaded.index(), parse("", "")
        index.load(index.paths)
        shipped = {os.path.realpath(path): path for path in index.paths}
        files = [read_file(path) for path in paths if os.path.realpath(path) not in shipped]
        catalogs = [Catalog(file, loaded) for file in files]
        self._runtime = loaded.runtime_for(nothing)
        self._rest = rest = Catalog(nothing, loaded)
        self._homes: dict[str, Catalog] = {}
        for catalog in catalogs:
            self._homes = {summary.name: catalog for summary in catalog.own()} | self._homes
        standing = set(rest.names()).intersection(*(catalog.names() for catalog in catalogs))
        own = [s for c in catalogs for s in c.own() if self._homes[s.name] is c]
        others = [s for s in rest.all() if s.name in standing and s.name not in self._homes]
        self._homes |= {summary.name: rest for summary in others}
        self._named = {summary.name: summary for summary in (*own, *others)}
        self._tagged: dict[str, list[Summary]] = {}
        given = {str(shipped.get(os.path.realpath(path))) for path in paths}
        self.chosen = [*own, *(s for s in others if not paths or s.file in given)]
        self.problems = [
            *(finding for file in files for finding in file.findings),
            *(finding for catalog in catalogs for finding in catalog.prelude_problems),
            *(finding for summary in self.chosen for finding in summary.problems),
        ]

    def new_game(self, dice: Dice) -> RollContext:
        return self._runtime.new_game(self, dice, FIRST_LEVEL, Player())

    def all(self) -> list[Summary]:
        return list(self._named.values())

    def named(self, name: str) -> Summary | None:
        return self._named.get(name)

    def tagged(self, tag: str) -> list[Summary]:
        if tag not in self._tagged:
            words = tag.split() or [""]
            self._tagged[tag] = [s for s in self._named.values() if s.tags.issuperset(words)]
        return self._tagged[tag]

    def subvaults(self, tag: str) -> list[Summary]:
        return self.tagged(tag)

    def libraries(self) -> Sequence[str]:
        return self._rest.libraries()

    def mentioning(self, text: str) -> Sequence[DesFile]:
        return self._rest.mentioning(text)

    def source(self, name: str) -> tuple[DesFile, MapSource] | None:
        return self._homes[name].source(name) if name in self._homes else None
