"""The builder's natives that measure a map, search it, and draw plain figures on it."""

from levdes.engine.bitboard import Cell
from levdes.engine.lua.binding import Table, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.natives.builder_options import Options
from levdes.engine.lua.play import Play
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.shapes import figures, paths
from levdes.engine.roll.shapes.canvas import Box, around
from levdes.engine.specs.dialect import dialect_of

_RESHAPED = 13
"""The release that gave circles, boxes and their doors today's form."""
_WANDERING_PATHS = 16
_FAIR_FARTHEST = 31
"""Before this release, `farthest_from` always gave the last cell but one that it visited."""


def is_early(play: Play, release: int = _RESHAPED) -> bool:
    return dialect_of(play.game).newest < release


def _vault_cells(play: Play) -> int:
    return int(play.level.mask("vault")) if play.level else 0


def _in_vault(play: Play) -> paths.InVault:
    cells = _vault_cells(play)
    return (set(play.level.board.cells(cells)) if cells else set()).__contains__


@native("dgn.width")
def width(play: Play, draft: Draft) -> int:
    return draft.grid.width


@native("dgn.height")
def height(play: Play, draft: Draft) -> int:
    return draft.grid.height


@native("dgn.extend_map")
def extend_map(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    fill = bytes([given.glyph("fill", b"x")])
    draft.grid.extend(given.number("width", 1), given.number("height", 1), fill)


@native("dgn.is_valid_coord")
def is_valid_coord(play: Play, draft: Draft, table: Table | None) -> bool:
    given = Options(draft, table)
    return (given.number("x", -1), given.number("y", -1)) in draft.grid


@native("dgn.is_passable_coord")
def is_passable_coord(play: Play, draft: Draft, table: Table | None) -> bool:
    given = Options(draft, table)
    return given.canvas[given.cell()] in given.passable


@native("dgn.count_feature_in_box")
def count_feature_in_box(play: Play, draft: Draft, table: Table | None) -> int:
    given = Options(draft, table)
    return given.canvas.count(given.box, given.glyphs("feat"))


@native("dgn.count_antifeature_in_box")
def count_antifeature_in_box(play: Play, draft: Draft, table: Table | None) -> int:
    return Options(draft, table).box.area - count_feature_in_box(play, draft, table)


@native("dgn.count_neighbors")
def count_neighbors(play: Play, draft: Draft, table: Table | None) -> int:
    """The cell itself counts too."""
    given = Options(draft, table)
    return given.canvas.count(Box.about(given.cell(), 1), given.glyphs("feat"))


@native("dgn.count_passable_neighbors")
def count_passable_neighbors(play: Play, draft: Draft, table: Table | None) -> int:
    given = Options(draft, table)
    passable = given.passable
    return sum(given.canvas[cell] in passable for cell in around(given.cell()))


@native("dgn.find_in_area")
def find_in_area(play: Play, draft: Draft, table: Table | None) -> bool:
    given = Options(draft, table)
    box = given.box
    if given.canvas.count(box, given.glyphs("find", b"x")):
        return True
    vaults = given.flag("find_vault") and _vault_cells(play)
    return bool(vaults and vaults & box.bits(play.level.board))


@native("dgn.primary_vault_dimensions")
def primary_vault_dimensions(play: Play) -> tuple[int | None, ...]:
    """The least and greatest x, then y, of all vaults on the level."""
    vaults = _vault_cells(play)
    if not vaults:
        return (None,) * 4
    xs, ys = zip(*play.level.board.cells(vaults), strict=True)
    return min(xs), max(xs), min(ys), max(ys)


@native("dgn.farthest_from")
def farthest_from(play: Play, draft: Draft, beacons: str) -> Cell | tuple[None, None]:
    rings = paths.rings_from(Options(draft, None).canvas, beacons.encode("latin-1"))
    if len(rings) > 1 and is_early(play, _FAIR_FARTHEST):
        return (rings[-2] + rings[-1])[-2]
    return play.dice.pick(rings[-1]) if rings else (None, None)


@native("dgn.fill_area")
def fill_area(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    fill = given.glyph("fill", b"x")
    figures.draw_box(given.canvas, given.box, given.glyph("border", bytes([fill])), fill)


@native("dgn.make_box")
def make_box(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    box = given.box
    if not is_early(play) and not given.canvas.box.holds((max(box.right, 0), max(box.bottom, 0))):
        raise given.outside(f"the corner {box.right}, {box.bottom}")
    thickness = given.number("width" if is_early(play) else "thickness", 1)
    wall, floor = given.glyph("wall", b"x"), given.glyph("floor", b".")
    figures.draw_box(given.canvas, box, wall, floor, thickness)


def _draw(given: Options, figure: figures.Figure) -> None:
    radius, fill = given.number("radius", 1), given.glyph("fill", b"x")
    figures.draw_figure(given.canvas, figure, given.cell(), radius, fill)


@native("dgn.make_circle")
def make_circle(play: Play, draft: Draft, table: Table | None) -> None:
    _draw(Options(draft, table), figures.tight_circle if is_early(play) else figures.circle)


@native("dgn.make_diamond")
def make_diamond(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    (x, y), radius = given.cell(), given.number("radius", 1)
    if not is_early(play) and radius > min(x, y, draft.grid.width - x, draft.grid.height - y):
        raise given.outside(f"part of a diamond of radius {radius} at {x}, {y}")
    _draw(given, figures.diamond)


@native("dgn.make_square")
def make_square(play: Play, draft: Draft, table: Table | None) -> None:
    _draw(Options(draft, table), figures.square)


@native("dgn.make_rounded_square")
def make_rounded_square(play: Play, draft: Draft, table: Table | None) -> None:
    _draw(Options(draft, table), figures.rounded_square)


@native("dgn.octa_room")
def octa_room(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    oblique = given.number("oblique", min(draft.grid.width, draft.grid.height) // 2 - 1)
    inside, outside = given.glyph("inside", b"."), given.glyph("outside", b"x")
    figures.draw_octagon(given.canvas, given.box, oblique, inside, outside, given.glyphs("replace"))


@native("dgn.replace_area")
def replace_area(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    given.canvas.replace(given.box, given.glyphs("find"), given.glyph("replace"))


def _replace_one(play: Play, given: Options, candidates: list[Cell]) -> None:
    if candidates:
        given.canvas[play.dice.pick(candidates)] = given.glyph("replace")
    elif given.flag("required"):
        raise LuaError(f"there is no '{chr(given.glyph('find'))}' to replace")


@native("dgn.replace_first")
def replace_first(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    step = given.number("xdir", 2), given.number("ydir", 2)
    if not set(step) <= {-1, 0, 1}:
        raise LuaError("'xdir' and 'ydir' must each be -1, 0 or 1")
    line, find = given.canvas.box.ray(given.cell(default=0), step), given.glyph("find")
    _replace_one(play, given, [cell for cell in line if given.canvas[cell] == find][:1])


@native("dgn.replace_random")
def replace_random(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    _replace_one(play, given, given.canvas.find(bytes([given.glyph("find")]), given.box))


@native("dgn.replace_closest")
def replace_closest(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    cells = given.canvas.find(bytes([given.glyph("find")]), given.box)
    _replace_one(play, given, paths.closest((given.number("x", 0), given.number("y", 0)), cells))


@native("dgn.fill_disconnected")
def fill_disconnected(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    wanted, fill = given.glyphs("wanted", b"{}()[]<>@"), given.glyph("fill", b"x")
    paths.fill_disconnected(given.canvas, given.box, given.passable, wanted, fill)


@native("dgn.join_the_dots")
def join_the_dots(play: Play, draft: Draft, table: Table | None) -> None:
    given = Options(draft, table)
    start, end = given.cell("1"), given.cell("2")
    if start == end:
        return
    if is_early(play, _WANDERING_PATHS):
        route = paths.elbow(start, end)
    else:
        straight, diagonals = given.flag("force_straight"), given.flag("allow_diagonals")
        route = paths.find_route(
            play.dice, start, end, _in_vault(play), straight=straight, diagonals=diagonals
        )
    fill, thickness = given.glyph("fill", b"."), given.number("thickness", 1)
    paths.dig_route(given.canvas, route, given.passable, fill, thickness)
