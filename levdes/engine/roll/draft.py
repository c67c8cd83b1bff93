"""A map while its Lua and headers are still working on it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.origin import Origin
from levdes.engine.roll.grid import INLAID, Grid
from levdes.engine.roll.legend import Legend
from levdes.engine.roll.result import Marker, Step, Subvault
from levdes.engine.roll.summary import SubvaultMask, Summary
from levdes.engine.specs.base import Weighted
from levdes.engine.specs.depths import Depths, Odds
from levdes.engine.specs.monsters import MonsterSpec
from levdes.engine.syntax.des_file import MapSource

_STEPS_KEPT = 2000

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
        grid = self.grid.copy()
        for cell, inlay in self.inlays.items():
            if grid[cell] == INLAID:
                grid[cell] = inlay.glyph
        return bytes(grid.cells)

    def record(self, action: str, argument: str, key: bytes, origin: Origin) -> None:
        step = Step(action, argument, key, origin, self.grid.width, self.shown())
        last = self.steps[-1] if self.steps else None
        # A loop that draws cell by cell is one step.
        repeats = last and not argument and (last.action, last.origin) == (action, origin)
        if repeats or len(self.steps) >= _STEPS_KEPT:
            self.steps[-1] = step
        else:
            self.steps.append(step)

    def rearrange(self, width: int, height: int, move: Callable[[Cell], Cell]) -> None:
        """Mirror or turn all that is tied to a cell."""
        old, self.grid = self.grid, Grid([b" " * width] * height)
        for y in range(old.height):
            for x in range(old.width):
                self.grid[move((x, y))] = old[x, y]
        self.paints = [p._replace(cells=list(map(move, p.cells))) for p in self.paints]
        self.markers = [moved_marker(m, move((m.x, m.y))) for m in self.markers]
        self.inlays = {move(cell): inlay for cell, inlay in self.inlays.items()}
        self.subvaults = [
            each._replace(cells={own: move(cell) for own, cell in each.cells.items()})
            for each in self.subvaults
        ]


def moved_marker(marker: Marker, cell: Cell) -> Marker:
    return replace(marker, x=cell[0], y=cell[1])
