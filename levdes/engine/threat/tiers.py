"""How far out of depth a monster is, by the glyph that could draw one worth as much XP."""

from functools import lru_cache

from levdes.engine.game.bestiary.bestiary import GLYPHS
from levdes.engine.game.bestiary.routines import Unread
from levdes.engine.game.game import Game
from levdes.engine.game.known_monsters import bestiary_of
from levdes.engine.game.model.places import Place
from levdes.engine.threat.figures import TIERS, Tier


@lru_cache(maxsize=256)
def ceilings(place: Place, game: Game) -> tuple[int, ...] | None:
    """The most XP of one monster from a `0`, a `9` and an `8`. None where the game has no list."""
    if not (bestiary := bestiary_of(game)):
        return None
    try:
        lists = [bestiary.listed_at(glyph, place) for glyph in GLYPHS]
    except Unread:
        return None
    most = [max((bestiary.xp(form) or 0 for form in forms), default=0) for forms in lists]
    return tuple(max(most[: index + 1]) for index in range(len(most))) if most[0] else None


def tier_of(xp: int | None, place: Place, game: Game) -> Tier | None:
    """By XP, since vaults use many monsters that their branch's list does not have."""
    if xp is None or not (limits := ceilings(place, game)):
        return None
    return TIERS[sum(xp > limit for limit in limits)]
