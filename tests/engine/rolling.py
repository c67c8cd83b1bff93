"""Short ways to roll a map that a test spells out."""

from collections import Counter
from functools import cache
from textwrap import dedent

from levdes.core.dice import Dice
from levdes.engine.game.finder import no_game
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.roller import Roller
from levdes.engine.natives.table import NativeTable
from levdes.engine.syntax.parser import parse


def vault(headers, *rows, name="test"):
    """A map whose headers start on line 2."""
    lines = [f"NAME: {name}", *filter(None, dedent(headers).strip().split("\n"))]
    return "\n".join([*lines, "MAP", *(rows or ["."]), "ENDMAP", ""])


def roller_of(text, era="modern", game=None):
    return Roller(parse(text, "test.des"), loaded(game or no_game(era)))


def roll(text, seed=1, place=None, **setting):
    roller = roller_of(text, **setting)
    return roller.roll("test", Dice(seed), place and roller.game.place(place))


def outcomes(text, rolls=600, **setting):
    """The share of each result, with rows joined by `/`."""
    roller = roller_of(text, **setting)
    made = (roller.roll("test", Dice(seed)) for seed in range(rolls))
    counts = Counter("failed" if each.error else "/".join(each.rows) for each in made)
    return {outcome: count / rolls for outcome, count in counts.items()}


def error_of(text, **setting):
    error = roll(text, **setting).error
    return error and (error.line, error.rule)


@cache
def loaded(game):
    return LoadedGame(game, NativeTable(game))
