"""Gives a level its layout: runs the game's map, or draws what the game's C++ would."""

from collections.abc import Sequence

from levdes.engine.level import place_vault
from levdes.engine.level.choose_layout import kind_of, pick_layout
from levdes.engine.level.digging import join_zones
from levdes.engine.level.layouts.pieces import LayoutChoice
from levdes.engine.level.layouts.simple import own_layout
from levdes.engine.level.picking import level_of
from levdes.engine.level.position import find_spot
from levdes.engine.roll.result import Roll
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.missing_state import require_all
from levdes.engine.runtime.roll_map import build
from levdes.engine.state.level import PlacedVault, Veto
from levdes.engine.state.terrain_sets import walkable


class _Unusable(Exception):
    """Why a layout map gave no level."""


def lay_out(
    ctx: RollContext,
    primary: Roll | None,
    suits: Sequence[frozenset[str]] = (),
    forced: Summary | None = None,
    room: Roll | None = None,
) -> PlacedVault | None:
    """Fill the level around its primary vault, if it has one. Gives the layout's map, if one ran.

    The layout `suits` maps with these tags, unless one is `forced`. The Lua of the Vaults is
    offered `room` until it has placed it. Raises Veto.
    """
    level, placed = level_of(ctx), None
    if forced:
        layout = LayoutChoice(kind_of(forced), forced)
    else:
        layout = pick_layout(ctx, (primary.tags, primary.orient) if primary else None, suits)
    if room and layout.kind != "vaults":
        layout = own_layout("vaults")
    if layout.map:
        before, used = level.copy(), ctx.state.used.copy()
        try:
            placed = _run_map(ctx, layout.map, primary, room)
        except _Unusable as why:
            before.problems = level.problems
            level.restore(before)
            ctx.state.used = used
            level.note(f"The layout {layout.map.name} {why}, so this one is levdes's own")
            level.approximate.append(layout.map.name)
            layout = own_layout(layout.kind)
    elif layout.is_own and ctx.game.dat:
        level.approximate.append(f"the layout of {level.place.branch}")
    draw_layout(ctx, layout)
    return placed


def draw_layout(ctx: RollContext, layout: LayoutChoice) -> None:
    """All of it but its map. One of our own is always a single zone."""
    level = level_of(ctx)
    for drawing in layout.drawings:
        drawing(level, ctx.game, ctx.dice)
    if layout.is_own:
        join_zones(level, ctx.game, ctx.dice)
    level.layout = layout.kind


def _run_map(
    ctx: RollContext, summary: Summary, primary: Roll | None, room: Roll | None
) -> PlacedVault:
    level, builder = level_of(ctx), ctx.state.builder
    builder.on_step(summary.name)
    # In the game every library is loaded by now, and layouts lean on those of other files.
    require_all(ctx)
    if primary:
        ctx = ctx.with_parameters(["central" if primary.orient == "centre" else "layout"])
    builder.laying_out, builder.wanted_room = True, room
    try:
        roll = build(ctx, summary.name)
    finally:
        builder.laying_out, builder.wanted_room = False, None
    if error := roll.error:
        if error.severity != "error":
            raise Veto(f"{summary.name} turned itself down", "turned-down", map=summary.name)
        builder.withheld.add(summary.name)
        level.problems.append(error)
        if error.rule == "limit-exceeded":
            raise _Unusable(f"was {error.message.partition(';')[0]}")
        raise _Unusable(f"failed at line {error.line} ({error.message})")
    spot = find_spot(level, ctx.game, roll, ctx.dice, None, collide=False)
    if not spot:
        raise _Unusable(f"is {roll.width}x{roll.height}, and does not fit on a level")
    vault = place_vault.write(ctx, roll, spot, "layout", with_exits=False)
    if not primary and not walkable(level, ctx.game):
        raise _Unusable("drew no floor")
    place_vault.settle(ctx, vault)
    return vault
