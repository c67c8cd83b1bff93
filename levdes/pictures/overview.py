"""A level shrunk to fit a pane: its ground as dots, with the stairs and the like on top."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from levdes.core.bitboard import Cell
from levdes.pictures.picture import BLANK, Look, Picture

if TYPE_CHECKING:
    from levdes.engine.game.game import Game
    from levdes.engine.state.level import Level

_BRAILLE = 0x2800
_DOT_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
"""By row and column. A dot is about as wide as it is high."""
_MOSTLY = 0.6
_LANDMARKS = ("stair", "hatch", "branch", "portal", "altar", "shop")


class FloorPlan(NamedTuple):
    """What of a level is worth showing when there is no room for each cell."""

    ground: frozenset[Cell] = frozenset()
    """Where one can walk."""
    liquid: frozenset[Cell] = frozenset()
    landmarks: frozenset[Cell] = frozenset()

    @property
    def columns(self) -> range:
        return _span([x for x, _ in self.ground | self.liquid])

    @property
    def rows(self) -> range:
        return _span([y for _, y in self.ground | self.liquid])

    @property
    def centre(self) -> Cell:
        columns, rows = self.columns, self.rows
        return columns[len(columns) // 2], rows[len(rows) // 2]


def floor_plan(level: "Level", game: "Game") -> FloorPlan:
    from levdes.engine.state.terrain_sets import cells_where, of_kind, walkable

    sets = (
        walkable(level, game),
        of_kind(level, game, "deep_water", "lava"),
        cells_where(level, game, lambda feature: feature.kind.startswith(_LANDMARKS)),
    )
    return FloorPlan(*(frozenset(level.board.cells(cells)) for cells in sets))


def _span(values: Sequence[int]) -> range:
    return range(min(values, default=0), max(values, default=0) + 1)


class Overview:
    """A *cell* is in the level, a *spot* in the overview. Without `dots` it is all ASCII."""

    def __init__(self, plan: FloorPlan, width: int, height: int, *, dots: bool) -> None:
        self._plan, self._dots = plan, dots
        columns, rows = plan.columns, plan.rows
        needed = max(len(columns) / (2 * max(width, 1)), len(rows) / (4 * max(height, 1)))
        # Whole numbers of dots to a cell keep corridors even, where there is room for that.
        cells_a_dot = 0.5 if needed <= 0.5 else max(needed, 1)
        self._across, self._down = _cuts(columns, cells_a_dot, 2), _cuts(rows, cells_a_dot, 4)

    def shrink(self, level: Picture) -> Picture:
        return Picture(
            tuple(
                tuple(self._look(level, across, down) for across in self._across)
                for down in self._down
            )
        )

    def spot_of(self, cell: Cell) -> Cell:
        return _nearest(self._across, cell[0]), _nearest(self._down, cell[1])

    def cell_at(self, spot: Cell) -> Cell:
        """The one of its cells that is most worth a look."""
        cells, plan = _cells(self._across[spot[0]], self._down[spot[1]]), self._plan
        return max(cells, key=lambda cell: (cell in plan.landmarks, cell in plan.ground))

    def _look(self, level: Picture, across: list[range], down: list[range]) -> Look:
        cells, plan = _cells(across, down), self._plan
        overlays = {level.at(cell).overlay for cell in cells} - {""}
        overlay = min(overlays, key=lambda role: (role == "overlay.vault", role), default="")
        if marks := [cell for cell in cells if cell in plan.landmarks]:
            return level.at(marks[0])._replace(overlay=overlay)
        ground = [cell for cell in cells if cell in plan.ground]
        shown = ground or [cell for cell in cells if cell in plan.liquid]
        look = Counter(map(level.at, shown)).most_common(1)[0][0] if shown else BLANK
        if ground and self._dots:
            look = look._replace(glyph=chr(_BRAILLE + self._pattern(across, down)), symbol="")
        elif ground:
            glyph = "." if len(ground) >= _MOSTLY * len(cells) else ":"
            look = look._replace(glyph=glyph, symbol="")
        return look._replace(overlay=overlay)

    def _pattern(self, across: list[range], down: list[range]) -> int:
        pattern, ground = 0, self._plan.ground
        for rows, bits in zip(down, _DOT_BITS, strict=False):
            for columns, bit in zip(across, bits, strict=False):
                under = [(x, y) in ground for y in rows for x in columns]
                pattern |= bit * (2 * sum(under) >= len(under))
        return pattern


def _cuts(span: range, cells_a_dot: float, dots: int) -> list[list[range]]:
    """Along one axis: for each character, the cells under each of its dots."""
    count = ceil(len(span) / cells_a_dot - 1e-9)
    edges = [span.start + int(index * cells_a_dot) for index in range(count)] + [span.stop]
    under = [range(start, max(stop, start + 1)) for start, stop in pairwise(edges)]
    return [under[first : first + dots] for first in range(0, count, dots)]


def _cells(across: list[range], down: list[range]) -> list[Cell]:
    columns = range(across[0].start, across[-1].stop)
    return [(x, y) for y in range(down[0].start, down[-1].stop) for x in columns]


def _nearest(cuts: list[list[range]], at: int) -> int:
    return next((index for index, dots in enumerate(cuts) if at < dots[-1].stop), len(cuts) - 1)
