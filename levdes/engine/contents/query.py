"""Answers "what can place this, where, and how often?" from the index."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import filter as matching
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from levdes.engine.contents.drawn_names import DrawnNames, names_of
from levdes.engine.contents.outlines import MapOutline
from levdes.engine.contents.profiles import PlaceProfile, Profile, unpacked
from levdes.engine.contents.store import ContentsIndex
from levdes.engine.game.game import Game
from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.monster_odds import Pool, pool_of, possible_bands

Sort = Literal["monster", "item", "feature", "tile", "tag"]
SORTS: tuple[Sort, ...] = ("monster", "item", "feature", "tile", "tag")

_DEEPEST_SUBVAULT = 4
_SUBVAULTS_AT_HAND = 256


@dataclass(frozen=True)
class MapQuery:
    wanted: Sequence[tuple[Sort, str]]
    """A map must be able to place them all. A name may be a glob."""
    places: frozenset[str] | None = None
    maps: Sequence[str] = ()
    """Globs, of which a map's name must match one."""
    random: bool = False
    """Whether a monster that the game may draw for a `0` or the like counts."""


class FoundMap(NamedTuple):
    name: str
    file: str
    line: int
    places: Sequence[str]
    rate: float
    """At the place where it is greatest, as is `mean`. Of several things, the rarest counts."""
    mean: float
    found: Sequence[str]
    """The names that matched, and how they get there if not by the map's own word."""
    rolls: int
    """The fair rolls that the figures rest on."""
    approximate: bool


class SearchResult(NamedTuple):
    matches: list[FoundMap]
    searched: int
    failed: list[str]
    """The maps that could not be rolled."""
    names: Mapping[str, set[str]]
    """If nothing matched: by sort, the names that some map can place."""


class _Hit(NamedTuple):
    rate: float
    mean: float
    found: tuple[str, ...]


def normal_name(sort: Sort, name: str) -> str:
    if sort == "tag":
        return name.strip()
    words = name.lower().replace("_", " ").split()
    words = words[1:] if sort == "monster" and words[:1] == ["the"] else words
    if sort == "item" and words[:1] == ["any"]:  # as a map writes what the index calls random
        words = ["random", *(words[1:] or ["item"])]
    return (" " if sort in ("monster", "item") else "_").join(words)


def answer(
    index: ContentsIndex, among: Iterable[MapOutline], question: MapQuery, game: Game
) -> SearchResult:
    outlines = [o for o in among if any(fnmatchcase(o.name, g) for g in question.maps or "*")]
    search = _Search(index, question, game)
    search.load(outlines)
    matches, failed, things = [], [], set[str]()
    for outline in outlines:
        profile = index.profile(outline)
        if found := search.match(outline, profile):
            matches.append(found)
        if not any(variant.rolls for variant in profile):
            failed.append(outline.name)
        if not matches:
            things.update(*(variant.things for variant in profile))
    matches.sort(key=lambda m: (-round(m.rate, 2), m.file, m.line))
    search.drawn_names.save()
    names: dict[str, set[str]] = {sort: set() for sort in SORTS}
    for thing in () if matches else things:
        sort, _, name = thing.partition(":")
        names.get(sort, set()).add(name)
    return SearchResult(matches, len(outlines), failed, names)


