"""A roll or a level as a PNG file. Importing this loads Pillow."""

from collections.abc import Collection

from levdes.core.bitboard import Cell
from levdes.engine.game.game import Game
from levdes.engine.roll.result import Roll
from levdes.engine.state.level import Level
from levdes.engine.tiles.tile_map import TileMap
from levdes.engine.tiles.tileset import tileset_of, why_no_tiles
from levdes.pictures.game_view import level_picture, roll_picture
from levdes.pictures.picture import Picture
from levdes.pictures.png_drawing import Glyphs, console_png, tile_png
from levdes.pictures.png_file import Png


def picture_png(made: Roll | Level, game: Game, marked: Collection[Cell] = ()) -> Png:
    """In the game's tiles if it has them, else as the console game shows it.

    A roll needs its looks. `marked` cells get a frame. A level is cut down to what can be seen.
    """
    if isinstance(made, Roll):
        glyphs = _glyphs(roll_picture(made, game))
    else:
        glyphs = {
            c: look for c, look in _glyphs(level_picture(made, game)).items() if look[0] != " "
        }
    if tileset := tileset_of(game):
        return tile_png(TileMap(tileset, made), glyphs, marked)
    note = f"drawn as the console game shows it: {why_no_tiles(game)}"
    return console_png(glyphs, marked)._replace(notes=(note,))


def text_png(picture: Picture) -> Png:
    """Any picture of glyphs, as it is."""
    return console_png(_glyphs(picture))


def _glyphs(picture: Picture) -> Glyphs:
    rows = enumerate(picture.rows)
    return {(x, y): (look.glyph, look.colour) for y, row in rows for x, look in enumerate(row)}
