"""The builder's natives that make rooms, doors and windows."""

from levdes.engine.lua.binding import Table, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.dgn_build import is_early
from levdes.engine.natives.named_arguments import NamedArguments
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.shapes import tidying, walled_rooms
from levdes.engine.roll.shapes.canvas import PASSABLE
from levdes.engine.runtime.context import RollContext

_WALLS = b"xcvbmn"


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
    if is_early(ctx):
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
