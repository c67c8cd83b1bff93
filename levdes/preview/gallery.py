"""Many rolls of one map, side by side in one picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice, Seed
from levdes.core.errors import InputError
from levdes.pictures.game_view import glyph_picture, roll_picture
from levdes.pictures.overview import Overview, floor_plan
from levdes.pictures.picture import BLANK, Look, Picture
from levdes.preview.request import ChosenMap
from levdes.service.render import render_map
from levdes.service.workspace import Workspace

_GAP = 2
_NARROWEST = 9
"""Room for a caption."""
_FEWEST, _MOST = 4, 120
_WHOLE_LEVEL = 40, 18
"""The size of an overview that has a dot for each cell."""


@dataclass(frozen=True, slots=True)
class Tile:
    seed: str
    picture: Picture
    failed: bool


def capacity(picture: Picture, width: int, height: int) -> int:
    """How many rolls of this size to ask for: a screenful, or a few to scroll through."""
    columns = _columns(max(picture.width, _NARROWEST), width)
    rows = max((height + 1) // (picture.height + 2), 1)
    return max(columns * min(rows, _MOST // columns), _FEWEST)


def _columns(tile_width: int, width: int) -> int:
    return max((width + _GAP) // (tile_width + _GAP), 1)


def roll_tiles(
    workspace: Workspace, chosen: ChosenMap, seeds: Sequence[int], glyphs: bool
) -> list[Tile]:
    """In the worker."""
    roller, place = chosen.open(workspace)
    if not roller.file.find(chosen.name):
        raise InputError(f"the file no longer has {chosen.name}")
    tiles = []
    for seed in seeds:
        roll = roller.roll(chosen.name, Dice(seed), place, traced=False)
        picture = roll_picture(roll, roller.game)
        shown = glyph_picture(roll, picture) if glyphs else picture
        tiles.append(Tile(str(seed), shown, roll.error is not None))
    return tiles


def level_frame(width: int, height: int) -> Picture:
    """A blank of the size that each level gets. At least two fit side by side."""
    across, down = min(_WHOLE_LEVEL[0], (width - _GAP) // 2), min(_WHOLE_LEVEL[1], height - 1)
    return Picture.of_text([" " * max(across, 1)] * max(down, 1))


def level_tiles(
    workspace: Workspace,
    chosen: ChosenMap,
    seeds: Sequence[int],
    frame: Picture,
    dots: bool,
    on_tile: Callable[[Tile], None],
) -> None:
    """In the worker. Levels are slow, so each is sent as soon as it is built."""
    roller, place = chosen.open(workspace)
    for seed in seeds:
        rendered = render_map(roller, chosen.name, Seed(seed), place, "level")
        level = rendered.level
        assert level
        own = level.board.cells(level.footprint(level.focus))
        overview = Overview(floor_plan(level, roller.game), frame.width, frame.height, dots=dots)
        picture = overview.shrink(rendered.picture.overlaid(own, "overlay.vault"))
        on_tile(Tile(str(seed), picture, bool(level.veto)))


class Gallery:
    """Tiles in rows, each under a caption."""

    def __init__(self, tiles: Sequence[Tile], width: int) -> None:
        self.tiles = tiles
        self._width = max([_NARROWEST, *(tile.picture.width for tile in tiles)])
        self._height = max((tile.picture.height for tile in tiles), default=0) + 1
        self.columns = min(_columns(self._width, width), max(len(tiles), 1))

    def centre(self, index: int) -> Cell:
        left, top = self._corner(index)
        return left + self._width // 2, top + self._height // 2

    def index_at(self, spot: Cell) -> int:
        column, row = spot[0] // (self._width + _GAP), spot[1] // (self._height + 1)
        return min(row * self.columns + column, len(self.tiles) - 1)

    def picture(self, chosen: int) -> Picture:
        rows = -(-len(self.tiles) // self.columns)
        width = self.columns * (self._width + _GAP) - _GAP
        grid = [[BLANK] * width for _ in range(rows * (self._height + 1) - 1)]
        for index, tile in enumerate(self.tiles):
            left, top = self._corner(index)
            for y, row in enumerate([self._caption(tile, index == chosen), *tile.picture.rows]):
                grid[top + y][left : left + len(row)] = row
        return Picture(tuple(map(tuple, grid)))

    def _corner(self, index: int) -> Cell:
        row, column = divmod(index, self.columns)
        return column * (self._width + _GAP), row * (self._height + 1)

    def _caption(self, tile: Tile, chosen: bool) -> Sequence[Look]:
        text = f"{tile.seed} fails" if tile.failed else f"seed {tile.seed}"
        role = "overlay.cursor" if chosen else "error" if tile.failed else "muted"
        return [Look(letter, "", role) for letter in text.ljust(self._width)[-self._width :]]
