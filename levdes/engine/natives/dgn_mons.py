"""Natives for the monsters of a level."""

from typing import Any

from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.arguments import check_name, inner_cell
from levdes.engine.natives.lua_objects import (
    SpecList,
    closure_native,
    declare_field,
    draw_specs,
    read_specs,
)
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.result import Monster
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.monsters import parse_monsters

_USUAL_HIT_DICE, _USUAL_EXPERIENCE = 10, 1000


declare_answers("mons", {"behaviour": 0})


@native("dgn.monster_spec")
def monster_spec(ctx: RollContext, given: Any) -> SpecList:
    return read_specs(ctx, parse_monsters, given)


@native("dgn.set_random_mon_list")
def set_random_monsters(ctx: RollContext, *given: Any) -> None:
    """A map may come before the list. Only the running map's monsters are drawn from it."""
    has_map = len(given) == 2 and isinstance(ctx.lua.values.object_of(given[0]), Draft)
    if len(given) != 1 + has_map:
        raise LuaError("set_random_mon_list takes one list of monsters")
    slots = monster_spec(ctx, given[-1]).slots
    if len(slots) != 1 or given[-1] == "":
        raise LuaError("set_random_mon_list takes one slot: join its monsters with /, not commas")
    if all(spec.name == "pandemonium lord" for spec in slots[0].options):
        raise LuaError("a list of random monsters needs more than pandemonium lords")
    for spec in slots[0].options:
        if spec.place.partition(":")[0] == "Temple":
            raise LuaError("the Temple has no monsters of its own to draw from")
        if spec.name == "random monster" and not spec.place:
            raise LuaError("a list of random monsters cannot hold 'random' itself")
    if ctx.drafts:
        ctx.drafts[0].random_monsters = slots[0]


@native("dgn.create_monster")
def create_monster(ctx: RollContext, x: int, y: int, given: Any) -> Monster | None:
    level, cell = level_of(ctx), inner_cell(x, y)
    specs = draw_specs(ctx, monster_spec(ctx, given))
    if not specs or cell in level.monsters or ctx.game.feature(level.feature_at(x, y)).solid:
        return None
    level.monsters[cell] = Monster(x, y, specs[0], ctx.origin())
    return level.monsters[cell]


@native("dgn.mons_at")
def monster_at(ctx: RollContext, x: int, y: int) -> Monster | None:
    return level_of(ctx).monsters.get(inner_cell(x, y))


@native("dgn.dismiss_monsters")
def dismiss_monsters(ctx: RollContext, *pattern: str) -> int:
    monsters = level_of(ctx).monsters
    count = len(monsters)
    monsters.clear()
    return count


declare_field("monster", "name full_name", lambda m: m.spec.title or m.spec.label)
declare_field("monster", "type_name base_name entry_name", lambda m: m.spec.name)
# The game works these out from tables that levdes does not have. Ziggurats budget by them.
declare_field("monster", "hd", lambda m: m.spec.hit_dice or _USUAL_HIT_DICE)
declare_field("monster", "experience", lambda m: _USUAL_EXPERIENCE)
declare_field("monster", "muse", lambda m: "nothing")
declare_field("monster", "x", lambda m: m.x)
declare_field("monster", "y", lambda m: m.y)


@closure_native("monster", "set_prop")
def set_property(ctx: RollContext, monster: Monster, name: str, value: Any) -> None:
    if (kind := ctx.lua.values.type_of(value)) == "table":
        raise LuaError(f"a monster's property cannot be a {kind}")
    ctx.state.lua.monster_properties[monster, name] = value


@closure_native("monster", "get_prop")
def get_property(ctx: RollContext, monster: Monster, name: str, required: Any) -> Any:
    value = ctx.state.lua.monster_properties.get((monster, name))
    if value is None and isinstance(required, bool):
        raise LuaError(f"the monster has no property '{name}'")
    return value


@closure_native("monster", "has_prop")
def has_property(ctx: RollContext, monster: Monster, name: str) -> bool:
    return get_property(ctx, monster, name, None) is not None


@closure_native("monster", "dismiss")
def dismiss(ctx: RollContext, monster: Monster) -> None:
    level_of(ctx).monsters.pop((monster.x, monster.y), None)


# Monsters stand still and take no harm, whatever is done to them. Only the arguments are checked.


@closure_native("monster", "add_ench")
def add_enchantment(ctx: RollContext, monster: Monster, name: str, number: int) -> None:
    check_name(ctx, "ench", name, "enchantment")


@closure_native("monster", "del_ench")
def remove_enchantment(ctx: RollContext, monster: Monster, name: str) -> None:
    check_name(ctx, "ench", name, "enchantment")


@closure_native("monster", "set_hp")
@closure_native("monster", "set_max_hp")
def set_health(ctx: RollContext, monster: Monster, points: int) -> None:
    if points < 1:
        raise LuaError("a monster needs at least 1 hit point")


@closure_native("monster", "add_energy")
def add_energy(ctx: RollContext, monster: Monster, amount: int) -> None: ...


@closure_native("monster", "speak")
def speak(ctx: RollContext, monster: Monster, key: str) -> None: ...


@closure_native("monster", "run_ai")
def act(ctx: RollContext) -> None: ...


@native("monster:[]=")
def set_behaviour(ctx: RollContext) -> None:
    """Monsters stand still, awake or not."""
