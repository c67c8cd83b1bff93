"""The natives that measure, search and draw on a map's glyphs: Crawl's dgn_build library."""

from levdes.core.bitboard import Cell
from levdes.core.rect import Rect
from levdes.engine.lua.binding import Table, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.named_arguments import NamedArguments
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.shapes import caves, delving, figures, paths, tidying, walled_rooms
from levdes.engine.roll.shapes.canvas import PASSABLE, around
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.state.level import BOARD

_TRIES_EACH = 10
_WALLS = b"xcvbmn"


def _vault_cells(ctx: RollContext) -> int:
    ctx.notes.asked.add(UNKNOWABLE)
    return ctx.state.level.mask("vault") if ctx.state.level else 0


def _in_vault(ctx: RollContext) -> paths.InVault:
    cells = _vault_cells(ctx)
    return (set(BOARD.cells(cells)) if cells else set()).__contains__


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
    return bool(vaults and vaults & box.bits(BOARD))


@native("dgn.primary_vault_dimensions")
def primary_vault_dimensions(ctx: RollContext) -> tuple[int | None, ...]:
    """The least and greatest x, then y, of all vaults on the level."""
    vaults = _vault_cells(ctx)
    if not vaults:
        return (None,) * 4
    xs, ys = zip(*BOARD.cells(vaults), strict=True)
    return min(xs), max(xs), min(ys), max(ys)


@native("dgn.farthest_from")
def farthest_from(ctx: RollContext, draft: Draft, beacons: str) -> Cell | tuple[None, None]:
    rings = paths.rings_from(NamedArguments(draft, None).canvas, beacons.encode("latin-1"))
    if len(rings) > 1 and not ctx.game.shape_traits.farthest_is_random:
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
    if not ctx.game.shape_traits.early_figures and not given.canvas.box.holds(
        (max(box.right, 0), max(box.bottom, 0))
    ):
        raise given.outside(f"the corner {box.right}, {box.bottom}")
    thickness = given.number("width" if ctx.game.shape_traits.early_figures else "thickness", 1)
    wall, floor = given.glyph("wall", b"x"), given.glyph("floor", b".")
    figures.draw_box(given.canvas, box, wall, floor, thickness)


def _draw(given: NamedArguments, figure: figures.Figure) -> None:
    radius, fill = given.number("radius", 1), given.glyph("fill", b"x")
    figures.draw_figure(given.canvas, figure, given.cell(), radius, fill)


