"""Loads the maps of many files for an index, which needs only what selection does."""

from collections.abc import Callable
from dataclasses import replace

from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import Detail
from levdes.engine.runtime.file_runtime import FileRuntime
from levdes.engine.runtime.load_map import load
from levdes.engine.runtime.phases import run_prelude
from levdes.engine.syntax.des_file import DesFile, Header, MapSource
from levdes.engine.syntax.parser import parse

_OF_THE_LEGEND = frozenset(
    "MONS ITEM KMONS KITEM KFEAT KMASK KPROP COLOUR TILE FTILE RTILE FHEIGHT".split()
)
"""These headers draw nothing while a map is summarised, and change no glyph."""
_OF_THE_CELLS = _OF_THE_LEGEND | {"SUBST", "NSUBST", "SHUFFLE", "CLEAR", "MARKER"}


class Summariser:
    """All files share one Lua state: to run a prelude for each map costs far less than a boot."""

    def __init__(self, runtime_for: Callable[[DesFile], FileRuntime]) -> None:
        self._runtime_for = runtime_for
        self._shared = runtime_for(parse("", ""))

    def summaries(self, file: DesFile) -> list[Summary]:
        runtime = self._shared if self._prelude_runs(file) else self._runtime_for(file)
        return [load(runtime, file, _abridged(source), quick=True) for source in file.maps]

    def _prelude_runs(self, file: DesFile) -> bool:
        """Where it fails, only the file's own runtime lets its maps go on without the rest."""
        try:
            if file.prelude:
                run_prelude(self._shared.start_up(Detail(), file), file)
        except LuaError:
            return False
        return True


def _abridged(source: MapSource) -> MapSource:
    """Without the headers that cannot bear on a summary. Only Lua and SUBVAULT look at cells."""
    looks = source.phases or "lua" in source.text or "SUBVAULT" in source.text
    idle = _OF_THE_LEGEND if looks else _OF_THE_CELLS
    kept = [s for s in source.statements if not (isinstance(s, Header) and s.keyword in idle)]
    return replace(source, statements=tuple(kept))
