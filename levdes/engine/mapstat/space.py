"""A rough account of the room on a level that is never built: each map takes a rectangle."""

from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.level.layouts.pieces import AREA, box_within
from levdes.engine.level.position import MINIVAULT_MARGIN, TRIES, anywhere, corner_for
from levdes.engine.roll.summary import Summary
from levdes.engine.state.orientation import roll_orientation

_STAIRS = 7
"""On an average level. No map may cover one."""
_MINIVAULT_TRIES = 60


class LevelSpace:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._taken: list[Rect] = []

    def add_stairs(self) -> None:
        self._taken += [box_within(AREA, 1, 1, self._dice) for _ in range(_STAIRS)]

    def claim(self, summary: Summary) -> bool:
        """Whether a map finds room, in the tries that the game would give it."""
        dice = self._dice
        for _ in range(TRIES if summary.orient else _MINIVAULT_TRIES):
            turned = roll_orientation(summary.tags, summary.width, summary.height, dice)
            size = turned.size(summary.width, summary.height)
            if summary.orient:
                corner = corner_for(summary.orient, turned, size, dice)
            else:
                corner = anywhere(size, MINIVAULT_MARGIN, dice)
            rect = Rect.sized(*corner, *size)
            if not any(map(rect.overlaps, self._taken)):
                self._taken.append(rect.grown(1))
                return True
        return False
