"""Monsters, items and their specs as Lua holds them. Each is no more than the spec that made it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from levdes.engine.game.game import Game
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.chunks import to_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.result import Item, Monster
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.base import Parsed, Weighted

_BIND = "return function(object, f) return function(...) return f(object, ...) end end"


@dataclass(frozen=True)
class SpecList:
    slots: tuple[Weighted[Any], ...]


lua_class(SpecList, "spec list")
lua_class(Monster, "monster")
lua_class(Item, "item")


def read_specs(
    ctx: RollContext, parser: Callable[[str, Game], Parsed[Any]], given: Any
) -> SpecList:
    if isinstance(given, str):
        return SpecList(ctx.parse(parser, given))
    found = ctx.lua.values.object_of(given)
    if not isinstance(found, SpecList):
        raise LuaError(f"a spec must be a string, not {ctx.lua.values.type_of(given)}")
    return found


def draw_specs(ctx: RollContext, specs: SpecList) -> list[Any]:
    drawn = (slot.options[ctx.dice.weighted(slot.weights)] for slot in specs.slots)
    return [spec for spec in drawn if not spec.nothing]


def declare_field(kind: str, names: str, read: Callable[[Any], Any]) -> None:
    @native(*(f"{kind}::{name}" for name in names.split()))
    def get(ctx: RollContext, thing: Any) -> Any:
        value = read(ctx.lua.values.object_of(thing))
        return to_bytes(value) if isinstance(value, str) else value


def closure_native(kind: str, name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The game's monsters and items have closures, called with a dot: `item.name()`."""

    @native(f"{kind}::{name}")
    def closure(ctx: RollContext, thing: Any) -> Any:
        functions = ctx.state.lua.functions
        if "bind" not in functions:
            functions["bind"] = ctx.evaluate(_BIND)[0]
        return ctx.call(functions["bind"], thing, thing[f"do_{name}"])[0]

    return native(f"{kind}:do_{name}")


@native("monster:[]", "item:[]")
def read_unknown(ctx: RollContext, thing: Any, name: str) -> None:
    kind = "monster" if isinstance(ctx.lua.values.object_of(thing), Monster) else "item"
    ctx.lacks(f"{kind}.{name}")
