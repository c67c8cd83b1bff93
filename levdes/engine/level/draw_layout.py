"""The types of layout that `layout_*` tags speak of, and which of ours draws each."""

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.level.digging import join_zones
from levdes.engine.level.layouts import simple
from levdes.engine.level.layouts.pieces import Layout
from levdes.engine.state.level import INSIDE, Level

LAYOUTS: dict[str, Layout] = {
    "rooms": simple.rooms,
    "corridors": simple.passages,
    "passages": simple.passages,
    "city": simple.city,
    "divisions": simple.divisions,
    "open": simple.open_hall,
    "cross": simple.cross,
    "vaults": simple.hall,
    "labyrinth": simple.maze,
    "caves": simple.open_caves,
    "open_caves": simple.open_caves,
    "narrow_caves": simple.narrow_caves,
    "spotty": simple.narrow_caves,
    "forest": simple.forest,
    "swamp": simple.swamp,
    "shoals": simple.shoals,
    "abyss": simple.abyss,
}


def draw_layout(level: Level, game: Game, dice: Dice) -> None:
    """Fill the level around its vaults, as one zone. A type that we lack is drawn as rooms."""
    free = INSIDE & ~level.mask("vault")
    for glyph, cells in LAYOUTS.get(level.layout, simple.rooms)(dice).items():
        feature = game.era.terrain_of(glyph, level.place.branch)
        if glyph == "t" and feature == "floor":  # the era has no trees
            feature = "rock_wall"
        level.fill(cells & free, feature)
    join_zones(level, game, dice)