@native("dgn.make_circle")
def make_circle(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    _draw(
        NamedArguments(draft, table),
        figures.tight_circle if ctx.game.shape_traits.early_figures else figures.circle,
    )


@native("dgn.make_diamond")
def make_diamond(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    (x, y), radius = given.cell(), given.number("radius", 1)
    if not ctx.game.shape_traits.early_figures and radius > min(
        x, y, draft.grid.width - x, draft.grid.height - y
    ):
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
    if not ctx.game.shape_traits.paths_wander:
        route = paths.elbow(start, end)
    else:
        straight, diagonals = given.flag("force_straight"), given.flag("allow_diagonals")
        route = paths.find_route(
            ctx.dice, start, end, _in_vault(ctx), straight=straight, diagonals=diagonals
        )
    fill, thickness = given.glyph("fill", b"."), given.number("thickness", 1)
    paths.dig_route(given.canvas, route, given.passable, fill, thickness)


@native("dgn.smear_map")
def smear_map(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    box, count = given.box, given.number("iterations", 1)
    if box.shrunk(1).area:
        caves.smear(
            given.canvas,
            ctx.dice,
            # The game takes the bottom edge for the right one too, and vaults are made to suit.
            box._replace(right=box.bottom),
            glyph=given.glyph("smear", b"x"),
            onto=given.glyphs("onto", b"."),
            boxy=given.flag("boxy"),
            count=count,
            tries=count * _TRIES_EACH + 1,
        )


@native("dgn.spotty_map")
def spotty_map(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    boxy = given.flag("boxy", True)
    default = 0 if "iterations" in given else ctx.dice.below(750 if boxy else 1500)
    count = given.number("iterations", default)
    caves.add_spots(
        given.canvas,
        ctx.dice,
        given.box,
        rock=given.glyphs("replace", b"x"),
        fill=given.glyph("fill", b"."),
        boxy=boxy,
        count=count,
        tries=count * _TRIES_EACH + 1,
    )


@native("dgn.delve")
def delve(ctx: RollContext, draft: Draft, *numbers: int) -> None:
    habits = delving.Habits(*numbers[: len(delving.Habits._fields)])
    if not (1 <= habits.fewest <= 3 and habits.fewest <= habits.most <= 8):
        raise LuaError("delve takes a least number of neighbours from 1 to 3, and a most up to 8")
    if not 0 <= habits.loops <= 100 or habits.window < 1:
        raise LuaError("delve's third argument is a percentage, and its fifth must be above 0")
    delving.delve(NamedArguments(draft, None).canvas, ctx.dice, habits)


@native("dgn.add_pools")
def add_pools(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    caves.add_pools(
        given.canvas,
        ctx.dice,
        given.box,
        ground=given.glyphs("replace", b"."),
        bank=given.glyph("border", b"."),
        contents=given.weights(ctx, "contents") or {ord("."): 1},
        size=given.number("pool_size", 100),
        separation=given.number("seed_separation", 2),
    )


@native("dgn.remove_isolated_glyphs")
def remove_isolated_glyphs(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    find, new = given.glyphs("find"), given.glyph("replace", b".")
    percent, boxy = given.number("percent", 100), given.flag("boxy")
    tidying.remove_isolated(given.canvas, ctx.dice, given.box, find, new, percent, boxy)


@native("dgn.widen_paths")
def widen_paths(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    tidying.widen_paths(
        given.canvas,
        ctx.dice,
        given.box,
        find=given.glyphs("find"),
        new=given.glyph("replace", b"."),
        passable=given.passable,
        percent=given.number("percent", 100),
        boxy=given.flag("boxy"),
    )


def _materials(given: NamedArguments) -> walled_rooms.Materials:
    return walled_rooms.Materials(
        given.glyph("floor", b"."), given.glyph("wall", b"x"), given.glyph("door", b"+")
    )


@native("dgn.make_box_doors")
def make_box_doors(ctx: RollContext, draft: Draft, table: Table | None) -> int:
    given = NamedArguments(draft, table)
    canvas, box, count = given.canvas, given.box, given.number("number", 1)
    if box.right > canvas.width or box.bottom > canvas.height:
        raise given.outside(f"the corner {box.right}, {box.bottom}")
    if ctx.game.shape_traits.early_figures:
        return walled_rooms.add_centred_doors(canvas, ctx.dice, box, count)
    way = walled_rooms.Doorway(
        door=given.glyph("door", b"+"),
        between=given.glyph("between_doors", b"."),
        inner=given.glyph("inner_door", b"."),
        thickness=given.number("thickness", 1),
    )
    apart = given.flag("veto_gates")
    return walled_rooms.add_box_doors(canvas, ctx.dice, box, count, way, given.passable, apart)


@native("dgn.make_round_box")
def make_round_box(ctx: RollContext, draft: Draft, table: Table | None) -> bool:
    given = NamedArguments(draft, table)
    return walled_rooms.draw_round_room(
        given.canvas,
        ctx.dice,
        given.box,
        _materials(given),
        doors=given.number("door_count", 1),
        passable=given.passable,
        apart=given.flag("veto_gates"),
        needs_door=given.flag("veto_if_no_doors"),
    )


@native("dgn.make_irregular_box")
def make_irregular_box(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    walled_rooms.draw_irregular_room(
        given.canvas,
        ctx.dice,
        given.box,
        _materials(given),
        doors=given.number("door_count", 1),
        jogs=(given.number("div_x", 1), given.number("div_y", 1)),
        inset=(given.number("in_x", 10000), given.number("in_y", 10000)),
    )


@native("dgn.connect_adjacent_rooms")
def connect_adjacent_rooms(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    most = given.number("max", 1)
    fewest = given.number("min", most)
    if not 0 <= fewest <= most:
        raise LuaError(f"'min' must be from 0 to 'max', which is {most}, not {fewest}")
    tidying.connect_rooms(
        given.canvas,
        ctx.dice,
        given.box,
        wall=given.glyphs("wall", _WALLS),
        floor=given.glyphs("floor", b"."),
        new=given.glyph("replace", b"."),
        tries=ctx.dice.between(fewest, most),
        reach=given.number("check_distance", 9999),
    )


@native("dgn.remove_disconnected_doors")
def remove_disconnected_doors(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    doors, ground = given.glyphs("door", b"+"), given.glyphs("open", PASSABLE)
    new = given.glyph("replace", b".")
    tidying.remove_pointless_doors(given.canvas, given.box, doors, ground, new)


@native("dgn.add_windows")
def add_windows(ctx: RollContext, draft: Draft, table: Table | None) -> None:
    given = NamedArguments(draft, table)
    wall, ground = given.glyphs("wall", _WALLS), given.glyphs("open", PASSABLE)
    tidying.add_windows(given.canvas, given.box, wall, ground, given.glyph("window", b"m"))
