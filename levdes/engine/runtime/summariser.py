"""Loads the maps of many files for an index, which needs only what selection does."""

from dataclasses import replace
from typing import Protocol

from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import Detail
from levdes.engine.runtime.file_runtime import FileRuntime
from levdes.engine.runtime.load_map import load
from levdes.engine.runtime.phases import run_prelude
from levdes.engine.syntax.des_file import DesFile, Header, LuaCode, MapSource
from levdes.engine.syntax.parser import parse

_FURNISHING = frozenset(
    "MONS ITEM KMONS KITEM KFEAT KMASK KPROP COLOUR TILE FTILE RTILE FHEIGHT MARKER".split()
)
"""Headers that change no glyph."""
_SHAPING = frozenset(["SUBST", "NSUBST", "SHUFFLE", "CLEAR"])


class RuntimeFor(Protocol):
    def __call__(self, file: DesFile, *, hasty: bool = False) -> FileRuntime: ...


class Summariser:
    """All files share its Lua states: to run a prelude for each map costs far less than a boot."""

    def __init__(self, runtime_for: RuntimeFor) -> None:
        self._runtime_for, nothing = runtime_for, parse("", "")
        self._exact, self._hasty = runtime_for(nothing), runtime_for(nothing, hasty=True)

    def summaries(self, file: DesFile) -> list[Summary]:
        sources = map(_abridged, file.maps)
        if self._prelude_runs(file):
            found = [self._summary(file, source) for source in sources]
        else:  # only a runtime of the file's own lets its maps go on without the rest of it
            own = self._runtime_for(file)
            found = [load(own, file, source, quick=True) for source in sources]
        return [replace(each, problems=()) if each.problems else each for each in found]

    def _summary(self, file: DesFile, source: MapSource) -> Summary:
        """Haste may be why a map goes wrong, and may alter the cells that it offers a subvault."""
        if "subvault" not in source.text.lower():
            summary = load(self._hasty, file, source, quick=True)
            if not summary.problems and not summary.boxes:
                return summary
        return load(self._exact, file, source, quick=True)

    def _prelude_runs(self, file: DesFile) -> bool:
        try:
            if file.prelude:
                run_prelude(self._hasty.start_up(Detail(), file), file)
        except LuaError:
            return False
        return True


def _abridged(source: MapSource) -> MapSource:
    """Without the headers that cannot bear on a summary. Only Lua and SUBVAULT look at cells."""
    kept, is_looked_at = [], "hook" in source.text
    for statement in reversed(source.statements):
        keyword = statement.keyword if isinstance(statement, Header) else ""
        is_looked_at |= keyword == "SUBVAULT" or isinstance(statement, LuaCode)
        if keyword not in _FURNISHING and (is_looked_at or keyword not in _SHAPING):
            kept.append(statement)
    return replace(source, statements=tuple(reversed(kept)))
