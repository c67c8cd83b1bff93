"""A rough account of a level that is never built: each map takes a rectangle, and may cut a way."""

from math import exp

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.bounds import builder_size, vault_bounds
from levdes.engine.level.place_stairs import stone_stairs
from levdes.engine.level.position import (
    MINIVAULT_MARGIN,
    TRIES,
    anywhere,
    corner_for,
    corners_within,
)
from levdes.engine.roll.summary import Summary
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, holds, rectangle
from levdes.engine.state.orientation import roll_orientation

_MINIVAULT_TRIES = 200
_ODDS_SCALE = 10_000
_CUTS = {
    "city": 0.006,
    "corridors": 0.003,
    "divisions": 0.019,
    "narrow_caves": 0.014,
    "open": 0,
    "open_caves": 0.015,
    "passages": 0.019,
    "shoals": 0,
    "vaults": 0,
}
"""By type of layout: how likely each cell of a map's width and height is to cut the level.

`benchmarks/cuts.py` measures these on built levels.
"""
_USUAL_CUTS = 0.009


class LevelSpace:
    def __init__(self, game: Game, place: Place, dice: Dice) -> None:
        self._game, self._place, self._dice = game, place, dice
        self._bounds = vault_bounds(game, place)
        self._taken = 0

    def add_stairs(self) -> None:
        """No map may cover one."""
        width, height = builder_size(self._game, self._place)
        margin = (WIDTH - width) // 2 + width // 10, (HEIGHT - height) // 2 + height // 10
        for _ in stone_stairs(self._place, self._game):
            x = self._dice.between(margin[0], WIDTH - 1 - margin[0])
            self._taken |= BOARD.bit((x, self._dice.between(margin[1], HEIGHT - 1 - margin[1])))

    def claim(self, summary: Summary, is_first: bool = False) -> bool:
        """Whether a map finds room, in the tries that the game would give it."""
        dice = self._dice
        for _ in range(TRIES if summary.orient else _MINIVAULT_TRIES):
            turned = roll_orientation(summary.tags, summary.width, summary.height, dice)
            size = turned.size(summary.width, summary.height)
            if summary.orient:
                corner = corner_for(summary.orient, turned, size, dice)
            else:
                corner = anywhere(size, MINIVAULT_MARGIN, dice)
            if is_first or holds(corners_within(self._bounds, size), corner):
                rect = rectangle(*corner, *size)
                if not rect & self._taken:
                    self._taken |= BOARD.grow(rect)
                    return True
        return False

    def cuts_the_level(self, summary: Summary, walled: float, layout: str) -> bool:
        """`walled` is the share of its edge that the builder's zones cannot cross."""
        span = walled * (summary.width + summary.height - 2)
        spared = exp(-_CUTS.get(layout, _USUAL_CUTS) * span)
        return not self._dice.chance(round(spared * _ODDS_SCALE), _ODDS_SCALE)
