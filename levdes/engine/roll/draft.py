"""A map while its Lua and headers are still working on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from levdes.core.bitboard import Cell, selector
from levdes.core.origin import Origin
from levdes.engine.roll.grid import INLAID, Grid, cells_by_index
from levdes.engine.roll.legend import Legend
from levdes.engine.roll.orientation import Orientation
from levdes.engine.roll.result import Marker, Step, Subvault
from levdes.engine.roll.summary import SubvaultMask, Summary
from levdes.engine.specs.base import Weighted
from levdes.engine.specs.depths import Depths, Odds
from levdes.engine.specs.monsters import MonsterSpec
from levdes.engine.syntax.des_file import MapSource

_STEPS_KEPT = 2000
_ONLY_INLAID = selector(bytes([INLAID]))

Layer = Literal["colour", "tile", "ftile", "rtile", "fheight", "kprop"]


class Paint(NamedTuple):
    """A colour, tile or property, attached to the cells that held a glyph at that moment."""

    layer: Layer
    choices: Weighted[str]
    fixed: bool
    cells: list[Cell]


class Inlay(NamedTuple):
    """A cell that a subvault filled: its glyph there, and the legend to read it by."""

    glyph: int
    legend: Legend


class Merged(NamedTuple):
    """A subvault in its parent. Those inside it stay in its own coordinates until the end."""

    name: str
    file: str
    tags: frozenset[str]
    origin: Origin
    cells: dict[Cell, Cell]
    """Where in the parent each of its cells went."""
    inner: list["Merged"]

    def flattened(self, found: list[Subvault]) -> None:
        cells = self.cells
        found.append(
            Subvault(self.name, self.file, self.tags, frozenset(cells.values()), self.origin)
        )
        for each in self.inner:
            kept = {own: cells[cell] for own, cell in each.cells.items() if cell in cells}
            each._replace(cells=kept).flattened(found)


@dataclass(slots=True, eq=False)
class Draft:
    name: str
    source: MapSource | None = None
    """None for a map that Lua only asks about."""
    tags: set[str] = field(default_factory=set)
    orient: str = ""
    depths: Depths = Depths()  # noqa: RUF009
    place: Depths = Depths()  # noqa: RUF009
    weights: tuple[Odds, ...] = ()
    chances: tuple[Odds, ...] = ()
    grid: Grid = field(default_factory=Grid)
    legend: Legend = field(default_factory=Legend)
    paints: list[Paint] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    inlays: dict[Cell, Inlay] = field(default_factory=dict)
    subvaults: list[Merged] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    feature_names: dict[str, str] = field(default_factory=dict)
    random_monsters: Weighted[MonsterSpec] | None = None
    steps: list[Step] = field(default_factory=list)
    box: SubvaultMask | None = None
    """Set while it is built as a subvault."""
    asked_for_box: bool = False
    offered: list[tuple[str, SubvaultMask | None]] = field(default_factory=list)
    """The subvault tags that it named while being loaded."""
    deferred: list[tuple[str, str, Callable[[], None]]] | None = None
    """The transforms that wait for the end of the main chunk, in an era that defers them."""
    ran_lua: bool = False
    _shown: tuple[object, object, int] = None, None, 0

    @classmethod
    def of(cls, summary: Summary, source: MapSource | None = None) -> "Draft":
        """What a map set while it was loaded stays set in each of its rolls."""
        tags = set(summary.tags)
        return cls(summary.name, source, tags, summary.orient, summary.depths, summary.place)

    def clear_map(self) -> None:
        """Drop the rows, and with them all that is keyed to a glyph or tied to a cell."""
        self.grid, self.legend.meanings = Grid(), {}
        self.paints, self.markers, self.inlays, self.subvaults = [], [], {}, []

    def all_subvaults(self) -> tuple[Subvault, ...]:
        """At every depth, each before those inside it."""
        found: list[Subvault] = []
        for each in self.subvaults:
            each.flattened(found)
        return tuple(found)

    def shown(self) -> bytes:
        """The glyphs, with subvaults' own where they were merged."""
        if not self.inlays:
            return bytes(self.grid.cells)
        # Each step is recorded, and few of them change which cells are inlaid.
        grid = self.grid
        layout = grid.width, len(self.subvaults), grid.cells.translate(_ONLY_INLAID)
        if layout != self._shown[0] or self.inlays is not self._shown[1]:
            changes, width = bytearray(len(grid.cells)), grid.width
            for (x, y), inlay in self.inlays.items():
                if grid.cells[y * width + x] == INLAID:
                    changes[y * width + x] = inlay.glyph ^ INLAID
            self._shown = layout, self.inlays, int.from_bytes(changes)
        return (int.from_bytes(grid.cells) ^ self._shown[2]).to_bytes(len(grid.cells))

    def record(self, action: str, argument: str, key: bytes, origin: Origin) -> None:
        steps = self.steps
        # A loop that draws cell by cell is one step.
        repeats = (
            not argument and steps and (steps[-1].action, steps[-1].origin) == (action, origin)
        )
        if repeats or len(steps) >= _STEPS_KEPT:
            steps.pop()
        steps.append(Step(action, argument, key, origin, self.grid.width, self.shown()))

    def rearrange(self, orientation: Orientation) -> None:
        """Mirror or turn all that is tied to a cell."""
        old = self.grid
        self.grid = Grid(orientation.rows(bytes(old.cells), old.width))
        move = _moves(orientation, old.width, old.height).__getitem__
        self.paints = [p._replace(cells=list(map(move, p.cells))) for p in self.paints]
        self.markers = [moved_marker(m, move((m.x, m.y))) for m in self.markers]
        self.inlays = {move(cell): inlay for cell, inlay in self.inlays.items()}
        self.subvaults = [
            each._replace(cells={own: move(cell) for own, cell in each.cells.items()})
            for each in self.subvaults
        ]


@lru_cache(maxsize=32)
def _moves(orientation: Orientation, width: int, height: int) -> dict[Cell, Cell]:
    return {cell: orientation.apply(cell, width, height) for cell in cells_by_index(width, height)}


@lru_cache(maxsize=64)
def row_origins(source: MapSource) -> list[Origin]:
    return [Origin(source.file, row.line) for row in source.rows]


def moved_marker(marker: Marker, cell: Cell) -> Marker:
    return Marker(
        *cell, marker.text, marker.origin, marker.properties, marker.triggers, marker.handle
    )