class _Search:
    def __init__(self, index: ContentsIndex, question: MapQuery, game: Game) -> None:
        self._index, self._question, self._game = index, question, game
        self._patterns = [f"{sort}:{normal_name(sort, name)}" for sort, name in question.wanted]
        self._wants_monsters = any(sort == "monster" for sort, _ in question.wanted)
        self.drawn_names = DrawnNames(game)
        self._loaded: dict[str, MapOutline] = {}
        self._profile = lru_cache(_SUBVAULTS_AT_HAND)(self._profile_of)
        self._counts = cache(self._has_draws)
        self._drawn = cache(self._drawn_by)
        self._named = cache(self._in_subvault)

    def load(self, outlines: Sequence[MapOutline]) -> None:
        """Has the index roll them, and their subvaults too."""
        profiles = self._index.profiles(outlines)
        self._loaded |= {outline.name: outline for outline in outlines}
        if others := [outline for outline in self._index.maps if outline.name not in self._loaded]:
            inner = {name for p in profiles for variant in p for name, _ in _subvaults(variant)}
            if further := [outline for outline in others if outline.name in inner]:
                self.load(further)

    def _profile_of(self, name: str) -> Profile:
        return self._index.profile(self._loaded[name]) if name in self._loaded else ()

    def match(self, outline: MapOutline, profile: Profile) -> FoundMap | None:
        allowed, best = self._question.places, None
        places: list[str] = []
        for variant in (variant for variant in profile if variant.rolls):
            where = [place for place in variant.places if allowed is None or place in allowed]
            # Only the game's own draws differ between the places of one variant.
            for group in [[p] for p in where] if self._draws(variant) else filter(None, [where]):
                hits = [self._hit(variant, pattern, group[0], 0) for pattern in self._patterns]
                if all(hit.rate for hit in hits):
                    found = tuple(name for hit in hits for name in hit.found)
                    rarest = min(hits, default=_Hit(1, 1, ()))._replace(found=found)
                    best, places = max(best or rarest, rarest), places + group
        if not best:
            return None
        basis = min(v.rolls for v in profile if v.rolls), any(v.approximate for v in profile)
        return FoundMap(outline.name, outline.file, outline.line, places, *best, *basis)

    def _draws(self, variant: PlaceProfile) -> list[str]:
        return list(filter(self._counts, variant.monsters)) if self._wants_monsters else []

    def _has_draws(self, packed: str) -> bool:
        spec = unpacked(packed)
        return self._question.random if spec.is_left_to_the_game else spec.band

    def _hit(self, variant: PlaceProfile, pattern: str, place: str, depth: int) -> _Hit:
        things = variant.things
        names = matching(things, pattern) if _is_glob(pattern) else [pattern] * (pattern in things)
        parts = [
            _Hit(things[name][0], things[name][1], (name.partition(":")[2],)) for name in names
        ]
        for packed in self._draws(variant) if pattern.startswith("monster:") else ():
            rate, mean = variant.monsters[packed]
            if rate and (each := self._drawn(packed, pattern, place)).rate:
                any_of = 1 - (1 - min(each.rate, 1)) ** (mean / rate)
                parts.append(_Hit(rate * any_of, mean * each.mean, each.found))
        if not parts and depth < _DEEPEST_SUBVAULT and not pattern.startswith("tag:"):
            for name, (rate, mean) in _subvaults(variant):
                if (inner := self._named(name, pattern, place, depth + 1)).rate:
                    parts.append(_Hit(rate * inner.rate, mean * inner.mean, inner.found))
        return _any_of(parts)

    def _in_subvault(self, name: str, pattern: str, place: str, depth: int) -> _Hit:
        profile = self._profile(name)
        variants = [variant for variant in profile if place in variant.places] or profile[:1]
        return self._hit(variants[0], pattern, place, depth) if variants else _any_of([])

    def _drawn_by(self, packed: str, pattern: str, place: str) -> _Hit:
        """For one monster of this spec."""
        if not matching(self.drawn_names.at(packed, place).split("\n"), pattern):
            return _any_of([])
        spec, where = unpacked(packed), self._game.place(place)
        own = _in_pool(pool_of(spec, where, self._game), pattern, "at random")
        named = fnmatchcase(f"monster:{spec.name.lower()}", pattern)
        bands = [
            (odds, _any_of([_in_pool(pool, pattern, "in a band") for pool in pools]))
            for odds, pools in possible_bands(spec, where, self._game)
        ]
        following = _Hit(
            sum(odds * hit.rate for odds, hit in bands),
            sum(odds * hit.mean for odds, hit in bands),
            tuple(name for _, hit in bands for name in hit.found),
        )
        return _any_of([following] if named else [own, following])


def _subvaults(variant: PlaceProfile) -> Iterator[tuple[str, Sequence[float]]]:
    for thing, odds in variant.things.items():
        if thing.startswith("subvault:"):
            yield thing.removeprefix("subvault:"), odds


def _is_glob(pattern: str) -> bool:
    return any(sign in pattern for sign in "*?[")


def _in_pool(pool: Pool, pattern: str, how: str) -> _Hit:
    found = {drawn: odds for drawn, odds in pool.odds.items() if _is_named(drawn, pattern)}
    share = sum(found.values())
    return _Hit(share, share, tuple(f"{drawn.kind} {how}" for drawn in found))


@lru_cache(maxsize=4096)
def _is_named(drawn: Drawn, pattern: str) -> bool:
    return bool(matching(names_of(drawn), pattern))


def _any_of(parts: Sequence[_Hit]) -> _Hit:
    none = 1.0
    for part in parts:
        none *= 1 - min(part.rate, 1)
    found = tuple(dict.fromkeys(name for part in parts for name in part.found))
    return _Hit(1 - none, sum(part.mean for part in parts), found)
