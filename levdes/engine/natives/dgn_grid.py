"""Natives that read and change the level's terrain and the flags of its cells."""

from typing import Any

from levdes.core.bitboard import Cell
from levdes.engine.level.bounds import builder_size
from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import inner_cell
from levdes.engine.natives.feature_numbers import feature_number, feature_of
from levdes.engine.roll.result import OUTSIDE
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.state.level import BOARD, HEIGHT, INSIDE, WIDTH, holds, on_level, rectangle

_MASK_BITS = {
    0x01: "vault",
    0x02: "no_item_gen",
    0x04: "no_monster_gen",
    0x08: "no_pool_fixup",
    0x20: "no_wall_fixup",
    0x40: "opaque",
    0x80: "no_trap_gen",
}

declare_answers(
    "dgn",
    {
        "apply_tide": None,
        "br_has_shops": True,
        "br_has_uniques": True,
    },
)


def cell_at(x: int, y: int) -> Cell:
    if not on_level((x, y)):
        raise LuaError(f"the point ({x},{y}) is off the level")
    return x, y


def known_feature(ctx: RollContext, value: Any) -> str:
    name = feature_of(ctx, value)
    if not feature_number(ctx, name):
        raise LuaError(f"no feature is called '{name}'", None, "unknown-name", "bad-name")
    return name


@native("dgn.builder_bounds")
def builder_bounds(ctx: RollContext) -> tuple[int, int]:
    ctx.notes.asked.add("you.where")
    return builder_size(ctx.game, ctx.state.place)


@native("dgn.seen_destroy_feat", "dgn.seen_replace_feat")
def seen_destroyed(ctx: RollContext, feature: Any) -> bool:
    """Whether the player sees one of them go. With no player, none is seen, and all stay."""
    feature_of(ctx, feature)
    ctx.notes.asked.add(UNKNOWABLE)
    return False


@native("dgn.in_bounds")
def in_bounds(ctx: RollContext, x: int, y: int) -> bool:
    return holds(INSIDE, (x, y))


@native("dgn.distance")
def distance(ctx: RollContext, x: int, y: int, other_x: int, other_y: int) -> int:
    """Squared, as in the game."""
    inner_cell(x, y)
    inner_cell(other_x, other_y)
    return (x - other_x) ** 2 + (y - other_y) ** 2


@native("dgn.grid")
def grid(ctx: RollContext, x: int, y: int, *feature: Any) -> int:
    level, cell = level_of(ctx), cell_at(x, y)
    if feature and feature_number(ctx, name := feature_of(ctx, feature[0])):
        level.set_feature(cell, name)
    return feature_number(ctx, level.feature_at(x, y))


@native("dgn.terrain_changed")
def terrain_changed(ctx: RollContext, x: int, y: int, feature: Any) -> None:
    """The game moves what stood on a cell that turns solid. Here it is lost."""
    level, cell = level_of(ctx), cell_at(x, y)
    name = OUTSIDE if feature is None else feature_of(ctx, feature)
    if feature_number(ctx, name):
        level.set_feature(cell, name)
        if ctx.game.feature(name).solid:
            level.monsters.pop(cell, None)
            level.items.pop(cell, None)


@native("dgn.fill_grd_area")
def fill_area(ctx: RollContext, x1: int, y1: int, x2: int, y2: int, feature: Any) -> None:
    left, right = sorted(min(max(x, 1), WIDTH - 2) for x in (x1, x2))
    top, bottom = sorted(min(max(y, 1), HEIGHT - 2) for y in (y1, y2))
    cells = rectangle(left, top, right - left + 1, bottom - top + 1)
    level_of(ctx).fill(cells, known_feature(ctx, feature))


@native("dgn.fixup_stairs")
def fixup_stairs(ctx: RollContext, up: str, down: str) -> None:
    level, kind_of = level_of(ctx), ctx.game.feature
    ups = level.where(lambda name: kind_of(name).kind in ("stair_up", "hatch_up"))
    downs = level.where(lambda name: kind_of(name).kind in ("stair_down", "hatch_down"))
    for cells, name in ((ups, up), (downs, down)):
        if feature_number(ctx, name):
            level.fill(cells, name)


@native("dgn.is_passable")
def is_passable(ctx: RollContext, x: int, y: int) -> bool:
    return ctx.game.feature(level_of(ctx).feature_at(*inner_cell(x, y))).walkable


@native("dgn.count_disconnected_zones")
def count_zones(ctx: RollContext) -> int:
    from levdes.engine.level.connectivity import zones  # few maps ask, and every run loads this

    return len(zones(level_of(ctx), ctx.game))


@native("dgn.place_transporter")
def place_transporter(ctx: RollContext, x: int, y: int, to_x: int, to_y: int) -> None:
    level_of(ctx).add_transporter(cell_at(x, y), cell_at(to_x, to_y))


def _masks(bits: int) -> list[str]:
    return [name for bit, name in _MASK_BITS.items() if bits & bit]


@native("dgn.in_vault")
def in_vault(ctx: RollContext, x: int, y: int, bits: int = 1) -> bool:
    return any(holds(level_of(ctx).mask(name), cell_at(x, y)) for name in _masks(bits))


@native("dgn.set_map_mask")
def set_mask(ctx: RollContext, x: int, y: int, bits: int = 1) -> bool:
    level = level_of(ctx)
    level.masks.update({m: level.mask(m) | BOARD.bit(cell_at(x, y)) for m in _masks(bits)})
    return True


@native("dgn.unset_map_mask")
def unset_mask(ctx: RollContext, x: int, y: int, bits: int = 1) -> bool:
    level = level_of(ctx)
    level.masks.update({m: level.mask(m) & ~BOARD.bit(cell_at(x, y)) for m in _masks(bits)})
    return False


@native("dgn.fprop_at")
def has_property(ctx: RollContext, x: int, y: int, name: str = "") -> bool:
    return holds(level_of(ctx).properties.get(name, 0), (x, y))


@native("dgn.fprop_changed")
def toggle_property(ctx: RollContext, x: int, y: int, name: str = "") -> bool:
    if not in_bounds(ctx, x, y) or name not in ctx.game.era.properties:
        return False
    properties = level_of(ctx).properties
    properties[name] = properties.get(name, 0) ^ BOARD.bit((x, y))
    return True


@native("dgn.layout_type")
def set_layout_type(ctx: RollContext, first: Any, second: str | None) -> None:
    """A map may come before the type."""
    level_of(ctx).layout = second or str(first)


@native("dgn.change_level_flags", "dgn.change_branch_flags")
def change_flags(ctx: RollContext, text: str) -> bool:
    """Whether anything changed. A branch's flags change for this level alone."""
    if not ctx.state.level:
        return False
    before, words = ctx.state.level.flags, text.replace(",", " ").split()
    cleared = {word[1:] for word in words if word.startswith("!")}
    ctx.state.level.settings.update(lflags=" ".join(sorted({*before, *words} - cleared)), bflags="")
    return bool(ctx.state.level.flags != before)
