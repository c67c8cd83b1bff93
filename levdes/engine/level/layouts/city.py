"""The chaotic city: blocks and houses of all sizes, packed until only alleys are left."""

from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.halls import draw_octagon, draw_walled_room
from levdes.engine.level.layouts.pieces import (
    cells_in,
    draw,
    weighted,
)
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Level, rectangle

_TOWN = rectangle(10, 10, WIDTH - 19, HEIGHT - 19)
_MARKET = Rect.sized(25, 25, 31, 21)
_TRIES = {1000: 1, 2000: 8, 3000: 24, 4000: 32, 5000: 16}
_FIRST_WALL = {"rock_wall": 10, "stone_wall": 5, "metal_wall": 3}
_NEXT_WALL = {"rock_wall": 261, "stone_wall": 116, "metal_wall": 40}


def draw_city(level: Level, game: Game, dice: Dice, only_wall: str | None = None) -> None:
    draw(level, _TOWN & level.cells_of("rock_wall"), "floor")
    vaults, below = level.mask("vault"), dice.below
    taken = BOARD.grow(BOARD.all ^ level.cells_of("floor")) | vaults
    wall = only_wall or weighted(_FIRST_WALL, dice)
    for _ in range(weighted(_TRIES, dice)):
        width, height = 4 + below(7) + below(5), 4 + below(7) + below(5)
        left, top = 11 + below(WIDTH - 20 - width), 11 + below(HEIGHT - 20 - height)
        if (
            taken >> top * WIDTH + left & 1
            or (cells := rectangle(left, top, width, height)) & taken
        ):
            continue
        taken |= BOARD.grow(cells)
        if not only_wall and dice.chance(1, 3):
            wall = weighted(_NEXT_WALL, dice)
        if dice.chance(1, 3):
            # Its inside stays free, so a large house may get a block of its own.
            house = Rect.sized(left, top, width, height)
            taken ^= cells_in(house.shrunk(2))
            draw_walled_room(level, game, house, wall, dice)
        else:
            draw(level, cells, wall)
    if not cells_in(_MARKET) & vaults and dice.chance(1, 4):
        oblique = dice.between(5, 24) if dice.chance(3, 4) else 0
        feature = dice.pick(("deep_water", "lava")) if dice.chance(1, 10) else "floor"
        draw_octagon(level, game, _MARKET, oblique, feature)
