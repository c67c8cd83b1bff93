"""The Lua functions that a game registers to run once a kind of level is built."""

from typing import Any

from levdes.engine.lua.faults import LuaError
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.phases import run_prelude
from levdes.engine.state.level import Level

_CALLBACKS = "levdes_level_callbacks"


def register_callback(ctx: RollContext, branch_or_tag: str, function: str | None) -> None:
    """Kept in Lua, since a file's prelude may set one long before there is a game."""
    variables = ctx.lua.globals
    if ctx.lua.values.type_of(variables[_CALLBACKS]) != "table":
        variables[_CALLBACKS] = ctx.lua.values.to_lua({})
    variables[_CALLBACKS][branch_or_tag] = function


def run_callbacks(ctx: RollContext, level: Level, portal: str | None) -> None:
    """The Lua that is registered for this branch, or for this kind of old portal."""
    keys, ctx = [level.place.branch], ctx.with_own_notes()
    lacked = ctx.notes.approximate
    try:
        if level.place.branch == "Port" and level.vaults:
            first = level.vault(level.focus) or level.vaults[0]
            keys = [portal] if portal else sorted(first.roll.tags)
            if found := ctx.maps.source(first.name):
                run_prelude(ctx, found[0])
        for key in keys:
            if callback := _callback(ctx, key):
                ctx.call(callback)
    except LuaError as error:
        if not lacked or error.rule == "limit-exceeded":
            level.problems.append(ctx.finding(error))
    level.approximate += [what for what in lacked if what not in level.approximate]


def _callback(ctx: RollContext, branch_or_tag: str) -> Any:
    """The Lua function that is to run once such a level is built, if there is one."""
    variables = ctx.lua.globals if ctx.lua_source.started else None
    if not variables or ctx.lua.values.type_of(variables[_CALLBACKS]) != "table":
        return None
    name = variables[_CALLBACKS][ctx.lua.values.to_lua(branch_or_tag)]
    return variables[name] if isinstance(name, str) else None
