"""The Swamp: patches of mud and water, which run together among the trees."""

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.basic import draw_basic
from levdes.engine.level.layouts.heights import (
    cell_at_distance,
    draw_bands,
    heap_up,
    smooth_heights,
)
from levdes.engine.level.layouts.pieces import WHOLE, cells_in, draw, speckle
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Level
from levdes.engine.versions.layout_traits import SwampShape, layout_traits

_MARGIN = 15
_SPACING = 4


def draw_swamp(level: Level, game: Game, dice: Dice) -> None:
    if shape := layout_traits(game.release).swamp:
        _draw_patches(level, game.era.terrain_of("t", "Swamp"), shape, dice)
    else:
        draw_basic(level, game, dice)
        flood_level(level, dice)


def _draw_patches(level: Level, tree: str, shape: SwampShape, dice: Dice) -> None:
    heights, depth = [shape.base] * (WIDTH * HEIGHT), level.place.depth
    most = max(25 - 3 * (depth - 1) // 2, 5)
    for y in range(_MARGIN, HEIGHT - _MARGIN - 1, _SPACING):
        for x in range(_MARGIN, WIDTH - _MARGIN - 1, _SPACING):
            centre = cell_at_distance((x, y), 9, _MARGIN, dice) or (x, y)
            # The middle of the level is the wettest.
            lift = (1600 - (centre[0] - WIDTH // 2) ** 2 - (centre[1] - HEIGHT // 2) ** 2) // 160
            radius, count = dice.between(2, 6), dice.between(5, most)
            heap_up(heights, centre, radius, count, (8 + lift, 17 + lift), _MARGIN, dice)
    smooth_heights(heights)
    pools = max(shape.pools_above - shape.pools_rise * depth, shape.floor_above)
    starts = [shape.shallows_above + 1, shape.floor_above + 1, pools + 1]
    features = [tree, "shallow_water", "floor", "shallow_water", "deep_water"]
    starts += [shape.deep_from] if shape.deep_from else []
    inside = cells_in(WHOLE.shrunk(shape.margin))
    level.fill(BOARD.all & ~inside & ~level.mask("vault"), tree)
    draw_bands(level, heights, inside, starts, features)
    if shape.ragged:
        thinned = inside & speckle(50, dice) & level.cells_of(tree)
        draw_bands(level, heights, thinned, [shape.base + 1], [tree, "shallow_water"])


def flood_level(level: Level, dice: Dice) -> None:
    """The first Swamp: an ordinary level, with most of its walls under water."""
    area = cells_in(WHOLE.shrunk(5))
    draw(level, area & level.cells_of("closed_door", "secret_door"), "floor")
    rock = area & level.cells_of("rock_wall")
    draw(level, area & level.cells_of("floor") & speckle(33, dice), "shallow_water")
    shallow = rock & speckle(50, dice)
    draw(level, shallow, "shallow_water")
    draw(level, (rock ^ shallow) & speckle(67, dice), "deep_water")
