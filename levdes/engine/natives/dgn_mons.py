"""Natives for the monsters and items of a level. Each is no more than the spec that made it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from levdes.engine.game.game import Game
from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import declare_answers, lua_class, native
from levdes.engine.lua.chunks import to_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.dgn_grid import cell_at
from levdes.engine.roll.result import Item, Monster
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.base import Parsed, Weighted
from levdes.engine.specs.items import parse_items
from levdes.engine.specs.monsters import parse_monsters

_USUAL_HIT_DICE, _USUAL_EXPERIENCE = 10, 1000
_BIND = "return function(object, f) return function(...) return f(object, ...) end end"


@dataclass(frozen=True)
class SpecList:
    slots: tuple[Weighted[Any], ...]


@dataclass
class _Memory:
    bind: Any = None
    properties: dict[tuple[Monster, str], Any] = field(default_factory=dict)


lua_class(SpecList, "spec list")
lua_class(Monster, "monster")
lua_class(Item, "item")

# A new character has seen no items, and nothing here can be bought.
declare_answers("dgn", {"stash_items": ([], []), "shop_inventory_at": []})
declare_answers("mons", {"behaviour": 0})


def _specs(ctx: RollContext, parser: Callable[[str, Game], Parsed[Any]], given: Any) -> SpecList:
    if isinstance(given, str):
        return SpecList(ctx.parse(parser, given))
    found = ctx.lua.values.object_of(given)
    if not isinstance(found, SpecList):
        raise LuaError(f"a spec must be a string, not {ctx.lua.values.type_of(given)}")
    return found


def _draw(ctx: RollContext, specs: SpecList) -> list[Any]:
    drawn = (slot.options[ctx.dice.weighted(slot.weights)] for slot in specs.slots)
    return [spec for spec in drawn if not spec.nothing]


@native("dgn.monster_spec")
def monster_spec(ctx: RollContext, given: Any) -> SpecList:
    return _specs(ctx, parse_monsters, given)


@native("dgn.item_spec")
def item_spec(ctx: RollContext, given: Any) -> SpecList:
    return _specs(ctx, parse_items, given)


@native("dgn.set_random_mon_list")
def set_random_monsters(ctx: RollContext, first: Any, second: Any) -> None:
    """Only checked, since random monsters are shown as such. A map may come before the list."""
    monster_spec(ctx, first if second is None else second)


@native("dgn.create_monster")
def create_monster(ctx: RollContext, x: int, y: int, given: Any) -> Monster | None:
    level, cell = level_of(ctx), cell_at(x, y)
    specs = _draw(ctx, monster_spec(ctx, given))
    if not specs or cell in level.monsters or ctx.game.feature(level.feature_at(x, y)).solid:
        return None
    level.monsters[cell] = Monster(x, y, specs[0], ctx.origin())
    return level.monsters[cell]


@native("dgn.create_item")
def create_item(ctx: RollContext, x: int, y: int, given: Any) -> None:
    items, cell = level_of(ctx).items, cell_at(x, y)
    for spec in _draw(ctx, item_spec(ctx, given)):
        items[cell] = (*items.get(cell, ()), Item(x, y, spec, ctx.origin()))


@native("dgn.mons_at")
def monster_at(ctx: RollContext, x: int, y: int) -> Monster | None:
    return level_of(ctx).monsters.get(cell_at(x, y))


@native("dgn.items_at")
def items_at(ctx: RollContext, x: int, y: int) -> list[Item]:
    return list(level_of(ctx).items.get(cell_at(x, y), ()))


@native("dgn.dismiss_monsters")
def dismiss_monsters(ctx: RollContext) -> int:
    monsters = level_of(ctx).monsters
    count = len(monsters)
    monsters.clear()
    return count


def _declare_field(kind: str, names: str, read: Callable[[Any], Any]) -> None:
    @native(*(f"{kind}::{name}" for name in names.split()))
    def get(ctx: RollContext, thing: Any) -> Any:
        value = read(ctx.lua.values.object_of(thing))
        return to_bytes(value) if isinstance(value, str) else value


_declare_field("monster", "name full_name", lambda m: m.spec.title or m.spec.label)
_declare_field("monster", "type_name base_name entry_name", lambda m: m.spec.name)
# The game works these out from tables that levdes does not have. Ziggurats budget by them.
_declare_field("monster", "hd", lambda m: m.spec.hit_dice or _USUAL_HIT_DICE)
_declare_field("monster", "experience", lambda m: _USUAL_EXPERIENCE)
_declare_field("monster", "muse", lambda m: "nothing")
_declare_field("monster", "x", lambda m: m.x)
_declare_field("monster", "y", lambda m: m.y)
_declare_field("item", "quantity", lambda item: item.spec.quantity or 1)
_declare_field("item", "base_type", lambda item: item.spec.category)
_declare_field("item", "sub_type", lambda item: item.spec.name)
_declare_field("item", "ego_type", lambda item: item.spec.ego)


def _action(kind: str, name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The game's monsters and items have closures, called with a dot: `item.name()`."""

    @native(f"{kind}::{name}")
    def closure(ctx: RollContext, thing: Any) -> Any:
        memory = ctx.state(_Memory)
        memory.bind = memory.bind or ctx.evaluate(_BIND)[0]
        return ctx.call(memory.bind, thing, thing[f"do_{name}"])[0]

    return native(f"{kind}:do_{name}")


@_action("monster", "set_prop")
def set_property(ctx: RollContext, monster: Monster, name: str, value: Any) -> None:
    ctx.state(_Memory).properties[monster, name] = value


@_action("monster", "get_prop")
def get_property(ctx: RollContext, monster: Monster, name: str) -> Any:
    return ctx.state(_Memory).properties.get((monster, name))


@_action("monster", "has_prop")
def has_property(ctx: RollContext, monster: Monster, name: str) -> bool:
    return get_property(ctx, monster, name) is not None


@_action("monster", "dismiss")
def dismiss(ctx: RollContext, monster: Monster) -> None:
    level_of(ctx).monsters.pop((monster.x, monster.y), None)


def _ignore(ctx: RollContext) -> None:
    """Monsters stand still and take no harm, whatever is done to them."""


for _name in ("add_ench", "del_ench", "add_energy", "set_hp", "set_max_hp", "run_ai", "speak"):
    _action("monster", _name)(_ignore)


@_action("item", "name")
def item_name(ctx: RollContext, item: Item) -> str:
    return to_bytes(item.spec.name)


@_action("item", "destroy")
def destroy(ctx: RollContext, item: Item) -> None:
    items, cell = level_of(ctx).items, (item.x, item.y)
    if others := tuple(other for other in items.pop(cell, ()) if other is not item):
        items[cell] = others


@native("monster:[]", "item:[]")
def read_unknown(ctx: RollContext, thing: Any, name: str) -> None:
    kind = "monster" if isinstance(ctx.lua.values.object_of(thing), Monster) else "item"
    ctx.lacks(f"{kind}.{name}")


@native("monster:[]=")
def set_behaviour(ctx: RollContext) -> None:
    """Monsters stand still, awake or not."""
