"""The tiles of one checkout."""

import zlib
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.digests import digest_of
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import Folder
from levdes.engine.game.model.tile_choices import TileChoices
from levdes.engine.game.readers.source_files import SourceFiles, read_text
from levdes.engine.tiles.tile_sheet import Recipe, TileSheet, read_sheet

_TERRAIN_LISTS = ("dc-dngn.txt", "dc-floor.txt", "dc-wall.txt", "dc-feat.txt")


class TilePicture(NamedTuple):
    """One picture of a tile."""

    name: str
    recipe: Recipe
    is_placeholder: bool = False
    """It only says that some monster or item is here."""


class Tileset:
    """The game looks for a name only among the tiles for terrain, for items or for monsters."""

    def __init__(self, game: Game, folder: Path, choices: TileChoices) -> None:
        self.game, self.folder, self.choices = game, folder, choices

    @cached_property
    def terrain(self) -> TileSheet:
        return self._sheet(*_TERRAIN_LISTS)

    @cached_property
    def items(self) -> TileSheet:
        return self._sheet("dc-main.txt")

    @cached_property
    def monsters(self) -> TileSheet:
        return self._sheet("dc-player.txt")

    @property
    def problems(self) -> list[str]:
        return [*self.terrain.problems, *self.items.problems, *self.monsters.problems]

    def _sheet(self, *lists: str) -> TileSheet:
        return read_sheet(lists, lambda name: read_text(self.folder / name))


@lru_cache(maxsize=4)
def tileset_of(game: Game) -> Tileset | None:
    if not game.dat or not game.source or not _has_lists(game.source):
        return None
    folder = Folder(game.dat, game.source)
    name = f"tiles-{digest_of(game.dat)}"
    choices = cached(name, game.fingerprint, lambda: _read_choices(folder))
    return (
        Tileset(game, game.source / "rltiles", choices) if choices["functions"]["feature"] else None
    )


def why_no_tiles(game: Game) -> str:
    """For a game that has no tileset."""
    if not game.dat:
        return "tiles come from a checkout of Crawl, and no game folder is in use"
    if not game.source:
        return f"tiles come from a checkout of Crawl, and {game.dat.parent} is an install"
    if not _has_lists(game.source):
        return f"{game.source / 'rltiles'} has no lists of tiles"
    return f"levdes cannot find where the code in {game.source} picks a terrain's tile"


def _has_lists(source: Path) -> bool:
    return any((source / "rltiles" / name).is_file() for name in _TERRAIN_LISTS)


def _read_choices(folder: Folder) -> TileChoices:
    from levdes.engine.game.readers.tile_data import read_tile_choices  # not needed when cached

    return read_tile_choices(SourceFiles(folder))


def tile_in(sheet: TileSheet, tile: int, picture: int | None = None) -> TilePicture:
    """A tile's first picture, or another of its variants."""
    number = min(tile if picture is None else picture, len(sheet.recipes) - 1)
    return TilePicture(sheet.names.get(tile, ""), sheet.recipes[number])


def chance_at(seed: str, cell: Cell, purpose: str) -> int:
    """A large random number that is fixed for a cell, as the game's choice of a variant is.

    It is not drawn from the roll's dice, so an edit to one cell leaves the others' pictures alone.
    """
    mixed = zlib.crc32(f"{seed} {cell} {purpose}".encode()) * 0x9E3779B97F4A7C15 % 2**64
    return (mixed ^ mixed >> 31) * 0xD6E8FEB86659FD93 % 2**64 >> 32
