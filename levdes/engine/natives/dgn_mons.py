"""Natives for the monsters of a level."""

from typing import Any

from levdes.engine.level.picking import level_of
from levdes.engine.lua.binding import declare_answers, native
from levdes.engine.natives.dgn_grid import cell_at
from levdes.engine.natives.lua_objects import (
    SpecList,
    closure_native,
    declare_field,
    draw_specs,
    read_specs,
)
from levdes.engine.roll.result import Monster
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.monsters import parse_monsters

_USUAL_HIT_DICE, _USUAL_EXPERIENCE = 10, 1000


declare_answers("mons", {"behaviour": 0})


@native("dgn.monster_spec")
def monster_spec(ctx: RollContext, given: Any) -> SpecList:
    return read_specs(ctx, parse_monsters, given)


@native("dgn.set_random_mon_list")
def set_random_monsters(ctx: RollContext, first: Any, second: Any) -> None:
    """Only checked, since random monsters are shown as such. A map may come before the list."""
    monster_spec(ctx, first if second is None else second)


@native("dgn.create_monster")
def create_monster(ctx: RollContext, x: int, y: int, given: Any) -> Monster | None:
    level, cell = level_of(ctx), cell_at(x, y)
    specs = draw_specs(ctx, monster_spec(ctx, given))
    if not specs or cell in level.monsters or ctx.game.feature(level.feature_at(x, y)).solid:
        return None
    level.monsters[cell] = Monster(x, y, specs[0], ctx.origin())
    return level.monsters[cell]


@native("dgn.mons_at")
def monster_at(ctx: RollContext, x: int, y: int) -> Monster | None:
    return level_of(ctx).monsters.get(cell_at(x, y))


@native("dgn.dismiss_monsters")
def dismiss_monsters(ctx: RollContext) -> int:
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
    ctx.state.lua.monster_properties[monster, name] = value


@closure_native("monster", "get_prop")
def get_property(ctx: RollContext, monster: Monster, name: str) -> Any:
    return ctx.state.lua.monster_properties.get((monster, name))


@closure_native("monster", "has_prop")
def has_property(ctx: RollContext, monster: Monster, name: str) -> bool:
    return get_property(ctx, monster, name) is not None


@closure_native("monster", "dismiss")
def dismiss(ctx: RollContext, monster: Monster) -> None:
    level_of(ctx).monsters.pop((monster.x, monster.y), None)


def _ignore(ctx: RollContext) -> None:
    """Monsters stand still and take no harm, whatever is done to them."""


for _name in ("add_ench", "del_ench", "add_energy", "set_hp", "set_max_hp", "run_ai", "speak"):
    closure_native("monster", _name)(_ignore)


@native("monster:[]=")
def set_behaviour(ctx: RollContext) -> None:
    """Monsters stand still, awake or not."""
