"""What the rest of a real game would have set up for a map that cannot run without it."""

import re
from contextlib import suppress

from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.library import read_library
from levdes.engine.lua.play import Play
from levdes.engine.lua.running import run_prelude
from levdes.engine.syntax.model import DesFile, MapSource

_PERSISTENT = re.compile(r"\bdgn\.persist\.(\w+)")
_NIL_GLOBAL = re.compile(r"attempt to (?:call|index) (?:a nil value \()?global '(\w+)'")
_NIL_FIELD = re.compile(r"field '(\w+)'(?:\)| \(a nil)")


def borrow_from_others(play: Play, error: LuaError) -> bool:
    """Load what other files of the game would have, if a map lacks it. True if that may help.

    Once a game has started, every file's prelude and libraries have run. While it loads a file
    they may not have, so a map that needs them then is still at fault.
    """
    if play.loading or not play.interpreter or "nil" not in error.message:
        return False
    match, lua = _NIL_GLOBAL.search(error.message), play.lua
    if match and lua.globals[match[1]] is None:
        _require_all(play)
        for file in (
            play.maps.mentioning(f"function {match[1]}(") if lua.globals[match[1]] is None else ()
        ):
            with suppress(LuaError):
                run_prelude(play, file)
        return lua.globals[match[1]] is not None
    # Layouts also lean on what one library adds to another's table.
    return "layout" in play.drafts[-1].tags and _require_all(play)


class _Required(set[str]):
    pass


def _require_all(play: Play) -> bool:
    done = play.state(_Required)
    waiting = [name for name in play.maps.libraries() if name not in done]
    done.update(waiting)
    for name in waiting:
        with suppress(LuaError):
            play.call(play.lua.globals.require, name)
    return bool(waiting)


def note_unset_state(play: Play, error: LuaError, file: DesFile) -> None:
    """A `dgn.persist` field that is worked out elsewhere is no fault of this map."""
    if match := _NIL_FIELD.search(error.message):
        field = f"dgn.persist.{match[1]}"
        files = (file, *play.maps.mentioning(field))
        if any(re.search(rf"{re.escape(field)}\s*=[^=]", each.text) for each in files):
            play.lacks(field)
        elif (unset := play.state(UnsetFields)) and _library_sets(play, error, match[1]):
            play.lacks(f"dgn.persist.{min(unset)}.{match[1]}")


class UnsetFields(set[str]):
    """Those of `dgn.persist` that a map has read before anything set them."""


def _library_sets(play: Play, error: LuaError, field: str) -> bool:
    """Whether the library that raised an error gives such a field a value on some other path."""
    named = re.match(r"([\w/]+\.lua):", error.message)
    with suppress(LuaError):
        code = named and read_library(play.game, named[1])
        return bool(code and re.search(rf"\.{field}\s*=[^=]", code))
    return False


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
