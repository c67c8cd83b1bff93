"""The colours and tiles in the JSON of `render`."""

from levdes.engine.game.game import Game
from levdes.engine.roll.result import OUTSIDE, Item, Monster, Roll
from levdes.engine.state.level import Level
from levdes.engine.tiles.tile_map import place_of, thing_tiles, tile_names
from levdes.engine.tiles.tileset import tileset_of
from levdes.pictures.game_view import terrain_looks


def cell_looks(made: Roll | Level, game: Game) -> dict[str, list[list[str | None]]]:
    """Grids like `terrain`, with None outside the vault."""
    looks = terrain_looks(made.palette, game, place_of(made).branch, made.settings)
    usual = {name: look.colour for name, look in zip(made.palette, looks, strict=True)}
    colours: list[list[str | None]] = [
        [None if name == OUTSIDE else usual[name] for name in row] for row in made.terrain
    ]
    tiles: list[list[str | None]] = [[None] * len(row) for row in colours]
    floors = [row.copy() for row in tiles]
    for (x, y), names in tile_names(made, game).items():
        tiles[y][x], floors[y][x] = names
        if (own := made.colours.get((x, y), "black")) != "black":
            colours[y][x] = own
    return {"colours": colours, "tiles": tiles, "floor_tiles": floors}


def tile_of(thing: Item | Monster, game: Game, seed: str) -> str | None:
    if tileset := tileset_of(game):
        top = thing_tiles(tileset, thing, seed)[-1]
        return None if top.is_placeholder else top.name
    return dict(thing.spec.modifiers).get("tile:")
