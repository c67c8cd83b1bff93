"""The monsters that the game may draw for a spec at a place, its band included.

Their odds are slow to work out, and most have nothing to do with what is sought. So the names are
kept on disk, and a search works out the odds only where one matches.
"""

from levdes.core.digests import digest_of, levdes_digest
from levdes.engine.contents.profiles import unpacked
from levdes.engine.game.cache import recall, remember
from levdes.engine.game.game import Game
from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.monster_odds import pool_of, possible_bands


def names_of(drawn: Drawn) -> list[str]:
    """Those that it is found by, as patterns give them."""
    return [f"monster:{name.lower()}" for name in (drawn.kind, drawn.base and drawn.label) if name]


class DrawnNames:
    def __init__(self, game: Game) -> None:
        self._game, self._has_grown = game, False
        self._entry = f"drawn-{digest_of(game.dat)}", levdes_digest() + game.fingerprint
        self._known: dict[str, dict[str, str]] = recall(*self._entry) or {}

    def at(self, packed: str, place: str) -> str:
        """A line for each."""
        by_place = self._known.setdefault(packed, {})
        if place not in by_place:
            spec, where = unpacked(packed), self._game.place(place)
            bands = possible_bands(spec, where, self._game)
            pools = [pool_of(spec, where, self._game), *(p for _, band in bands for p in band)]
            names = {name for pool in set(pools) for drawn in pool.odds for name in names_of(drawn)}
            by_place[place], self._has_grown = "\n".join(sorted(names)), True
        return by_place[place]

    def save(self) -> None:
        if self._has_grown:
            remember(*self._entry, self._known)
