"""The builder's natives that measure a map, search it, and draw plain figures on it."""

from levdes.core.bitboard import Cell
from levdes.engine.lua.binding import Table, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.named_arguments import NamedArguments
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.shapes import figures, paths
from levdes.engine.roll.shapes.canvas import Rect, around
from levdes.engine.runtime.context import RollContext
from levdes.engine.versions.spec_traits import dialect_of

_RESHAPED = 13
"""The release that gave circles, boxes and their doors today's form."""
_WANDERING_PATHS = 16
_FAIR_FARTHEST = 31
"""Before this release, `farthest_from` always gave the last cell but one that it visited."""


def is_early(ctx: RollContext, release: int = _RESHAPED) -> bool:
    return dialect_of(ctx.game).newest < release


def _vault_cells(ctx: RollContext) -> int:
    return int(ctx.level.mask("vault")) if ctx.level else 0


def _in_vault(ctx: RollContext) -> paths.InVault:
    cells = _vault_cells(ctx)
    return (set(ctx.level.board.cells(cells)) if cells else set()).__contains__


@native("dgn.width")
def width(ctx: RollContext, draft: Draft) -> int:
    return draft.grid.width


@native("dgn.height")
def height(ctx: RollContext, draft: Draft) -> int:
    return draft.grid.height


