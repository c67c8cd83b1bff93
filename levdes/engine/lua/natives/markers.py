"""Natives that find, add, move and remove the markers of a level."""

from typing import Any

from levdes.engine.bitboard import Cell
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.live import LiveMarker, markers_of
from levdes.engine.lua.natives.features import feature_of
from levdes.engine.lua.play import Play
from levdes.engine.roll.result import Marker

lua_class(LiveMarker, "marker")


@native("marker:pos")
def position(play: Play, live: LiveMarker) -> Cell:
    return live.cell


@native("marker:move")
def move(play: Play, live: LiveMarker, x: int, y: int) -> None:
    markers_of(play).move(live, (x, y))


@native("marker:remove", "dgn.remove_marker")
def remove(play: Play, live: LiveMarker) -> None:
    markers_of(play).remove(live)


@native("marker:property")
def property_of(play: Play, live: LiveMarker, name: str) -> str:
    return markers_of(play).property_of(live, name)


@native("dgn.marker_at_pos")
def marker_at(play: Play, x: int, y: int) -> LiveMarker | None:
    return next(iter(markers_of(play).at((x, y))), None)


@native("dgn.find_markers_by_prop")
def find_markers(play: Play, name: str, value: str = "", limit: int = 0) -> list[LiveMarker]:
    return markers_of(play).having(name, from_bytes(value))[: limit or None]


@native("dgn.find_marker_positions_by_prop")
def find_positions(play: Play, name: str, value: str = "", limit: int = 0) -> list[Any]:
    cells = dict.fromkeys(live.cell for live in find_markers(play, name, value))
    point = play.lua.globals.dgn.point
    return [play.call(point, *cell)[0] for cell in list(cells)[: limit or None]]


@native("dgn.find_marker_position_by_prop", "dgn.find_marker_prop")
def find_position(play: Play, name: str, value: str = "") -> Cell | tuple[None, None]:
    return next((live.cell for live in find_markers(play, name, value)), (None, None))


@native("dgn.num_matching_markers")
def count_markers(play: Play, name: str, value: str = "") -> int:
    return len(find_markers(play, name, value))


@native("dgn.register_lua_marker")
def register_lua_marker(play: Play, x: int, y: int, maker: Any) -> None:
    is_function = play.lua.values.type_of(maker) == "function"
    table = (*play.call(maker), None)[0] if is_function else maker
    if play.lua.values.type_of(table) != "table":
        raise LuaError("register_lua_marker takes a marker, or a function that makes one")
    fields, triggers = play.call(play.lua.environment.describe_marker, table)
    properties, handle = dict(sorted(fields.items())), len(play.markers)
    play.markers.append(table)
    markers_of(play).add(Marker(x, y, "lua", play.origin(), properties, triggers, handle))


@native("dgn.register_feature_marker")
def register_feature_marker(play: Play, x: int, y: int, feature: Any) -> None:
    name = feature_of(play, feature)
    markers_of(play).add(Marker(x, y, f"feat:{name}", play.origin(), {"feat": name}, False, None))
