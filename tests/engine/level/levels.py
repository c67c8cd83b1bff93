"""Small files, and the levels that are built from them."""

from textwrap import dedent

from levdes.core.dice import Dice, Seed
from levdes.engine.game.game import Game
from levdes.engine.level.builder import build_level, preview_level
from levdes.engine.state.level import BOARD
from levdes.engine.state.terrain_sets import walkable
from tests.engine.rolling import roller_of

HUT = "ccccc/c...c/+.G.c/c...c/ccccc"


def vault(name, headers="", rows=HUT):
    drawing = ["MAP", *rows.split("/"), "ENDMAP"] if rows else []
    return "\n".join([f"NAME: {name}", *dedent(headers).strip().splitlines(), *drawing, "", ""])


def release(era, minor):
    game = Game(era)
    game.version = (0, minor)
    return game


def around(text, seed=1, place="D:5", era="modern", name="test"):
    """The level around a map, and the game that it is of."""
    roller = roller_of(text, era)
    return preview_level(roller, name, Seed(seed), roller.game.place(place)), roller.game


def many_around(text, count=12, place="D:5", era="modern"):
    roller = roller_of(text, era)
    where = roller.game.place(place)
    return [preview_level(roller, "test", Seed(seed), where) for seed in range(count)]


def built(text, place, seed=1, era="modern", tag=None):
    roller = roller_of(text, era)
    return build_level(roller, roller.new_game(Dice(seed)), roller.game.place(place), tag=tag)


def count(level, *names):
    return level.cells_of(*names).bit_count()


def names(level):
    return [vault.name for vault in level.vaults]


def reached_from(level, game, cells):
    return BOARD.flood(cells, walkable(level, game))
