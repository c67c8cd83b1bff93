"""The table of named arguments that the builder's natives take: `fill_area { x1 = 3 }`."""

from typing import Any

from levdes.core.bitboard import Cell
from levdes.core.rect import Rect
from levdes.engine.lua.binding import Table
from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.shapes.canvas import PASSABLE, Canvas
from levdes.engine.runtime.context import RollContext


class NamedArguments:
    """Also holds the map to draw on, whose size is the default for a box."""

    def __init__(self, draft: Draft, table: Table | None) -> None:
        grid = draft.grid
        self.canvas = Canvas(grid.cells, grid.width, grid.height)
        self._table: dict[Any, Any] = table or {}

    def __contains__(self, name: str) -> bool:
        return name in self._table

    def number(self, name: str, default: int) -> int:
        value = self._table.get(name, default)
        try:
            if not isinstance(value, bool):
                return int(float(value))
        except (TypeError, ValueError, OverflowError):
            pass
        raise LuaError(f"'{name}' must be a number")

    def flag(self, name: str, default: bool = False) -> bool:
        value = self._table.get(name, default)
        if not isinstance(value, bool):
            raise LuaError(f"'{name}' must be true or false")
        return value

    def glyphs(self, name: str, default: bytes = b"") -> bytes:
        value = self._table.get(name)
        if value is None:
            return default
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise LuaError(f"'{name}' must be a string of glyphs")
        return (value if isinstance(value, str) else f"{value:.14g}").encode("latin-1")

    def glyph(self, name: str, default: bytes = b"") -> int:
        """With no default it must be given."""
        value = self.glyphs(name, default)
        if len(value) != 1:
            raise LuaError(f"'{name}' must be a single glyph")
        return value[0]

    def weights(self, ctx: RollContext, name: str) -> dict[int, int]:
        """A table of glyph = weight. Anything else in it is ignored."""
        table, values = self._table.get(name), ctx.lua.values
        pairs = values.fields(table).items() if values.type_of(table) == "table" else ()
        return {
            ord(key[0]): int(min(weight, 10000))
            for key, weight in sorted(pair for pair in pairs if isinstance(pair[0], str))
            if key and type(weight) in (int, float) and weight >= 1
        }

    def cell(self, suffix: str = "", default: int = -1) -> Cell:
        """`x` and `y`, which must lie on the map."""
        cell = self.number(f"x{suffix}", default), self.number(f"y{suffix}", default)
        if not self.canvas.box.holds(cell):
            raise self.outside(f"x{suffix}, y{suffix} = {cell[0]}, {cell[1]}")
        return cell

    def outside(self, what: str) -> LuaError:
        return LuaError(f"{what} is outside the {self.canvas.width}x{self.canvas.height} map")

    @property
    def box(self) -> Rect:
        corners = zip(("x1", "y1", "x2", "y2"), self.canvas.box, strict=True)
        return Rect.between(*(self.number(name, default) for name, default in corners))

    @property
    def passable(self) -> bytes:
        return self.glyphs("passable", PASSABLE)
