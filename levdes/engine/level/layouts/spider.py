"""The tunnels that are dug outwards from a primary vault of the Spider Nest."""

from levdes.core.bitboard import selector
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.roll.shapes.canvas import Canvas
from levdes.engine.roll.shapes.delving import Habits, delve
from levdes.engine.state.level import BOARD, HEIGHT, INSIDE, WIDTH, Level


def draw_spider_nest(level: Level, game: Game, dice: Dice) -> None:
    if dice.chance(1, 20):
        fewest, most = 3, 4
    elif dice.chance(1, 10):
        fewest, most = 1, dice.between(5, 7)
    else:
        fewest, most = 2, dice.between(3, 8)
    loops, window = dice.pick((0, 5, 20, 50, 100)), dice.pick((1, 20, 125, 500, 999_999))
    rock = level.cells_of("rock_wall") & INSIDE & ~level.mask("vault")
    canvas = Canvas(bytearray(b"X" * (WIDTH * HEIGHT)), WIDTH, HEIGHT)
    canvas.paint(BOARD.cells(rock), ord("x"))
    canvas.paint(BOARD.cells(level.cells_of("floor")), ord("."))
    delve(canvas, dice, Habits(fewest, most, loops, window=window))
    level.fill(rock & BOARD.select(canvas.grid, selector(b".")), "floor")
