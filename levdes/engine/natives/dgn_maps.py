"""Natives by which a map picks and places further maps, as serial vaults do.

While a map is rolled by itself, a map that it places is used up and noted, but not rolled.
"""

from dataclasses import dataclass, replace
from typing import Any

from levdes.core.rect import Rect
from levdes.engine.level.callbacks import register_callback
from levdes.engine.level.picking import level_of, on_scratch, pick
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import inner_cell
from levdes.engine.natives.asking import ask
from levdes.engine.natives.dgn_grid import cell_at
from levdes.engine.natives.dgn_level import branch_named, level_named
from levdes.engine.natives.feature_numbers import feature_number
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.orientation import Orientation
from levdes.engine.roll.questions import Question
from levdes.engine.roll.result import OUTSIDE, Roll
from levdes.engine.roll.selection import Query
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.runtime.roll_map import build
from levdes.engine.state.level import HEIGHT, WIDTH, PlacedVault, Veto

_SCRATCH_ROOM = Rect(36, 32, 42, 37)


@dataclass
class Resolved:
    """A roll that Lua may draw on the level as often as it likes."""

    roll: Roll
    orientation: Orientation


lua_class(Resolved, "resolved map")
lua_class(PlacedVault, "vault")


def _as_map(summary: Summary | None) -> Draft | None:
    return Draft.of(summary) if summary else None


def _layout(ctx: RollContext) -> str:
    ctx.notes.asked.add(UNKNOWABLE)
    return ctx.state.level.layout if ctx.state.level else ""


@native("dgn.map_by_tag")
def map_by_tag(ctx: RollContext, tags: str, check_depth: bool = True) -> Draft | None:
    tags = from_bytes(tags)
    if not (ctx.game.dat or ctx.loading or ctx.maps.subvaults(tags)):
        ctx.lacks(f"maps tagged {tags}")
    ctx.notes.asked.add("you.where")
    room = ctx.state.builder.wanted_room
    if room and len(ctx.drafts) == 1 and tags.startswith("vaults_"):
        # Whichever kind the layout asks for: a rare kind would take many levels to come up.
        return _as_map(ctx.maps.named(room.name))
    old = ctx.game.era.old_chance
    query = Query("tag", ctx.state.place, tags, any_depth=not check_depth, rolls_chances=old)
    return _as_map(pick(ctx, query._replace(layout=_layout(ctx))))


@native("dgn.map_by_name")
def map_by_name(ctx: RollContext, name: str) -> Draft | None:
    return _as_map(ctx.maps.named(from_bytes(name)))


@native("dgn.map_in_depth")
def map_in_depth(ctx: RollContext, place: Any, mini: bool = True) -> Draft | None:
    query = Query(
        "depth", level_named(ctx, place), mini=mini, rolls_chances=True, layout=_layout(ctx)
    )
    return _as_map(pick(ctx, query))


@native("dgn.map_by_place")
def map_by_place(ctx: RollContext, place: Any, mini: bool) -> Draft | None:
    return _as_map(pick(ctx, Query("place", level_named(ctx, place), mini=mini)))


@native("dgn.uniq_tag_used")
def uniq_tag_used(ctx: RollContext, tag: str) -> bool:
    question = Question(f"uniq_tag_used.{tag}", f'dgn.uniq_tag_used("{tag}")', (False, True))
    return tag in ctx.state.used.game or bool(ask(ctx, question))


@native("dgn.last_builder_error")
def last_builder_error(ctx: RollContext) -> str:
    ctx.notes.asked.add(UNKNOWABLE)
    return ctx.state.builder.last_error


@native("dgn.place_map")
def place_map(
    ctx: RollContext,
    map: Draft,
    check_collision: bool = True,
    no_exits: bool = False,
    x: int | None = None,
    y: int | None = None,
    parameter: str = "",
) -> PlacedVault | bool | None:
    summary, builder = ctx.maps.named(map.name), ctx.state.builder
    if not summary:
        return None
    at = None if x is None or y is None else inner_cell(x, y)
    if on_scratch(ctx):
        ctx.state.used.add(summary.name, summary.tags)
        builder.children.append(summary)
        return True
    from levdes.engine.level import place_vault  # a roll by itself never needs the builder

    level = level_of(ctx)
    # Old games ask the opposite: whether the map may clobber what is there.
    collide = check_collision if ctx.game.era.hooks else False
    try:
        inner = ctx.with_parameters([parameter])
        return place_vault.place(inner, map.name, "child", at, collide, not no_exits)
    except Veto as veto:
        builder.last_error = str(veto)
        if isinstance(veto, place_vault.BrokenMap):
            level.problems.append(veto.problem)
        return None


