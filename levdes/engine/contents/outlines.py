"""What is known of maps without rolling them, and the key of all that a roll depends on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from levdes.engine.game.game import Game


class MapOutline(NamedTuple):
    name: str
    file: str
    line: int
    digest: str
    """Of its own text, and of its file's prelude if it has Lua."""
    tags: Sequence[str]
    subvault_tags: Sequence[str]
    lua_words: Sequence[str] | None
    """The words of its Lua that may name another file's function. None if it has no Lua."""
    sort: str
    places: Sequence[str]
    states_places: bool


class FileOutline(NamedTuple):
    prelude: str
    """Its digest."""
    defines: Sequence[str]
    maps: Sequence[MapOutline]


class IndexBatch(NamedTuple):
    """One task for a worker: a file to outline, or some of its maps to profile."""

    game: str
    era: str
    stamps: str
    """A digest of the state of all the files, so that a worker knows when to read them again."""
    file: str
    names: tuple[str, ...] = ()


def digest_of(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=10).hexdigest()


class MapKeys:
    """A map's key changes with its text, its prelude, its subvaults, its places and the game.

    Of the game it takes only what can change a roll, so most commits to Crawl change few keys.
    """

    def __init__(self, files: Iterable[FileOutline], game: Game) -> None:
        self._tagged: dict[str, list[MapOutline]] = defaultdict(list)
        self._parents: dict[str, list[MapOutline]] = defaultdict(list)
        self._preludes: dict[str, list[str]] = defaultdict(list)
        for file in files:
            for name in file.defines:
                self._preludes[name].append(file.prelude)
            for outline in file.maps:
                for tag in outline.tags:
                    self._tagged[tag].append(outline)
                for tags in outline.subvault_tags:
                    self._parents[tags.partition(" ")[0]].append(outline)
        self._rules, self._library = _rules_digest(game), _library_digest(game)
        self._by_tag: dict[str, str] = {}

    def of(self, outline: MapOutline) -> str:
        parents = [] if outline.states_places else self._parents_of(outline)
        subvaults = [self._of_tag(tag) for tag in self._tags_reached(outline)]
        return digest_of(self._rules, self._own(outline), subvaults, parents)

    def _own(self, outline: MapOutline) -> object:
        if outline.lua_words is None:
            return outline.digest
        borrowed = [self._preludes[word] for word in outline.lua_words if word in self._preludes]
        return outline.digest, self._library, borrowed

    def _parents_of(self, outline: MapOutline) -> list[str]:
        """They say where it can appear, and how much room it has."""
        return [parent.digest for tag in outline.tags for parent in self._parents.get(tag, ())]

    def _tags_reached(self, outline: MapOutline) -> list[str]:
        reached: set[str] = set()
        pending = [outline]
        while pending:
            for tag in " ".join(pending.pop().subvault_tags).split():
                if tag not in reached:
                    reached.add(tag)
                    pending += (m for m in self._tagged.get(tag, ()) if m.subvault_tags)
        return sorted(reached)

    def _of_tag(self, tag: str) -> str:
        if tag not in self._by_tag:
            self._by_tag[tag] = digest_of(*map(self._own, self._tagged.get(tag, ())))
        return self._by_tag[tag]


def _rules_digest(game: Game) -> str:
    branches = [(b.name, b.levels, b.absolute_depth) for b in game.branches.values()]
    return digest_of(
        game.era.name, game.version, bool(game.source), sorted(game.era.glyphs.items()), branches
    )


def _library_digest(game: Game) -> str:
    paths: list[Path] = sorted((game.dat / game.era.library).rglob("*.lua")) if game.dat else []
    hashed = blake2b(digest_size=10)
    for path in filter(Path.is_file, paths):
        hashed.update(path.read_bytes())
    return hashed.hexdigest()
