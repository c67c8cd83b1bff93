"""The Shoals: islands and cliffs in the open sea."""

from math import cos, radians, sin

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.heights import (
    SHALLOWS,
    Heights,
    Range,
    cell_at_distance,
    deepen_sea,
    draw_coast,
    heap_up,
    smooth_heights,
)
from levdes.engine.level.layouts.pieces import (
    WHOLE,
    averaged,
    cells_in,
    draw,
    oval,
    speckle,
)
from levdes.engine.state.level import BOARD, HEIGHT, INSIDE, WIDTH, Level
from levdes.engine.versions.layout_traits import layout_traits

_MARGIN = 6


def draw_shoals(level: Level, game: Game, dice: Dice) -> None:
    traits = layout_traits(game.release)
    if not traits.shoals_by_height:
        _draw_oval_islands(level, game, dice)
        return
    heights = [SHALLOWS - 3] * (WIDTH * HEIGHT)
    islands: list[Cell] = []
    for _ in range(22 - 2 * level.place.depth):
        islands.append(_apart_from(islands, 5, 15, dice))
        _raise_island(heights, islands[-1], dice)
    for _ in range(averaged(7, 2, dice)):
        _raise_cliff(heights, dice)
    smooth_heights(heights)
    level.fill(BOARD.all & ~INSIDE & ~level.mask("vault"), "open_sea")
    draw_coast(level, heights)
    if traits.sea_deepens_early:
        deepen_sea(level, heights)
    level.heights = heights


def _inland(dice: Dice) -> Cell:
    margin = 2 * _MARGIN
    return dice.between(margin, WIDTH - margin - 1), dice.between(margin, HEIGHT - margin - 1)


def _apart_from(others: list[Cell], distance: int, tries: int, dice: Dice) -> Cell:
    for _ in range(tries):
        x, y = _inland(dice)
        if all((x - ox) ** 2 + (y - oy) ** 2 >= distance**2 for ox, oy in others):
            break
    return x, y


def _raise_island(heights: Heights, centre: Cell, dice: Dice) -> None:
    """One large hill, and up to three small ones near it."""
    _raise_hill(heights, centre, dice.between(3, 10), dice.between(50, 60), (80, 110), dice)
    for _ in range(dice.below(4)):
        if near := cell_at_distance(centre, dice.between(2, 10), _MARGIN, dice):
            _raise_hill(heights, near, dice.between(2, 7), dice.between(25, 45), (50, 65), dice)


def _raise_hill(
    heights: Heights, centre: Cell, radius: int, count: int, rise: Range, dice: Dice
) -> None:
    if dice.chance(1, 10):  # an atoll
        heap_up(heights, centre, radius, count, (-rise[1], -rise[0]), _MARGIN, dice)
        radius += 3
    heap_up(heights, centre, radius, count, rise, _MARGIN, dice)


def _raise_cliff(heights: Heights, dice: Dice) -> None:
    """A crooked row of steep peaks."""
    (x, y), length, angle = _inland(dice), dice.between(6, 15), radians(dice.below(360))
    for along in range(-(length // 2), length - length // 2, 3):
        across, down = int(along * cos(angle)), int(along * sin(angle))
        peak = x + across + dice.between(-2, 2), y + down + dice.between(-2, 2)
        heap_up(heights, peak, 3, dice.between(40, 60), (100, 130), _MARGIN, dice)


def _draw_oval_islands(level: Level, game: Game, dice: Dice) -> None:
    """The first Shoals: a few islands, smaller and more with depth, in a walled sea."""
    sea, count = cells_in(WHOLE.shrunk(_MARGIN)), level.place.depth + 1
    if level.place.depth == game.branches[level.place.branch].levels:
        count += dice.below(3)
    size = 20 if count == 2 else 50 // count
    land, centres = 0, list[Cell]()
    for _ in range(count):
        x, y = centre = _apart_from(centres, min(2 * size, 32), 60, dice)
        centres.append(centre)
        down = max(dice.between(size * 3 // 5, size * 9 // 10), 4)
        across = down + dice.between(1, down // 2)
        island = Rect.sized(x - across, y - down, 2 * across, 2 * down)
        land |= oval(island.shrunk(1)) | oval(island) & speckle(50, dice)
    shallows = BOARD.grow(land)
    for _ in range(3):
        shallows |= BOARD.grow_orthogonally(shallows) & speckle(45, dice)
    draw(level, sea, "deep_water")
    draw(level, sea & shallows, "shallow_water")
    draw(level, sea & land, "floor")