@native("dgn.resolve_map")
def resolve_map(ctx: RollContext, map: Draft | None) -> tuple[Draft | None, Resolved | None]:
    """Tags that Lua has added to the map, such as `passable`, hold for the roll."""
    if not map or not (summary := ctx.maps.named(map.name)):
        return None, None
    room = ctx.state.builder.wanted_room
    roll = room if room and room.name == map.name else build(ctx, map.name)
    if roll.error:
        return None, None
    roll = replace(roll, tags=roll.tags | map.tags - summary.tags)
    return ctx.state.built[roll.name], Resolved(roll, Orientation())


@native("dgn.reuse_map")
def reuse_map(
    ctx: RollContext,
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
    from levdes.engine.level.write_vault import Placement, write_vault

    roll, level = resolved.roll, level_of(ctx)
    change = Orientation(left_right, top_bottom, max(min(turn, 1), -1))
    resolved.orientation = resolved.orientation.then(change)
    width, height = resolved.orientation.size(roll.width, roll.height)
    if not (0 <= x <= WIDTH - width and 0 <= y <= HEIGHT - height):
        raise LuaError(f"{roll.name} does not fit on the level at ({x},{y})")
    masks = dict(level.masks)
    write_vault(level, ctx.game, roll, Placement(x, y, resolved.orientation), "child")
    if not register_place:
        level.masks = masks
    elif use_up:
        ctx.state.used.add(roll.name, roll.tags)
    if (room := ctx.state.builder.wanted_room) and room.name == roll.name:
        ctx.state.builder.wanted_room = None


@native("dgn.inspect_map")
def inspect_map(ctx: RollContext, resolved: Resolved, x: int, y: int) -> tuple[int, bool, bool]:
    """A cell's feature, and whether it is an exit, and whether a blank."""
    roll = resolved.roll
    x, y = resolved.orientation.undo((x, y), roll.width, roll.height)
    if not (0 <= x < roll.width and 0 <= y < roll.height):
        return 0, False, False
    name = roll.feature_at(x, y)
    blank = name == OUTSIDE
    return feature_number(ctx, "floor" if blank else name), roll.glyph_at(x, y) == "@", blank


@native("dgn.maps_used_here")
def maps_used_here(ctx: RollContext) -> list[PlacedVault]:
    return list(level_of(ctx).vaults)


@native("dgn.vault_at")
def vault_at(ctx: RollContext, x: int, y: int) -> PlacedVault | None:
    return level_of(ctx).vault_at(cell_at(x, y))


def _point(ctx: RollContext, x: int, y: int) -> Any:
    return ctx.call(ctx.lua.globals.dgn.point, x, y)[0]


@native("vault:pos")
def vault_position(ctx: RollContext, vault: PlacedVault) -> Any:
    return _point(ctx, vault.left, vault.top)


@native("vault:size")
def vault_size(ctx: RollContext, vault: PlacedVault) -> Any:
    return _point(ctx, *vault.size)


@native("vault:exits")
def vault_exits(ctx: RollContext, vault: PlacedVault) -> list[Any]:
    return [_point(ctx, *cell) for cell in vault.exits]


@native("vault:orient")
def vault_orient(ctx: RollContext, vault: PlacedVault) -> str:
    return vault.roll.orient or "float"


@native("vault:map")
def vault_map(ctx: RollContext, vault: PlacedVault) -> Draft | None:
    return ctx.state.built.get(vault.name)


@native("dgn.get_special_room_info")
def special_room(ctx: RollContext) -> tuple[int, ...] | None:
    """The depth from 0, and the corners of the room that an old game has built for a map."""
    room = ctx.state.builder.room
    if not ctx.loading and on_scratch(ctx):
        room = _SCRATCH_ROOM
    ctx.notes.asked.add("you.absdepth")
    return (ctx.game.absolute_depth(ctx.state.place) - 1, *room) if room else None


@native("dgn.set_branch_epilogue")
def set_branch_epilogue(ctx: RollContext, branch: str, function: str | None) -> None:
    register_callback(ctx, branch_named(ctx, branch).name, function)


@native("dgn.set_lt_callback")
def set_level_callback(ctx: RollContext, tag: str, function: str | None) -> None:
    register_callback(ctx, tag, function)
