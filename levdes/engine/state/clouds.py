"""Clouds that markers make. They block sight where the game's do, and do no harm."""

import re
from dataclasses import dataclass
from functools import lru_cache

from levdes.core.bitboard import Cell

_OPAQUE = re.compile("smoke|steam|translocational|gloom|ink$|calcifying|blessed|fluff|salt|golden")
_COLOURS = {
    "flame|fire|ember": "lightred",
    "freez|frost|cold|rain|blue": "lightblue",
    "noxious|poison|acid": "green",
    "black|pestilence|miasma|gloom|negative": "darkgrey",
    "purple|mutagenic|chaos|transloc|magic": "magenta",
    "salt|white|calcifying": "white",
}


@lru_cache(maxsize=64)
def _is_opaque(name: str) -> bool:
    return bool(_OPAQUE.search(name))


@dataclass(slots=True)
class Cloud:
    name: str
    turns: int

    @property
    def opaque(self) -> bool:
        return _is_opaque(self.name)

    @property
    def colour(self) -> str:
        matches = (colour for words, colour in _COLOURS.items() if re.search(words, self.name))
        return next(matches, "lightgrey")


def age_clouds(clouds: dict[Cell, Cloud], turns: int) -> None:
    for cell, cloud in list(clouds.items()):
        cloud.turns -= turns
        if cloud.turns <= 0:
            del clouds[cell]
