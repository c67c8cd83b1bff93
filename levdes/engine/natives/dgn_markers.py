"""Natives that find, add, move and remove the markers of a level."""

from typing import Any

from levdes.core.bitboard import Cell
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import inner_cell
from levdes.engine.natives.dgn_grid import known_feature
from levdes.engine.roll.result import Marker
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.markers import Markers
from levdes.engine.state.live_markers import LiveMarker

lua_class(LiveMarker, "marker")


@native("marker:pos")
def position(ctx: RollContext, live: LiveMarker) -> Cell:
    return live.cell


@native("marker:move")
def move(ctx: RollContext, live: LiveMarker, x: int, y: int) -> None:
    Markers(ctx).move(live, (x, y))


@native("marker:remove", "dgn.remove_marker")
def remove(ctx: RollContext, live: LiveMarker) -> None:
    Markers(ctx).remove(live)


@native("marker:property")
def property_of(ctx: RollContext, live: LiveMarker, name: str) -> str:
    return Markers(ctx).property_of(live, name)


@native("dgn.marker_at_pos")
def marker_at(ctx: RollContext, x: int, y: int) -> LiveMarker | None:
    return next(iter(Markers(ctx).at((x, y))), None)


@native("dgn.find_markers_by_prop")
def find_markers(ctx: RollContext, name: str, value: str = "", limit: int = 0) -> list[LiveMarker]:
    return Markers(ctx).having(name, from_bytes(value))[: limit or None]


@native("dgn.find_marker_positions_by_prop")
def find_positions(ctx: RollContext, name: str, value: str = "", limit: int = 0) -> list[Any]:
    cells = dict.fromkeys(live.cell for live in find_markers(ctx, name, value))
    point = ctx.lua.globals.dgn.point
    return [ctx.call(point, *cell)[0] for cell in list(cells)[: limit or None]]


@native("dgn.find_marker_position_by_prop", "dgn.find_marker_prop")
def find_position(ctx: RollContext, name: str, value: str = "") -> Cell | tuple[None, None]:
    return next((live.cell for live in find_markers(ctx, name, value)), (None, None))


@native("dgn.num_matching_markers")
def count_markers(ctx: RollContext, name: str, value: Any) -> int:
    return len(find_markers(ctx, name, str(value) if type(value) in (str, int) else ""))


@native("dgn.register_lua_marker")
def register_lua_marker(ctx: RollContext, x: int, y: int, maker: Any) -> None:
    inner_cell(x, y)
    is_function = ctx.lua.values.type_of(maker) == "function"
    table = (*ctx.call(maker), None)[0] if is_function else maker
    if ctx.lua.values.type_of(table) != "table":
        raise LuaError("register_lua_marker takes a marker, or a function that makes one")
    fields, triggers = ctx.call(ctx.lua.environment.describe_marker, table)
    properties, handle = dict(sorted(fields.items())), len(ctx.state.lua.marker_tables)
    ctx.state.lua.marker_tables.append(table)
    Markers(ctx).add(Marker(x, y, "lua", ctx.origin(), properties, triggers, handle))


@native("dgn.register_feature_marker")
def register_feature_marker(ctx: RollContext, x: int, y: int, feature: Any) -> None:
    inner_cell(x, y)
    name = known_feature(ctx, feature)
    Markers(ctx).add(Marker(x, y, f"feat:{name}", ctx.origin(), {"feat": name}, False, None))
