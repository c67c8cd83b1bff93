"""The maps that a change reaches: by their own text, a prelude, the library or a subvault."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from levdes.engine.changes.lua_uses import (
    ANYTHING,
    Definitions,
    definitions,
    edited_names,
    names_in,
    with_users,
)
from levdes.engine.changes.map_pairs import MapPair, pair_maps
from levdes.engine.checks.facts.lua_text import code_of, tokens
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.des_file import DesFile, LuaCode


class Revision(Protocol):
    """One version of all the files."""

    def roller(self, file: str) -> Roller:
        """A file that this version lacks is empty."""

    def name_of(self, path: Path) -> str: ...
    def game_at(self, path: Path) -> LoadedGame: ...


def affected_maps(old: Revision, new: Revision, changed: Sequence[Path]) -> list[MapPair]:
    return _Search(old, new).run(changed)


class _Search:
    def __init__(self, old: Revision, new: Revision) -> None:
        self._old, self._new = old, new
        self._pairs: dict[tuple[str, str], MapPair] = {}

    def run(self, changed: Sequence[Path]) -> list[MapPair]:
        vaults = [self._new.name_of(path) for path in changed if path.suffix.lower() != ".lua"]
        before, after = ([side.roller(f).file for f in vaults] for side in (self._old, self._new))
        self._pairs = {pair.latest: pair for pair in pair_maps(before, after)}
        for old, new in zip(before, after, strict=True):
            if old.prelude != new.prelude:
                edited = edited_names(definitions(old.prelude), definitions(new.prelude))
                self._reach_users(new, {name: _helper(name, "its file") for name in edited})
        if scripts := [path for path in changed if path.suffix.lower() == ".lua"]:
            self._reach_from_library(scripts)
        self._reach_parents()
        return [pair for pair in self._pairs.values() if pair.edited or pair.through]

    def _reach(self, file: str, name: str, cause: str, *, by_lua: bool = False) -> bool:
        """Gives whether the map was not yet known to need comparing."""
        pair = self._pairs.get((file, name)) or MapPair((file, name), (file, name))
        through = tuple(dict.fromkeys([*pair.through, cause]))
        by_lua |= pair.helpers_changed
        self._pairs[file, name] = replace(pair, through=through, helpers_changed=by_lua)
        return not (pair.reworded or pair.through)

    def _reach_users(self, file: DesFile, edited: Mapping[str, str]) -> None:
        reached = with_users(edited, [definitions(file.prelude)]) if edited else {}
        for source in file.maps if reached else ():
            used = names_in(token.text for token in tokens(code_of(source)))
            for name in sorted(reached.keys() & {*used, *([ANYTHING] if used else [])}):
                self._reach(file.path, source.name, reached[name], by_lua=True)

    def _reach_from_library(self, scripts: list[Path]) -> None:
        games = [side.game_at(scripts[0]) for side in (self._old, self._new)]
        if not (dat := games[1].game.dat):
            return
        edited: dict[str, str] = {}
        for path in (path for path in scripts if path.is_relative_to(dat)):
            names = edited_names(*(_definitions(_text(game, path)) for game in games))
            edited |= {name: _helper(name, path.name) for name in names - {ANYTHING}}
        unread = [
            _text(games[1], path) for path in (dat / games[1].game.era.library).rglob("*.lua")
        ]
        read: list[Definitions] = []
        while naming := [text for text in unread if _names_any(text, edited)]:
            unread = [text for text in unread if text not in naming]
            read += map(_definitions, naming)
            edited = with_users(edited, read)
        for path in games[1].index().paths:
            if _names_any(_text(games[1], path), edited):
                self._reach_users(self._new.roller(self._new.name_of(path)).file, edited)

    def _reach_parents(self) -> None:
        waiting = [pair for pair in self._pairs.values() if pair.reworded or pair.through]
        while waiting:
            pair = waiting.pop()
            sides = (self._old, pair.old), (self._new, pair.new)
            tags = frozenset[str]().union(
                *(side.roller(key[0]).summary(key[1]).tags for side, key in sides if key)
            )
            for file, name in self._parents(pair.latest[0], tags):
                if self._reach(file, name, f"the subvault {pair.latest[1]}"):
                    waiting.append(self._pairs[file, name])

    def _parents(self, file: str, tags: frozenset[str]) -> Iterator[tuple[str, str]]:
        roller = self._new.roller(file)
        by_helper = any("subvault" in piece.code for piece in roller.file.prelude)
        for source in roller.file.maps if tags else ():
            asks = any(tag in header.value for header in source.headers("SUBVAULT") for tag in tags)
            may_ask = asks or any(by_helper or "subvault" in lua.code for lua in source.lua())
            if may_ask and _asks_for(roller.summary(source.name).subvault_tags, tags):
                yield file, source.name
        indexes = roller.loaded.index(), roller.loaded.index_beside(file)
        naming = [(each, path) for each in indexes if tags for path in each.naming(tags)]
        for index, path in naming:
            other = self._new.name_of(path)
            for summary in index.summaries(path) if other != file else ():
                # A copy of a file stands in for the game's own, whose maps then do not count.
                if _asks_for(summary.subvault_tags, tags) and not roller.file.find(summary.name):
                    yield other, summary.name


def _asks_for(wanted: Iterable[str], tags: frozenset[str]) -> bool:
    return any(tags.issuperset(each.split()) for each in wanted)


def _helper(name: str, home: str) -> str:
    return f"{name} in {home}" if name else f"the Lua at the top of {home}"


def _text(game: LoadedGame, path: Path) -> str:
    with suppress(OSError):
        return game.overlay.read(path).decode("latin-1").replace("\r\n", "\n")
    return ""


def _definitions(text: str) -> Definitions:
    return definitions((LuaCode("main", text, 1),))


def _names_any(text: str, names: Iterable[str]) -> bool:
    return any(name in text for name in names)
