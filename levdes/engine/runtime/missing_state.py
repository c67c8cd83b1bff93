"""What the rest of a real game would have set up for a map that cannot run without it."""

import re
from pathlib import PurePath

from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.lua_library import read_library
from levdes.engine.runtime.phases import run_prelude
from levdes.engine.syntax.des_file import DesFile, MapSource
from levdes.engine.syntax.file_text import found_in

_PERSISTENT = re.compile(r"\bdgn\.persist\.(\w+)")
_NIL_GLOBAL = re.compile(r"attempt to (?:call|index) (?:a nil value \()?global '(\w+)'")
_NIL_FIELD = re.compile(r"field '(\w+)'(?:\)| \(a nil)")


def borrow_from_others(ctx: RollContext, error: LuaError) -> bool:
    """Load what other files of the game would have, if a map lacks it. True if that may help.

    Once a game has started, every file's prelude and libraries have run. While it loads a file
    they may not have, so a map that needs them then is still at fault.
    """
    if ctx.loading or not ctx.lua_source.started or "nil" not in error.message:
        return False
    match, lua = _NIL_GLOBAL.search(error.message), ctx.lua
    if match and lua.globals[match[1]] is None:
        return _borrow_global(ctx, match[1], error)
    # Layouts also lean on what one library adds to another's table.
    if "layout" not in ctx.drafts[-1].tags or ctx.state.lua.failed_libraries is not None:
        return False
    for name, failure in require_all(ctx).items():
        _note_failure(ctx, name, failure)
    return True


def _borrow_global(ctx: RollContext, name: str, error: LuaError) -> bool:
    """What rests on Lua that stopped short is approximate. Other failures are told of."""
    lua, others = ctx.lua, []
    for library, failure in require_all(ctx).items():
        if name in _code_of(ctx, library):
            _note_failure(ctx, library, failure)
        else:
            others.append(f"; also, {library} does not load: {failure.message}")
    for file in ctx.maps.mentioning(f"function {name}(") if lua.globals[name] is None else ():
        try:
            run_prelude(ctx, file)
        except PastLimit:
            raise
        except LuaError as failure:
            _note_failure(ctx, f"the prelude of {PurePath(file.path).name}", failure)
    if lua.globals[name] is None:
        error.message += "".join(others[:1])
    return lua.globals[name] is not None


def _note_failure(ctx: RollContext, what: str, failure: LuaError) -> None:
    line = f" on line {failure.origin.line}" if failure.origin and ".lua" not in what else ""
    ctx.lacks(f"{what} (it fails{line}: {failure.message})")


def require_all(ctx: RollContext) -> dict[str, LuaError]:
    """Loads each library that a file of the game requires. Gives the errors of those that fail."""
    memory = ctx.state.lua
    if memory.failed_libraries is not None:
        return memory.failed_libraries
    failures = memory.failed_libraries = {}
    for name in ctx.maps.libraries():
        try:
            ctx.call(ctx.lua.environment.require, name)
        except PastLimit:
            raise
        except LuaError as failure:
            failures[name] = failure
    return failures


def _code_of(ctx: RollContext, library: str) -> str:
    try:
        return read_library(ctx.game, library) or ""
    except LuaError:  # There is no such file, as the failure to load it has said.
        return ""


def note_unset_state(ctx: RollContext, error: LuaError, file: DesFile) -> None:
    """A `dgn.persist` field that is worked out elsewhere is no fault of this map."""
    if match := _NIL_FIELD.search(error.message):
        name = f"dgn.persist.{match[1]}"
        files = (file, *ctx.maps.mentioning(name))
        if any(found_in(each, rf"{re.escape(name)}\s*=[^=]") for each in files):
            ctx.lacks(name)
        elif (unset := ctx.state.assumed.unset_fields) and _library_sets(ctx, error, match[1]):
            ctx.lacks(f"dgn.persist.{min(unset)}.{match[1]}")


def _library_sets(ctx: RollContext, error: LuaError, key: str) -> bool:
    """Whether the library that raised an error gives such a field a value on some other path."""
    named = re.match(r"([\w/]+\.lua):", error.message)
    return bool(named and re.search(rf"\.{key}\s*=[^=]", _code_of(ctx, named[1])))


def persistent_setup(file: DesFile, source: MapSource) -> str:
    """Lua that gives the `dgn.persist` fields which a map reads the first value that its file does.

    A portal's entrance leaves such values for the level behind it.
    """
    lines = []
    for key in dict.fromkeys(_PERSISTENT.findall(source.text)):
        given = re.search(rf"""dgn\.persist\.{key} *= *("[\w :]*"|'[\w :]*'|\d+|true)""", file.text)
        if given:
            lines.append(f"if dgn.persist.{key} == nil then {given[0]} end")
    return "\n".join(lines)
