"""Natives for the items of a level."""

from typing import Any

from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import native
from levdes.engine.lua.chunks import to_bytes
from levdes.engine.natives.arguments import inner_cell
from levdes.engine.natives.lua_objects import (
    SpecList,
    closure_native,
    declare_field,
    draw_specs,
    read_specs,
)
from levdes.engine.roll.result import Item
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.notes import UNKNOWABLE
from levdes.engine.specs.items import parse_items

declare_field("item", "quantity", lambda item: item.spec.quantity or 1)
declare_field("item", "base_type", lambda item: item.spec.category)
declare_field("item", "sub_type", lambda item: item.spec.name)
declare_field("item", "ego_type", lambda item: item.spec.ego)


@native("dgn.item_spec")
def item_spec(ctx: RollContext, given: Any) -> SpecList:
    return read_specs(ctx, parse_items, given)


@native("dgn.create_item")
def create_item(ctx: RollContext, x: int, y: int, given: Any) -> None:
    items, cell = level_of(ctx).items, inner_cell(x, y)
    for spec in draw_specs(ctx, item_spec(ctx, given)):
        items[cell] = (*items.get(cell, ()), Item(x, y, spec, ctx.origin()))


@native("dgn.items_at")
def items_at(ctx: RollContext, x: int, y: int) -> list[Item]:
    return list(level_of(ctx).items.get(inner_cell(x, y), ()))


@native("dgn.stash_items")
def items_seen(ctx: RollContext) -> tuple[list[Item], list[Item]]:
    """A new character has seen none."""
    ctx.notes.asked.add(UNKNOWABLE)
    return [], []


@native("dgn.shop_inventory_at")
def stock_at(ctx: RollContext, x: int, y: int) -> list[Item]:
    """Nothing here can be bought."""
    inner_cell(x, y)
    ctx.notes.asked.add(UNKNOWABLE)
    return []


@native("dgn.item_property_remove")
def remove_property(ctx: RollContext, item: Any, name: str) -> None:
    """It lets a corpse rot, and nothing rots here."""


@closure_native("item", "name")
def item_name(ctx: RollContext, item: Item) -> str:
    return to_bytes(item.spec.name)


@closure_native("item", "destroy")
def destroy(ctx: RollContext, item: Item) -> None:
    items, cell = level_of(ctx).items, (item.x, item.y)
    if others := tuple(other for other in items.pop(cell, ()) if other is not item):
        items[cell] = others
