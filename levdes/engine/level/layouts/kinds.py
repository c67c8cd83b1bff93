"""The types of layout that `layout_*` tags speak of, and which of ours draws each."""

from levdes.engine.game.game import Game
from levdes.engine.level.digging import join_zones
from levdes.engine.level.layouts import built, natural
from levdes.engine.level.layouts.shapes import Layout
from levdes.engine.level.model import INSIDE, Level
from levdes.engine.roll.dice import Dice

LAYOUTS: dict[str, Layout] = {
    "rooms": built.rooms,
    "corridors": built.passages,
    "passages": built.passages,
    "city": built.city,
    "divisions": built.divisions,
    "open": built.open_hall,
    "cross": built.cross,
    "vaults": built.hall,
    "labyrinth": built.maze,
    "caves": natural.open_caves,
    "open_caves": natural.open_caves,
    "narrow_caves": natural.narrow_caves,
    "spotty": natural.narrow_caves,
    "forest": natural.forest,
    "swamp": natural.swamp,
    "shoals": natural.shoals,
    "abyss": natural.abyss,
}


def draw_layout(level: Level, game: Game, dice: Dice) -> None:
    """Fill the level around its vaults, as one zone. A type that we lack is drawn as rooms."""
    free = INSIDE & ~level.mask("vault")
    for glyph, cells in LAYOUTS.get(level.layout, built.rooms)(dice).items():
        feature = game.era.terrain_of(glyph, level.place.branch)
        if glyph == "t" and feature == "floor":  # the era has no trees
            feature = "rock_wall"
        level.fill(cells & free, feature)
    join_zones(level, game, dice)
