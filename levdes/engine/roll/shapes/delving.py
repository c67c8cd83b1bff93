"""Caves dug one cell at a time, by rules on how many open neighbours a cell may have."""

from typing import NamedTuple

from levdes.core.dice import Dice
from levdes.engine.roll.shapes.canvas import COMPASS, PASSABLE, Canvas

_ROCK, _FLOOR = b"x."
_RESTARTS = 50
_SHARES = {2: 8, 3: 7, 4: 6, 5: 5, 6: 5, 7: 4, 8: 4, 9: 4, 10: 3, 11: 3}
"""By default one cell in so many is dug, according to the sum of the two limits."""


class Habits(NamedTuple):
    fewest: int = 2
    most: int = 3
    """How many open neighbours a cell needs, and may have."""
    loops: int = 0
    """The percentage of cells that are dug although they join two passages."""
    cells: int = -1
    window: int = 125
    """How many of the latest candidates the next cell comes from. Few make long tunnels."""


def _joins_passages(ring: int) -> bool:
    """Whether the open cells in a ring of neighbours, one bit each, form separate groups."""
    is_open = [ring >> direction % 8 & 1 for direction in range(10)]
    ends = (is_open[d] and not is_open[d + 1] and (d % 2 or not is_open[d + 2]) for d in range(8))
    return sum(map(bool, ends)) > 1


_JOINS = [_joins_passages(ring) for ring in range(256)]


def delve(canvas: Canvas, dice: Dice, habits: Habits) -> None:
    rock = canvas.grid.count(_ROCK)
    goal = rock // _SHARES[habits.fewest + habits.most] if habits.cells < 0 else habits.cells
    digger = _Digger(canvas, dice, habits, min(goal, rock))
    for _ in range(_RESTARTS + 1):
        if not digger.left or not digger.run():
            return


class _Digger:
    """Works on indices into a grid with a margin, which saves every test of the edge."""

    def __init__(self, canvas: Canvas, dice: Dice, habits: Habits, goal: int) -> None:
        self.left = goal
        self._canvas, self._dice, self._habits = canvas, dice, habits
        self._stride = stride = canvas.width + 2
        self._steps = [dy * stride + dx for dx, dy in COMPASS]
        self._corner = stride + 1
        self._rock = set(self._indices(b"x"))
        self._rings = bytearray(stride * (canvas.height + 2))
        self._candidates: list[int] = []
        for index in self._indices(PASSABLE):
            self._open(index)

    def run(self) -> bool:
        """Dig until done or stuck. False if there was nowhere to start."""
        self._candidates += sorted(index for index in self._rock if self._rings[index])
        if not self._candidates and self._rock:
            self._candidates.append(self._middle())
        start = self._draw(len(self._candidates))
        if start is None:
            return False
        self._candidates.append(start)
        # No cell has enough open neighbours at first, so a few around the start go without.
        nucleus = {start, *(start + step for step in self._steps)}
        self._dig(min(2 * self._habits.fewest, self.left), 0, nucleus)
        self._dig(self.left, self._habits.fewest, self._rock)
        return True

    def _dig(self, count: int, fewest: int, allowed: set[int]) -> None:
        habits, rock = self._habits, self._rock
        while count and (index := self._draw(habits.window)) is not None:
            ring = self._rings[index]
            if index not in rock or index not in allowed:
                continue
            if not fewest <= ring.bit_count() <= habits.most:
                continue
            if _JOINS[ring] and not self._dice.chance(habits.loops, 100):
                continue
            rock.remove(index)
            self._open(index)
            y, x = divmod(index - self._corner, self._stride)
            self._canvas[x, y] = _FLOOR
            exposed = [index + step for step in self._steps if index + step in rock]
            self._dice.shuffle(exposed)
            self._candidates += exposed
            count, self.left = count - 1, self.left - 1

    def _draw(self, window: int) -> int | None:
        if not self._candidates:
            return None
        index = self._candidates.pop(-1 - self._dice.below(min(window, len(self._candidates))))
        # The game takes the top left cell for "no more".
        return None if index == self._corner else index

    def _open(self, index: int) -> None:
        for direction, step in enumerate(self._steps):
            self._rings[index - step] |= 1 << direction

    def _middle(self) -> int:
        cells = [divmod(index, self._stride) for index in sorted(self._rock)]
        mean_y, mean_x = (sum(axis) // len(cells) for axis in zip(*cells, strict=True))
        y, x = min(cells, key=lambda cell: (cell[0] - mean_y) ** 2 + (cell[1] - mean_x) ** 2)
        return y * self._stride + x

    def _indices(self, glyphs: bytes) -> list[int]:
        cells = self._canvas.find(glyphs, self._canvas.box)
        return [self._corner + y * self._stride + x for x, y in cells]