@native("dgn.extend_map")
def extend_map(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    fill = bytes([given.glyph("fill", b"x")])
    draft.grid.extend(given.number("width", 1), given.number("height", 1), fill)


@native("dgn.is_valid_coord")
def is_valid_coord(ctx: RollContext, draft: Draft, table: Table | None) -> bool:
    given = NamedArguments(draft, table)
    return (given.number("x", -1), given.number("y", -1)) in draft.grid


@native("dgn.is_passable_coord")
def is_passable_coord(ctx: RollContext, draft: Draft, table: Table | None) -> bool:
    given = NamedArguments(draft, table)
    return given.canvas[given.cell()] in given.passable


@native("dgn.count_feature_in_box")
def count_feature_in_box(ctx: RollContext, draft: Draft, table: Table | None) -> int:
    given = NamedArguments(draft, table)
    return given.canvas.count(given.box, given.glyphs("feat"))


@native("dgn.count_antifeature_in_box")
def count_antifeature_in_box(ctx: RollContext, draft: Draft, table: Table | None) -> int:
    return NamedArguments(draft, table).box.area - count_feature_in_box(ctx, draft, table)


@native("dgn.count_neighbors")
def count_neighbors(ctx: RollContext, draft: Draft, table: Table | None) -> int:
    """The cell itself counts too."""
    given = NamedArguments(draft, table)
    return given.canvas.count(Rect.about(given.cell(), 1), given.glyphs("feat"))


@native("dgn.count_passable_neighbors")
def count_passable_neighbors(ctx: RollContext, draft: Draft, table: Table | None) -> int:
    given = NamedArguments(draft, table)
    passable = given.passable
    return sum(given.canvas[cell] in passable for cell in around(given.cell()))


@native("dgn.find_in_area")
def find_in_area(ctx: RollContext, draft: Draft, table: Table | None) -> bool:
    given = NamedArguments(draft, table)
    box = given.box
    if given.canvas.count(box, given.glyphs("find", b"x")):
        return True
    vaults = given.flag("find_vault") and _vault_cells(ctx)
    return bool(vaults and vaults & box.bits(ctx.level.board))


@native("dgn.primary_vault_dimensions")
def primary_vault_dimensions(ctx: RollContext) -> tuple[int | None, ...]:
    """The least and greatest x, then y, of all vaults on the level."""
    vaults = _vault_cells(ctx)
    if not vaults:
        return (None,) * 4
    xs, ys = zip(*ctx.level.board.cells(vaults), strict=True)
    return min(xs), max(xs), min(ys), max(ys)


@native("dgn.farthest_from")
def farthest_from(ctx: RollContext, draft: Draft, beacons: str) -> Cell | tuple[None, None]:
    rings = paths.rings_from(NamedArguments(draft, None).canvas, beacons.encode("latin-1"))
    if len(rings) > 1 and is_early(ctx, _FAIR_FARTHEST):
        return (rings[-2] + rings[-1])[-2]
    return ctx.dice.pick(rings[-1]) if rings else (None, None)


@native("dgn.fill_area")
def fill_area(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    fill = given.glyph("fill", b"x")
    figures.draw_box(given.canvas, given.box, given.glyph("border", bytes([fill])), fill)


@native("dgn.make_box")
def make_box(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    box = given.box
    if not is_early(ctx) and not given.canvas.box.holds((max(box.right, 0), max(box.bottom, 0))):
        raise given.outside(f"the corner {box.right}, {box.bottom}")
    thickness = given.number("width" if is_early(ctx) else "thickness", 1)
    wall, floor = given.glyph("wall", b"x"), given.glyph("floor", b".")
    figures.draw_box(given.canvas, box, wall, floor, thickness)


def _draw(given: NamedArguments, figure: figures.Figure) -> None:
    radius, fill = given.number("radius", 1), given.glyph("fill", b"x")
    figures.draw_figure(given.canvas, figure, given.cell(), radius, fill)


@native("dgn.make_circle")
def make_circle(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    _draw(NamedArguments(draft, table), figures.tight_circle if is_early(ctx) else figures.circle)


@native("dgn.make_diamond")
def make_diamond(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    (x, y), radius = given.cell(), given.number("radius", 1)
    if not is_early(ctx) and radius > min(x, y, draft.grid.width - x, draft.grid.height - y):
        raise given.outside(f"part of a diamond of radius {radius} at {x}, {y}")
    _draw(given, figures.diamond)


@native("dgn.make_square")
def make_square(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    _draw(NamedArguments(draft, table), figures.square)


@native("dgn.make_rounded_square")
def make_rounded_square(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    _draw(NamedArguments(draft, table), figures.rounded_square)


@native("dgn.octa_room")
def octa_room(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    oblique = given.number("oblique", min(draft.grid.width, draft.grid.height) // 2 - 1)
    inside, outside = given.glyph("inside", b"."), given.glyph("outside", b"x")
    figures.draw_octagon(given.canvas, given.box, oblique, inside, outside, given.glyphs("replace"))


@native("dgn.replace_area")
def replace_area(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    given.canvas.replace(given.box, given.glyphs("find"), given.glyph("replace"))


def _replace_one(ctx: RollContext, given: NamedArguments, candidates: list[Cell]) -> None:
    if candidates:
        given.canvas[ctx.dice.pick(candidates)] = given.glyph("replace")
    elif given.flag("required"):
        raise LuaError(f"there is no '{chr(given.glyph('find'))}' to replace")


@native("dgn.replace_first")
def replace_first(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    step = given.number("xdir", 2), given.number("ydir", 2)
    if not set(step) <= {-1, 0, 1}:
        raise LuaError("'xdir' and 'ydir' must each be -1, 0 or 1")
    line, find = given.canvas.box.ray(given.cell(default=0), step), given.glyph("find")
    _replace_one(ctx, given, [cell for cell in line if given.canvas[cell] == find][:1])


@native("dgn.replace_random")
def replace_random(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    _replace_one(ctx, given, given.canvas.find(bytes([given.glyph("find")]), given.box))


@native("dgn.replace_closest")
def replace_closest(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    cells = given.canvas.find(bytes([given.glyph("find")]), given.box)
    _replace_one(ctx, given, paths.closest((given.number("x", 0), given.number("y", 0)), cells))


@native("dgn.fill_disconnected")
def fill_disconnected(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    wanted, fill = given.glyphs("wanted", b"{}()[]<>@"), given.glyph("fill", b"x")
    paths.fill_disconnected(given.canvas, given.box, given.passable, wanted, fill)


@native("dgn.join_the_dots")
def join_the_dots(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    start, end = given.cell("1"), given.cell("2")
    if start == end:
        return
    if is_early(ctx, _WANDERING_PATHS):
        route = paths.elbow(start, end)
    else:
        straight, diagonals = given.flag("force_straight"), given.flag("allow_diagonals")
        route = paths.find_route(
            ctx.dice, start, end, _in_vault(ctx), straight=straight, diagonals=diagonals
        )
    fill, thickness = given.glyph("fill", b"."), given.number("thickness", 1)
    paths.dig_route(given.canvas, route, given.passable, fill, thickness)
