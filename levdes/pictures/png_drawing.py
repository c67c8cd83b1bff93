"""Draws cells with Pillow: in the game's tiles, or as glyphs."""

import io
from collections.abc import Collection, Mapping
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from levdes.core.bitboard import Cell
from levdes.engine.game.model.colours import COLOURS
from levdes.engine.tiles.tile_map import TileMap
from levdes.pictures.png_file import SOFTWARE, Png
from levdes.pictures.tile_images import TileImages

TILE_SIZE = (32, 32)
GLYPH_SIZE = (14, 24)

Glyphs = Mapping[Cell, tuple[str, str]]
"""The console game's glyph and colour for each cell that is to be drawn."""

_MARK = (255, 64, 255)


def console_png(glyphs: Glyphs, marked: Collection[Cell] = ()) -> Png:
    canvas = _Canvas(glyphs, GLYPH_SIZE)
    for cell, look in glyphs.items():
        canvas.put(cell, _glyph_image(*look))
    return canvas.finished(marked)


def tile_png(tiles: TileMap, glyphs: Glyphs, marked: Collection[Cell] = ()) -> Png:
    """A cell whose tile is missing shows its glyph."""
    images, canvas = TileImages(tiles.tileset.folder), _Canvas(glyphs, TILE_SIZE)
    lacking: set[Cell] = set()
    # Things go over all the ground, from the top row down: a tall monster reaches into the next.
    for layer in (tiles.ground, tiles.things):
        for cell in sorted(glyphs.keys() & layer.keys(), key=lambda cell: cell[::-1]):
            pictures = [images.image(tile.recipe) for tile in layer[cell]]
            for picture in filter(None, pictures):
                canvas.put(cell, picture)
            if not pictures or None in pictures:
                lacking.add(cell)
                canvas.put(cell, _glyph_image(*glyphs[cell]))
    notes = [*tiles.tileset.problems, *dict.fromkeys(images.problems)]
    if lacking:
        x, y = min(lacking, key=lambda cell: cell[::-1])
        notes.append(
            f"a glyph stands for a missing tile in {len(lacking)} of the cells, first at {x},{y}"
        )
    return canvas.finished(marked)._replace(notes=tuple(notes))


class _Canvas:
    """Just large enough for some cells."""

    def __init__(self, cells: Collection[Cell], cell_size: tuple[int, int]) -> None:
        xs, ys = zip(*cells or [(0, 0)], strict=True)
        self._left, self._top = min(xs), min(ys)
        self._width, self._height = cell_size
        right, bottom = self._corner((max(xs) + 1, max(ys) + 1))
        self._image = Image.new("RGB", (right, bottom))

    def put(self, cell: Cell, picture: Image.Image) -> None:
        """Centred, and standing on the cell's lower edge."""
        x, y = self._corner(cell)
        corner = x + (self._width - picture.width) // 2, y + self._height - picture.height
        self._image.paste(picture, corner, picture)

    def finished(self, marked: Collection[Cell]) -> Png:
        pen = ImageDraw.Draw(self._image)
        for x, y in map(self._corner, marked):
            pen.rectangle((x, y, x + self._width - 1, y + self._height - 1), None, _MARK, 2)
        file, about = io.BytesIO(), PngImagePlugin.PngInfo()
        about.add_text("Software", SOFTWARE)
        self._image.save(file, "PNG", compress_level=3, pnginfo=about)
        return Png(file.getvalue(), self._image.size)

    def _corner(self, cell: Cell) -> tuple[int, int]:
        return (cell[0] - self._left) * self._width, (cell[1] - self._top) * self._height


@lru_cache(maxsize=1024)
def _glyph_image(glyph: str, colour: str) -> Image.Image:
    """In the small fixed font that Pillow carries, at twice its size."""
    image = Image.new("RGBA", (GLYPH_SIZE[0] // 2, GLYPH_SIZE[1] // 2))
    shown = glyph if " " <= glyph <= "~" else "?"
    ImageDraw.Draw(image).text((0, 0), shown, _rgb(colour), ImageFont.load_default_imagefont())
    return image.resize(GLYPH_SIZE, Image.Resampling.NEAREST)


def _rgb(colour: str) -> tuple[int, int, int]:
    """Crawl counts its colours as DOS did: a bit each for blue, green, red and brightness."""
    number = COLOURS.index(colour)
    red, green, blue = (170 * bool(number & bit) + 85 * (number >= 8) for bit in (4, 2, 1))
    # Pure dark blue is hard to see on black, and dark yellow was shown as brown.
    return {"blue": (48, 48, 221), "brown": (170, 85, 0)}.get(colour, (red, green, blue))
