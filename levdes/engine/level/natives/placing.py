"""Natives by which a map picks and places further maps, as serial vaults do.

While a map is rolled by itself, a map that it places is used up and noted, but not rolled.
"""

from dataclasses import dataclass
from typing import Any

from levdes.engine.game.places import Place
from levdes.engine.level.model import HEIGHT, WIDTH, PlacedVault, Veto
from levdes.engine.level.natives.ground import cell_at
from levdes.engine.level.orientation import Orientation
from levdes.engine.level.selection import Query
from levdes.engine.level.workshop import Workshop, level_of, on_scratch, pick
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.building import build
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.natives.branches import level_id
from levdes.engine.lua.natives.features import feature_number
from levdes.engine.lua.play import Play
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.result import OUTSIDE, Roll
from levdes.engine.roll.summary import Summary

_CALLBACKS = "levdes_level_callbacks"
_SCRATCH_ROOM = (36, 32, 42, 37)


@dataclass
class Resolved:
    """A roll that Lua may draw on the level as often as it likes."""

    roll: Roll
    orientation: Orientation


lua_class(Resolved, "resolved map")
lua_class(PlacedVault, "vault")


def _as_map(summary: Summary | None) -> Draft | None:
    return Draft.of(summary) if summary else None


def _layout(play: Play) -> str:
    return play.level.layout if play.level else ""


def _place(play: Play, given: Any) -> Place:
    place = level_id(play, given) if isinstance(given, str) else play.lua.values.object_of(given)
    if not isinstance(place, Place):
        raise LuaError("a level must be a name such as 'D:3', or come from dgn.level_id")
    return place


@native("dgn.map_by_tag")
def map_by_tag(play: Play, tags: str, check_depth: bool = True) -> Draft | None:
    tags = from_bytes(tags)
    if not (play.game.dat or play.loading or play.maps.subvaults(tags)):
        play.lacks(f"maps tagged {tags}")
    play.asked.add("you.where")
    old = play.game.era.old_chance
    query = Query("tag", play.place, tags, any_depth=not check_depth, rolls_chances=old)
    return _as_map(pick(play, query._replace(layout=_layout(play))))


@native("dgn.map_by_name")
def map_by_name(play: Play, name: str) -> Draft | None:
    return _as_map(play.maps.named(from_bytes(name)))


@native("dgn.map_in_depth")
def map_in_depth(play: Play, place: Any, mini: bool = True) -> Draft | None:
    query = Query("depth", _place(play, place), mini=mini, rolls_chances=True, layout=_layout(play))
    return _as_map(pick(play, query))


@native("dgn.map_by_place")
def map_by_place(play: Play, place: Any, mini: bool) -> Draft | None:
    return _as_map(pick(play, Query("place", _place(play, place), mini=mini)))


@native("dgn.uniq_tag_used")
def uniq_tag_used(play: Play, tag: str) -> bool:
    return tag in play.used.game


@native("dgn.last_builder_error")
def last_builder_error(play: Play) -> str:
    return play.state(Workshop).last_error


@native("dgn.place_map")
def place_map(
    play: Play,
    map: Draft,
    check_collision: bool = True,
    no_exits: bool = False,
    x: int | None = None,
    y: int | None = None,
    parameter: str = "",
) -> PlacedVault | bool | None:
    summary, workshop = play.maps.named(map.name), play.state(Workshop)
    if not summary:
        return None
    if on_scratch(play):
        play.used.add(summary.name, summary.tags)
        workshop.children.append(summary)
        return True
    from levdes.engine.level import masonry  # a roll by itself never needs the builder

    level, at = level_of(play), None if x is None or y is None else cell_at(x, y)
    # Old games ask the opposite: whether the map may clobber what is there.
    collide = check_collision if play.game.era.hooks else False
    try:
        with masonry.given(play, [parameter]):
            return masonry.place(play, map.name, "child", at, collide, not no_exits)
    except Veto as veto:
        workshop.last_error = str(veto)
        if isinstance(veto, masonry.BrokenMap):
            level.problems.append(veto.problem)
        return None


@native("dgn.resolve_map")
def resolve_map(play: Play, map: Draft | None) -> tuple[Draft | None, Resolved | None]:
    roll = build(play, map.name) if map and play.maps.source(map.name) else None
    if not roll or roll.error:
        return None, None
    return play.built[roll.name], Resolved(roll, Orientation())


