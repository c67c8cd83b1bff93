"""With no game folder, a helper that levdes lacks is absorbed, and the roll marked approximate."""

import re
from functools import lru_cache

from levdes.core.errors import did_you_mean
from levdes.engine.game.game import Game
from levdes.engine.lua.binding import Natives
from levdes.engine.lua.faults import LuaError
from levdes.engine.runtime.context import RollContext

_NIL_USED = re.compile(
    r"attempt to (call|index|concatenate|perform arithmetic on) (?:a nil value \()?"
    r"(global|field|method) '(\w+)'(?:\)| \(a nil)"
)
_MOST = 40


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
    """Suggest the native that a missing function's name is close to."""
    match = _NIL_USED.search(error.message)
    if match and match[1] == "call" and "did you mean" not in error.message:
        error.message += did_you_mean(match[3], _native_names(ctx.game, ctx.natives) - {match[3]})
    return error


def _native_names(game: Game, natives: Natives) -> set[str]:
    own = {name.partition(".")[2] for name in natives.names if "." in name}
    return own.union(*game.natives.values())


@lru_cache(maxsize=1024)
def _is_slip(name: str, game: Game, natives: Natives) -> bool:
    """One letter added, dropped, changed or swapped in the name of a native."""

    def shortenings(word: str) -> set[str]:
        return {word, *(word[:i] + word[i + 1 :] for i in range(len(word)))}

    near = shortenings(name)
    close = (other for other in _native_names(game, natives) if abs(len(other) - len(name)) <= 1)
    return any(len(other) > 3 and other != name and near & shortenings(other) for other in close)
