"""What a checkout says about which tile stands for a terrain, a monster or an item."""

import re
from typing import TypedDict


class MonsterRow(TypedDict):
    member: str
    """Its name in the C++, in lower case and with no MONS_. So are `species` and `genus`."""
    species: str
    genus: str
    shape: str
    large: bool
    tile: str
    varies: bool
    """Whether its tile's variants are mere looks, rather than heads, sizes or colours."""


class TileChoices(TypedDict):
    """Plain data, for the cache. Tiles go by their names in the lists, in lower case."""

    functions: dict[str, str]
    """Bodies of C++ functions, by what each one chooses."""
    features: dict[str, str]
    """The C++ name of each feature."""
    branches: dict[str, str]
    """The C++ name of each branch."""
    monsters: dict[str, MonsterRow]
    zombies: dict[str, list[str]]
    """By a monster's C++ name or its shape: the zombie's tile, then that of a large one."""
    draconians: dict[str, int]
    """How far each colour's picture is from the plain draconian's."""
    items: dict[str, str]
    artefacts: dict[str, tuple[str, bool]]
    """The picture of each unrandart, and whether it is outlined. Names have no apostrophes."""


def tile_name(constant: str) -> str:
    """`TILE_WALL_LAIR` is `wall_lair` in the lists and in a map."""
    return re.sub(r"^tilep?_", "", constant.lower())