@native("dgn.reuse_map")
def reuse_map(
    play: Play,
    resolved: Resolved,
    x: int,
    y: int,
    left_right: bool,
    top_bottom: bool,
    turn: int = 0,
    register_place: bool = True,
    use_up: bool = False,
) -> None:
    """Mirrors and turns add up from one call to the next."""
    from levdes.engine.level.stamping import Spot, stamp

    roll, level = resolved.roll, level_of(play)
    change = Orientation(left_right, top_bottom, max(min(turn, 1), -1))
    resolved.orientation = resolved.orientation.then(change)
    width, height = resolved.orientation.size(roll.width, roll.height)
    if not (0 <= x <= WIDTH - width and 0 <= y <= HEIGHT - height):
        raise LuaError(f"{roll.name} does not fit on the level at ({x},{y})")
    masks = dict(level.masks)
    stamp(level, play.game, roll, Spot(x, y, resolved.orientation), "child")
    if not register_place:
        level.masks = masks
    elif use_up:
        play.used.add(roll.name, roll.tags)


@native("dgn.inspect_map")
def inspect_map(play: Play, resolved: Resolved, x: int, y: int) -> tuple[int, bool, bool]:
    """A cell's feature, and whether it is an exit, and whether a blank."""
    roll = resolved.roll
    x, y = resolved.orientation.undo((x, y), roll.width, roll.height)
    if not (0 <= x < roll.width and 0 <= y < roll.height):
        return 0, False, False
    name = roll.feature_at(x, y)
    blank = name == OUTSIDE
    return feature_number(play, "floor" if blank else name), roll.glyph_at(x, y) == "@", blank


@native("dgn.maps_used_here")
def maps_used_here(play: Play) -> list[PlacedVault]:
    return list(level_of(play).vaults)


@native("dgn.vault_at")
def vault_at(play: Play, x: int, y: int) -> PlacedVault | None:
    return level_of(play).vault_at(cell_at(x, y))


def _point(play: Play, x: int, y: int) -> Any:
    return play.call(play.lua.globals.dgn.point, x, y)[0]


@native("vault:pos")
def vault_position(play: Play, vault: PlacedVault) -> Any:
    return _point(play, vault.left, vault.top)


@native("vault:size")
def vault_size(play: Play, vault: PlacedVault) -> Any:
    return _point(play, *vault.size)


@native("vault:exits")
def vault_exits(play: Play, vault: PlacedVault) -> list[Any]:
    return [_point(play, *cell) for cell in vault.exits]


@native("vault:orient")
def vault_orient(play: Play, vault: PlacedVault) -> str:
    return vault.roll.orient or "float"


@native("vault:map")
def vault_map(play: Play, vault: PlacedVault) -> Draft | None:
    return play.built.get(vault.name)


@native("dgn.get_special_room_info")
def special_room(play: Play) -> tuple[int, ...] | None:
    """The depth from 0, and the corners of the room that an old game has built for a map."""
    room = play.state(Workshop).room
    if not play.loading and on_scratch(play):
        room = _SCRATCH_ROOM
    play.asked.add("you.absdepth")
    return (play.game.absolute_depth(play.place) - 1, *room) if room else None


@native("dgn.set_branch_epilogue", "dgn.set_lt_callback")
def set_level_callback(play: Play, branch_or_tag: str, function: str | None) -> None:
    """Kept in Lua, since a file's prelude may set one long before there is a game."""
    variables = play.lua.globals
    if play.lua.values.type_of(variables[_CALLBACKS]) != "table":
        variables[_CALLBACKS] = play.lua.values.to_lua({})
    variables[_CALLBACKS][branch_or_tag] = function


def level_callback(play: Play, branch_or_tag: str) -> Any:
    """The Lua function that is to run once such a level is built, if there is one."""
    variables = play.interpreter.globals if play.interpreter else None
    if not variables or play.lua.values.type_of(variables[_CALLBACKS]) != "table":
        return None
    name = variables[_CALLBACKS][play.lua.values.to_lua(branch_or_tag)]
    return variables[name] if isinstance(name, str) else None
