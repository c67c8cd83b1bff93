"""The large figures that several layouts are made of: octagons and walled rooms."""

from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.corridors import is_wall
from levdes.engine.level.layouts.pieces import (
    draw,
    rim_of,
    sides_of,
    weighted,
)
from levdes.engine.state.level import BOARD, Level, rectangle
from levdes.engine.state.terrain_sets import cells_where, pick_cell


def liquid_for(level: Level, feature: str) -> str:
    """Some branches have no lava."""
    no_lava = level.place.branch in ("Crypt", "Tomb", "Coc")
    return "shallow_water" if no_lava and feature == "lava" else feature


def draw_octagon(level: Level, game: Game, box: Rect, oblique: int, feature: str) -> None:
    """Hollow it out of the walls, and leave what is open already. It ends one short of the box."""
    cells, width = 0, box.width - 1
    turn = max(width - oblique + 1, 0)
    for x in range(width):
        cut = max(oblique - min(x, turn), 0) + max(x - turn, 0)
        cells |= rectangle(box.left + x, box.top + cut, 1, box.height - 1 - 2 * cut)
    feature = liquid_for(level, feature)
    over = cells_where(level, game, is_wall)
    if feature == "shallow_water":
        over |= level.cells_of("floor")
    if not game.feature(feature).solid:
        draw(level, cells & level.cells_of("closed_door"), "floor")
    draw(level, cells & over, feature)


def draw_walled_room(level: Level, game: Game, box: Rect, wall: str, dice: Dice) -> None:
    """Walls around a piece of open floor, with one to three doors."""
    draw(level, rim_of(box) & level.cells_of("floor"), wall)
    opened = BOARD.all ^ cells_where(level, game, is_wall)
    sides = sum(sides_of(box).values())
    spots = sides & (opened << 1 & opened >> 1 | _between_rows(opened))
    count = weighted({1: 23, 2: 54, 3: 23}, dice)
    if (box.width - 1) * (box.height - 1) < 36:
        count = max(count - 1, 1)
    doors = 0
    for _ in range(min(count, spots.bit_count())):
        doors |= BOARD.bit(pick_cell(BOARD, spots & ~doors, dice))
    draw(level, doors, "closed_door")


def _between_rows(cells: int) -> int:
    return cells << BOARD.width & cells >> BOARD.width
