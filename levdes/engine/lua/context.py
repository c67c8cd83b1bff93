"""What the rest of a real game would have set up for a map that cannot run without it."""

import re
from contextlib import suppress

from levdes.engine.lua.faults import LuaError
from levdes.engine.lua.play import Play
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.model import DesFile, MapSource

_PERSISTENT = re.compile(r"\bdgn\.persist\.(\w+)")
_NIL_GLOBAL = re.compile(r"attempt to (?:call|index) (?:a nil value \()?global '(\w+)'")
_NIL_FIELD = re.compile(r"field '(\w+)'(?:\)| \(a nil)")
_SELECTING = ("temple_overflow_", "temple_altars_")


def parameters_for(summary: Summary) -> list[str]:
    """The builder tells a temple which of its tags it was chosen by."""
    return sorted(tag for tag in summary.tags if tag.startswith(_SELECTING))[:1]


def require_as_others_do(play: Play, error: LuaError) -> bool:
    """Once a game has started, a map can use any library that some other file has required."""
    match, lua = _NIL_GLOBAL.search(error.message), play.lua
    if not match or lua.globals[match[1]] is not None:
        return False
    for name in play.maps.libraries():
        with suppress(LuaError):
            play.call(lua.globals.require, name)
    return lua.globals[match[1]] is not None


def note_unset_state(play: Play, error: LuaError, file: DesFile) -> None:
    """A `dgn.persist` field that is worked out elsewhere in the file is no fault of this map."""
    match = _NIL_FIELD.search(error.message)
    if match and re.search(rf"dgn\.persist\.{match[1]}\s*=[^=]", file.text):
        play.lacks(f"dgn.persist.{match[1]}")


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
