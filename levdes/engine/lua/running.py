"""Runs the parts of a map, each in the environment that the game's library gives it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from levdes.engine.lua.chunks import Chunk, Program, chunk_of, to_bytes, translate
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.lua.natives import find_native
from levdes.engine.lua.play import Play
from levdes.engine.lua.stand_ins import stand_in_for
from levdes.engine.roll.dice import Dice
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.result import Origin
from levdes.engine.specs.base import SpecError
from levdes.engine.syntax.model import DesFile, LuaCode, MapSource, Phase
from levdes.findings import Finding


def program_of(play: Play, source: MapSource) -> Program:
    try:
        return translate(source, play.game.era.deferred_transforms)
    except SpecError as error:
        raise PastLimit(error.message, Origin(source.file, source.line)) from None


@lru_cache(maxsize=256)
def _prelude_chunk(path: str, prelude: tuple[LuaCode, ...]) -> Chunk:
    return chunk_of(path, prelude)


def run_prelude(play: Play, file: DesFile) -> None:
    """Run a file's global Lua, as the game does before it starts: once, and with no level."""
    lua = play.lua
    if not file.prelude or file.path in play.preludes:
        return
    play.preludes.add(file.path)
    saved = play.dice, play.loading, play.drafts
    play.dice, play.loading, play.drafts = Dice(0), True, []
    try:
        while True:
            try:
                play.call(lua.compile(_prelude_chunk(file.path, file.prelude)))
                return
            except LuaError as error:
                if not stand_in_for(play, error):
                    raise
    finally:
        play.dice, play.loading, play.drafts = saved


@contextmanager
def current(play: Play, draft: Draft) -> Iterator[None]:
    """Make a draft the map that Lua works on."""
    lua, draft.ran_lua = play.lua, True
    previous = lua.globals.g_dgn_curr_map
    lua.globals.g_dgn_curr_map = lua.values.to_lua(draft)
    try:
        yield
    finally:
        lua.globals.g_dgn_curr_map = previous


def run_function(play: Play, draft: Draft, function: Any) -> Any:
    """The first result of a Lua function that is run as part of a map."""
    with current(play, draft):
        results = play.call(play.lua.globals.dgn_run_map, function)
    return results[0] if results else None


def run_phase(play: Play, draft: Draft, program: Program, phase: Phase) -> Any:
    chunk = program.chunks.get(phase)
    return run_function(play, draft, play.lua.compile(chunk)) if chunk else None


def run_main(play: Play, draft: Draft, program: Program) -> None:
    """The map's prelude, its rows, and its headers and Lua in the order written."""
    if play.game.era.deferred_transforms:
        draft.deferred = []
    if program.calls is None:
        _forget_environment(play, draft.name)
        run_phase(play, draft, program, "prelude")
        _lay_rows(play, draft, program)
        run_hook(play, draft, "pre_main")
        run_phase(play, draft, program, "main")
    else:
        _lay_rows(play, draft, program)
        _run_headers(play, draft, program)
    waiting, draft.deferred = draft.deferred or [], None
    for _, _, transform in waiting:
        transform()
    run_hook(play, draft, "post_main")


def _lay_rows(play: Play, draft: Draft, program: Program) -> None:
    if draft.grid.height:
        draft.grid.set_rows(draft.grid.rows() + program.grid.rows())
    else:
        draft.grid = program.grid.copy()
    if play.traced and draft.source and draft.source.rows:
        draft.record("map", "", b"", Origin(draft.source.file, draft.source.rows[0].line))


def _run_headers(play: Play, draft: Draft, program: Program) -> None:
    outer = play.header
    try:
        for name, argument, play.header in program.calls or ():
            if native := find_native(name):
                native.function(play, draft, argument)
    except LuaError as error:
        error.origin = error.origin or play.header
        raise
    except SpecError as error:
        raise LuaError(error.message, play.header, error.rule, "syntax") from None
    finally:
        play.header = outer


def _forget_environment(play: Play, name: str) -> None:
    play.lua.environment.forget(to_bytes(name))


def run_hook(play: Play, draft: Draft, name: str) -> None:
    """Raises LuaError."""
    if draft.ran_lua and (run := play.lua.globals.dgn_map_run_hook):
        with current(play, draft):
            play.call(run, name)


def inherit_hooks(play: Play, parent: Draft, child: Draft) -> None:
    """What a subvault would do once placed, its parent does."""
    if child.ran_lua and (copy := play.lua.globals.dgn_map_copy_hooks_from):
        if not parent.ran_lua:
            _forget_environment(play, parent.name)
            play.call(play.lua.globals.dgn_map_meta_wrap, parent)
        with current(play, parent):
            play.call(copy, child.name, "post_place")


def run_late(play: Play, draft: Draft, part: str) -> Finding | None:
    """Run a finished map's `epilogue`, or a hook such as `post_place`. Gives its error, if any."""
    play.drafts.append(draft)
    try:
        if part != "epilogue":
            run_hook(play, draft, part)
        elif draft.source:
            run_hook(play, draft, "pre_epilogue")
            run_phase(play, draft, program_of(play, draft.source), "epilogue")
            run_hook(play, draft, "post_epilogue")
    except LuaError as error:
        return play.finding(error)
    finally:
        play.drafts.pop()
    return None
