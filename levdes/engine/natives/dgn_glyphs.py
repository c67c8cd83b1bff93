"""Natives that read and write a map's glyphs, and test what connects to what."""

from typing import Any

from levdes.core.bitboard import Cell, selector
from levdes.engine.lua.binding import lua_class, native, whole
from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.apply_legend import possible_terrain
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.grid import BLANK, INLAID, Grid
from levdes.engine.roll.legend import Legend
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.lua_memory import Column, Columns

lua_class(Columns, "mapgrd")
lua_class(Column, "column")


def _cell(column: Column, y: int) -> Cell:
    if (column.x, y) not in column.draft.grid:
        grid = column.draft.grid
        raise LuaError(f"mapgrd[{column.x}][{y}] is outside the {grid.width}x{grid.height} map")
    return column.x, y


@native("dgn.mapgrd_table")
def mapgrd_table(ctx: RollContext, draft: Draft) -> Columns:
    return ctx.state.lua.mapgrds.setdefault(draft, Columns(draft, {}))


@native("mapgrd:[]")
def column(ctx: RollContext, table: Columns, x: int) -> Column:
    return table.columns.get(x) or table.columns.setdefault(x, Column(table.draft, x))


@native("mapgrd:[]=")
def set_column(ctx: RollContext) -> None:
    raise LuaError("mapgrd takes one glyph at a time: mapgrd[x][y] = glyph")


@native("column:[]")
def get_glyph(ctx: RollContext, column: Column, y: int) -> str:
    return chr(column.draft.grid[_cell(column, y)])


@native("column:[]=")
def set_glyph(ctx: RollContext, column: Column, y: int, glyph: str) -> None:
    if len(glyph) != 1 or glyph == "\0":
        raise LuaError(f"a cell of mapgrd takes a single glyph, not '{glyph}'")
    column.draft.grid[_cell(column, y)] = ord(glyph)


@native("dgn.map")
def rows(ctx: RollContext, draft: Draft, *given: Any) -> list[str] | str | None:
    """Reads the rows or one glyph, adds a row, or with nil drops them all."""
    if not given:
        return [row.decode("latin-1") for row in draft.grid.rows()]
    if given[0] is None:
        draft.clear_map()
    elif len(given) == 2 and all(isinstance(value, int | float) for value in given):
        return chr(draft.grid[_cell(Column(draft, whole(given[0])), whole(given[1]))])
    elif isinstance(given[0], str | int | float):
        draft.grid.add_row(str(given[0]).partition("\0")[0].encode("latin-1"))
    else:
        raise LuaError("map takes a row as a string")
    return None


@native("dgn.normalise")
def normalise(ctx: RollContext, draft: Draft) -> None:
    """Rows are padded as they are added."""


@native("dgn.mapsize")
def mapsize(ctx: RollContext, draft: Draft) -> tuple[int, int]:
    return draft.grid.width, draft.grid.height


@native("dgn.original_map")
def original_map(ctx: RollContext, draft: Draft) -> Draft | None:
    """The map as written. While it is being loaded there is no other yet."""
    if ctx.loading or not draft.source:
        return None
    grid = Grid(row.glyphs for row in draft.source.rows)
    return Draft(draft.name, draft.source, set(draft.tags), draft.orient, grid=grid)


@native("dgn.gly_points")
def gly_points(ctx: RollContext, draft: Draft, glyph: str) -> tuple[int, ...]:
    return tuple(n for cell in draft.grid.find(glyph[:1].encode("latin-1")) for n in cell)


@native("dgn.gly_point")
def gly_point(ctx: RollContext, draft: Draft, glyph: str) -> tuple[int, ...]:
    return gly_points(ctx, draft, glyph)[:2]


def _is_passable(ctx: RollContext, legend: Legend, glyph: int) -> list[bool]:
    features = map(ctx.game.feature, possible_terrain(legend, glyph, ctx.game.era))
    return [feature.walkable or feature.kind == "trap" for feature in features]


def _passable_among(ctx: RollContext, draft: Draft, legend: Legend, glyph: int, cells: int) -> int:
    """A glyph that may or may not be passable is rolled for each cell, as in the game."""
    outcomes, meaning = _is_passable(ctx, legend, glyph), legend.meanings.get(glyph)
    if len(set(outcomes)) == 1 or not meaning or not meaning.feature:
        return cells if outcomes[0] else 0
    board, weights = draft.grid.board, meaning.feature.choices.weights
    return board.bits(c for c in board.cells(cells) if outcomes[ctx.dice.weighted(weights)])


def _touched_from(ctx: RollContext, draft: Draft, start: Cell) -> tuple[int, int]:
    """The cells that can be walked to, and those and their neighbours."""
    grid, passable = draft.grid, 0
    board = grid.board
    for glyph in sorted(set(grid.cells) - {BLANK, INLAID}):
        cells = board.select(grid.cells, selector(bytes([glyph])))
        passable |= _passable_among(ctx, draft, draft.legend, glyph, cells)
    for cell, (glyph, legend) in draft.inlays.items():
        if grid[cell] == INLAID:
            passable |= _passable_among(ctx, draft, legend, glyph, board.bit(cell))
    # The start need not be passable, and a goal need only be touched.
    origin = board.bit(start) if start in grid else 0
    reached = board.flood(origin, passable | origin)
    return reached, board.grow(reached)


def _goals_touched(ctx: RollContext, draft: Draft, numbers: tuple[int, ...]) -> list[bool]:
    if len(numbers) < 4:
        raise LuaError("a test of connection needs at least two points")
    start, *goals = zip(numbers[::2], numbers[1::2], strict=False)
    _, touched = _touched_from(ctx, draft, start)
    board = draft.grid.board
    return [goal in draft.grid and bool(touched & board.bit(goal)) for goal in goals]


@native("dgn.points_connected")
def points_connected(ctx: RollContext, draft: Draft, *numbers: int) -> bool:
    return all(_goals_touched(ctx, draft, numbers))


@native("dgn.any_point_connected")
def any_point_connected(ctx: RollContext, draft: Draft, *numbers: int) -> bool:
    return any(_goals_touched(ctx, draft, numbers))


@native("dgn.has_exit_from")
def has_exit_from(ctx: RollContext, draft: Draft, x: int, y: int) -> bool:
    reached, touched = _touched_from(ctx, draft, (x, y))
    board = draft.grid.board
    return bool(reached & board.border or touched & board.select(draft.grid.cells, selector(b" ")))
