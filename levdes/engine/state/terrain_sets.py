"""Sets of cells by their terrain, alike for a roll and for a whole level."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Protocol

from levdes.core.bitboard import Board, Cell, selector
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.terrain import Feature
from levdes.engine.roll.result import OUTSIDE
from levdes.engine.specs.features import FeatureSpec

_DISPLACING_TRAPS = ("permanent teleport", "dispersal")
_DISPLACING_FEATURES = ("trap_teleport_permanent", "trap_dispersal")
_HARMLESS_TRAPS = ("passage of golubria",)


class TerrainGrid(Protocol):
    """A `Roll` or a `Level`."""

    @property
    def board(self) -> Board: ...
    @property
    def palette(self) -> Sequence[str]: ...
    @property
    def ground(self) -> bytes | bytearray: ...
    @property
    def features(self) -> Mapping[Cell, FeatureSpec]: ...


def cells_where(grid: TerrainGrid, game: Game, test: Callable[[Feature], bool]) -> int:
    """The cells whose feature passes a test. Blanks around a vault never do."""
    return _cells_with(grid, _codes_where(grid.palette, game, test))


def _cells_of_sort(grid: TerrainGrid, game: Game, test: Callable[[Feature], bool]) -> int:
    """The same, for the few tests that are made all the time."""
    return _cells_with(grid, _known_codes(tuple(grid.palette), game, test))


def _cells_with(grid: TerrainGrid, codes: bytes) -> int:
    is_there = any(map(grid.ground.__contains__, codes))
    return grid.board.select(grid.ground, selector(codes)) if is_there else 0


def _codes_where(palette: Sequence[str], game: Game, test: Callable[[Feature], bool]) -> bytes:
    names = enumerate(palette)
    return bytes(code for code, name in names if name != OUTSIDE and test(game.feature(name)))


_known_codes = lru_cache(maxsize=1024)(_codes_where)


def of_kind(grid: TerrainGrid, game: Game, *kinds: str) -> int:
    return _cells_of_sort(grid, game, _kind_test(kinds))


@cache
def _kind_test(kinds: tuple[str, ...]) -> Callable[[Feature], bool]:
    return lambda feature: feature.kind in kinds


def walkable(grid: TerrainGrid, game: Game) -> int:
    """Where a player can go on foot, opening doors on the way."""
    return _cells_of_sort(grid, game, _is_walkable)


def flyable(grid: TerrainGrid, game: Game) -> int:
    """The same, with deep water and lava."""
    return _cells_of_sort(grid, game, _is_flyable)


def mimics(grid: TerrainGrid) -> int:
    return grid.board.bits(cell for cell, spec in grid.features.items() if spec.mimic == 1)


def travellable(grid: TerrainGrid, game: Game) -> int:
    """What the builder counts as a way through: not a trap that always throws the player off."""
    if game.builder_traits.traps_part_zones:
        passable = _cells_of_sort(grid, game, _has_no_trap)
    else:
        traps = (cell for cell, spec in grid.features.items() if spec.trap in _DISPLACING_TRAPS)
        passable = _cells_of_sort(grid, game, _keeps_the_player) & ~grid.board.bits(traps)
    return passable | mimics(grid)


def _is_walkable(feature: Feature) -> bool:
    return feature.walkable


def _is_flyable(feature: Feature) -> bool:
    return feature.walkable or not feature.solid


def _has_no_trap(feature: Feature) -> bool:
    return feature.walkable and (feature.kind != "trap" or feature.name in _HARMLESS_TRAPS)


def _keeps_the_player(feature: Feature) -> bool:
    return feature.walkable and feature.name not in _DISPLACING_FEATURES


def pick_cell(board: Board, cells: int, dice: Dice) -> Cell:
    """One cell of a set that is not empty, each as likely as the next."""
    # Halving finds the nth bit without listing the thousands of others.
    rank, low, high = dice.below(cells.bit_count()), 0, cells.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        if (cells & (1 << middle) - 1).bit_count() > rank:
            high = middle
        else:
            low = middle
    return low % board.width, low // board.width
