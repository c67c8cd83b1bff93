"""With no game folder, a helper that levdes lacks is absorbed, and the roll marked approximate."""

import re
from functools import lru_cache

from levdes.core.errors import did_you_mean, shortenings
from levdes.engine.game.game import Game
from levdes.engine.lua.binding import Natives
from levdes.engine.lua.faults import LuaError
from levdes.engine.runtime.context import RollContext

_NIL_USED = re.compile(
    r"attempt to (call|index|concatenate|perform arithmetic on) (?:a nil value \()?"
    r"(global|field|method) '(\w+)'(?:\)| \(a nil)"
)
_MOST = 40
_REPLACED = {
    "require": "this game calls it crawl_require",
    "crawl_require": "this game calls it require",
    "unpack": "Lua 5.4 calls it table.unpack",
    "table.unpack": "Lua 5.1 calls it unpack",
    "table.getn": "write #t for the length of a table",
    "math.pow": "write x ^ y, since only some builds of Lua 5.4 have it",
    "math.atan2": "write math.atan(y, x), since only some builds of Lua 5.4 have it",
    "math.mod": "write x % y",
}


def stand_in_for(ctx: RollContext, error: LuaError) -> bool:
    """Supply the helper that an error says is missing. True if it is worth running again."""
    match, missing = _NIL_USED.search(error.message), ctx.state.lua.stand_ins
    if ctx.game.dat or not match:
        return False
    use, scope, name = match.groups()
    # The library keeps its constants in its modules; an unset global is the file's own mistake.
    is_helper = use in ("call", "index") or scope == "field"
    if (
        not is_helper
        or name in missing
        or len(missing) >= _MOST
        or _is_slip(name, ctx.game, ctx.natives)
    ):
        return False
    missing.add(name)
    ctx.lacks(name)
    ctx.lua.environment.stand_in_for(name)
    return True


def with_advice(error: LuaError, ctx: RollContext) -> LuaError:
    """Suggest a function that is there, in the place of one that is not."""
    match = _NIL_USED.search(error.message)
    if not match or match[1] != "call" or "; " in error.message:
        return error
    _, scope, name = match.groups()
    called = re.search(rf"(?<![\w.])(\w+)\s*\.\s*{name}\b", _line_of(error, ctx))
    module = called[1] if called and scope == "field" else None
    if instead := _REPLACED.get(f"{module}.{name}" if module else name):
        error.message += f"; {instead}"
    elif module or scope == "global":
        (found,) = ctx.call(ctx.lua.environment.functions_in, module)
        error.message += did_you_mean(name, set(ctx.lua.values.fields(found).values()) - {name})
    return error


def _line_of(error: LuaError, ctx: RollContext) -> str:
    origin, source = error.origin, ctx.drafts[-1].source
    if not origin or not source or origin.file != source.file:
        return ""
    found = ctx.maps.source(source.name)
    if not found:
        return source.line_text(origin.line)
    return "".join(found[0].text.split("\n", origin.line)[origin.line - 1 : origin.line])


def _native_names(game: Game, natives: Natives) -> set[str]:
    own = {name.partition(".")[2] for name in natives.names if "." in name}
    return own.union(*game.natives.values())


@lru_cache(maxsize=1024)
def _is_slip(name: str, game: Game, natives: Natives) -> bool:
    """One letter added, dropped, changed or swapped in the name of a native."""
    near = shortenings(name)
    close = (other for other in _native_names(game, natives) if abs(len(other) - len(name)) <= 1)
    return any(len(other) > 3 and other != name and near & shortenings(other) for other in close)
