"""A rough account of a level that is never built: each map takes a rectangle, and may cut a way."""

from math import exp

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.bounds import builder_size, vault_bounds
from levdes.engine.level.place_stairs import in_a_hell, stone_stairs
from levdes.engine.level.position import (
    MINIVAULT_MARGIN,
    TRIES,
    anywhere,
    corner_for,
    corners_within,
)
from levdes.engine.roll.orientation import roll_orientation
from levdes.engine.roll.summary import Summary
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, holds, rectangle
from levdes.engine.state.terrain_sets import pick_cell

_MINIVAULT_TRIES = 60
_ODDS_SCALE = 10_000
_CUTS = {
    "divisions": 0.019,
    "narrow_caves": 0.014,
    "open": 0,
    "open_caves": 0.015,
    "passages": 0.019,
    "shoals": 0,
    "vaults": 0,
}
"""By type of layout: how likely each cell of a map's width and height is to cut the level.

`benchmarks/cuts.py` measures these on built levels. The types not listed are too alike to tell
apart.
"""
_USUAL_CUTS = 0.011
_HELL_CUTS = 0.024
"""On the small levels. A hell has one stair each way, so even its first map can cut it."""
_FLOODED_CELLS = {"Coc": 45, "Geh": 14}
"""So many scattered cells leave about the room that the water and lava of these branches do."""


class LevelSpace:
    def __init__(self, game: Game, place: Place, dice: Dice) -> None:
        self._game, self._place, self._dice = game, place, dice
        self._bounds = vault_bounds(game, place)
        self._is_small = builder_size(game, place) != (WIDTH, HEIGHT)
        self._taken = self._deep = 0

    def add_layout(self) -> None:
        """Its stairs, which no map may cover, and its deep water or lava."""
        self._taken |= self._scatter(len(stone_stairs(self._place, self._game)))
        self._deep = self._scatter(_FLOODED_CELLS.get(self._place.branch, 0))

    def _scatter(self, count: int) -> int:
        left, top, right, bottom = self._bounds
        across, down, dice = (right - left) // 10, (bottom - top) // 10, self._dice
        return BOARD.bits(
            (dice.between(left + across, right - across), dice.between(top + down, bottom - down))
            for _ in range(count)
        )

    def claim(self, summary: Summary, is_first: bool = False) -> bool:
        """Whether a map finds room, in the tries that the game would give it."""
        dice, is_afloat = self._dice, "water_ok" in summary.tags and self._place.branch != "Geh"
        blocked = self._taken | (0 if is_afloat else self._deep)
        for _ in range(TRIES if summary.orient else _MINIVAULT_TRIES):
            turned = roll_orientation(summary.tags, summary.width, summary.height, dice)
            size = turned.size(summary.width, summary.height)
            allowed = BOARD.all if is_first else corners_within(self._bounds, size)
            if summary.orient:
                corner = corner_for(summary.orient, turned, size, dice)
            elif self._is_small and allowed:
                corner = pick_cell(BOARD, allowed, dice)
            else:
                corner = anywhere(size, MINIVAULT_MARGIN, dice)
            if holds(allowed, corner) and not (rect := rectangle(*corner, *size)) & blocked:
                self._taken |= BOARD.grow(rect)
                return True
        return False

    def cuts_the_level(self, summary: Summary, walled: float, layout: str, is_first: bool) -> bool:
        """`walled` is the share of its edge that the builder's zones cannot cross."""
        is_safe = is_first and not in_a_hell(self._place, self._game)
        usual = 0 if is_safe else _CUTS.get(layout, _USUAL_CUTS)
        span = walled * (summary.width + summary.height - 2)
        spared = exp(-(_HELL_CUTS if self._is_small else usual) * span)
        return not self._dice.chance(round(spared * _ODDS_SCALE), _ODDS_SCALE)
