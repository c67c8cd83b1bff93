"""What a monster spec can turn into at one place, with exact odds."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from levdes.core.errors import InputError
from levdes.engine.game.bestiary.bestiary import NOBODY, UNDEAD, Bestiary, MonsterForm
from levdes.engine.game.bestiary.experience import Alterations
from levdes.engine.game.bestiary.populations import mixed
from levdes.engine.game.bestiary.routines import Unread
from levdes.engine.game.game import Game
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.places import Place
from levdes.engine.roll.drawn import Drawn
from levdes.engine.specs.base import Weighted
from levdes.engine.specs.monsters import MonsterSpec, random_monster

_GLYPHS = {random_monster(glyph).name: glyph for glyph in "098"}
_OF_A_PLACE = re.compile("random (.+?) of .+")
_SLIME_SIZES = {"very large": 3, "large": 2, "enormous": 4, "titanic": 5}
_PARTS = 10**9
"""The dice take whole weights."""


NOTHING_DRAWN = Drawn("", "", 0)


@dataclass(frozen=True, eq=False)
class Pool:
    """Empty if levdes cannot tell what the game would draw."""

    odds: Mapping[Drawn, float]

    @cached_property
    def options(self) -> tuple[Drawn, ...]:
        return tuple(self.odds)

    @cached_property
    def weights(self) -> tuple[int, ...]:
        return whole_weights(self.odds)

    @cached_property
    def mean_xp(self) -> float:
        return sum(odds * (drawn.xp or 0) for drawn, odds in self.odds.items())

    @cached_property
    def likeliest(self) -> list[tuple[str, float]]:
        """Labels with their odds."""
        by_label = mixed((odds, {drawn.label or "nothing": 1}) for drawn, odds in self.odds.items())
        return sorted(by_label.items(), key=lambda entry: (-entry[1], entry[0]))


def whole_weights(odds: Mapping[Drawn, float] | Mapping[tuple[str, int], float]) -> tuple[int, ...]:
    return tuple(max(round(share * _PARTS), 1) for share in odds.values())


@lru_cache(maxsize=4096)
def pool_of(
    spec: MonsterSpec, place: Place, game: Game, own_list: Weighted[MonsterSpec] | None = None
) -> Pool:
    """`own_list` is what the map gave to `set_random_mon_list`."""
    if not (bestiary := bestiary_of(game)):
        return Pool({})
    try:
        forms = _forms(spec, place, game, bestiary)
    except (Unread, InputError):
        return Pool({})
    if not forms and own_list:
        pools = [pool_of(option, place, game).odds for option in own_list.options]
        total = sum(own_list.weights)
        parts = zip((weight / total for weight in own_list.weights), pools, strict=True)
        return Pool(mixed(parts) if all(pools) else {})
    return _pool(forms, spec, bestiary)


@lru_cache(maxsize=1024)
def bands_of(leader: str, place: Place, game: Game) -> Mapping[tuple[str, int], float]:
    """Each band with its number of followers. Empty if levdes cannot tell."""
    bestiary = bestiary_of(game)
    try:
        return bestiary.bands(leader, place) if bestiary else {}
    except Unread:
        return {}


@lru_cache(maxsize=4096)
def follower_pool(band: str, number: int, leader: MonsterSpec, place: Place, game: Game) -> Pool:
    """Followers take after their leader's spec, in `hd:` and `hp:` too."""
    bestiary = bestiary_of(game)
    assert bestiary
    try:
        return _pool(bestiary.follower(band, number, place), leader, bestiary)
    except Unread:
        return Pool({})


def possible_bands(
    spec: MonsterSpec, place: Place, game: Game
) -> Iterator[tuple[float, list[Pool]]]:
    """The odds of each band that a spec may bring, with a pool for each follower."""
    for leader, share in pool_of(spec, place, game).odds.items() if spec.band else ():
        for (band, size), odds in bands_of(leader.kind, place, game).items():
            pools = [follower_pool(band, n + 1, spec, place, game) for n in range(size)]
            yield share * odds, pools


@lru_cache(maxsize=4096)
def mean_xp(
    spec: MonsterSpec, place: Place, game: Game, own_list: Weighted[MonsterSpec] | None = None
) -> float:
    """With its band, as if there were room for all. What has no fixed value adds nothing."""
    bands = possible_bands(spec, place, game)
    followers = sum(odds * pool.mean_xp for odds, pools in bands for pool in pools)
    return pool_of(spec, place, game, own_list).mean_xp + followers


def _forms(
    spec: MonsterSpec, place: Place, game: Game, bestiary: Bestiary
) -> Mapping[MonsterForm, float]:
    source = game.place(spec.place) if spec.place else place
    if spec.nothing:
        return {NOBODY: 1}
    if spec.name in _GLYPHS:
        return bestiary.by_glyph(_GLYPHS[spec.name], source)
    if of_a_place := _OF_A_PLACE.fullmatch(spec.name):
        if of_a_place[1] in UNDEAD:
            return bestiary.by_name(of_a_place[1], "", source)
        return bestiary.by_glyph("0", source)
    return bestiary.by_name(spec.name, spec.base, place)


def _pool(forms: Mapping[MonsterForm, float], spec: MonsterSpec, bestiary: Bestiary) -> Pool:
    stated = dict(spec.modifiers).get("exp:", "")
    sizes = (n for words, n in _SLIME_SIZES.items() if f"{words} slime creature" in spec.text)
    usual = Alterations(spec.hit_dice, spec.hit_points)
    own = usual._replace(spells=spec.spells[0] if spec.spells else None, size=next(sizes, 1))

    def drawn(form: MonsterForm) -> Drawn:
        xp, stats = (
            bestiary.xp(form, own if form.kind == spec.name else usual),
            bestiary.stats(form.kind),
        )
        if stats and re.fullmatch("0*[1-9][0-9]{0,8}", stated):
            xp = int(stated)
        return Drawn(*form, xp, "the " if stats and "name_the" in stats.flags else "")

    return Pool({drawn(form): odds for form, odds in forms.items()})
