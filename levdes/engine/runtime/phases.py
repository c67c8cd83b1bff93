"""Runs the parts of a map, each in the environment that the game's library gives it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NoReturn

from levdes.core.dice import Dice
from levdes.core.errors import did_you_mean
from levdes.core.findings import Finding
from levdes.core.limits import Stopwatch
from levdes.core.origin import Origin
from levdes.engine.lua.binding import Natives
from levdes.engine.lua.chunks import Chunk, to_bytes
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.roll.draft import Draft, row_origins
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.game_lua import GameLua
from levdes.engine.runtime.missing_globals import stand_in_for
from levdes.engine.runtime.translate import Program, chunk_of, translate
from levdes.engine.specs.base import SpecError
from levdes.engine.syntax.des_file import DesFile, Header, LuaCode, MapSource, Phase


class NeedsLua(Exception):
    """A replay cannot go on, and the roll must be made afresh."""


@dataclass(slots=True)
class Replay:
    """Stands in for a game's Lua, and makes the calls that a map's Lua is known to make."""

    natives: Natives
    stopwatch: Stopwatch
    run: Callable[[RollContext, Draft], None]
    started: GameLua | None = None

    def start(self, ctx: RollContext) -> NoReturn:
        raise NeedsLua


def program_of(ctx: RollContext, source: MapSource) -> Program:
    try:
        return translate(source, ctx.game.era.deferred_transforms)
    except SpecError as error:
        raise PastLimit(error.message, Origin(source.file, source.line)) from None


@lru_cache(maxsize=256)
def _prelude_chunk(path: str, prelude: tuple[LuaCode, ...]) -> Chunk:
    return chunk_of(path, prelude)


def run_prelude(ctx: RollContext, file: DesFile) -> None:
    """Run a file's global Lua, as the game does before it starts: once, and with no level."""
    if isinstance(ctx.lua_source, Replay):
        return
    lua = ctx.lua
    if not file.prelude or file.path in ctx.state.lua.preludes:
        return
    ctx.state.lua.preludes.add(file.path)
    ctx = replace(ctx, dice=Dice(0), loading=True, drafts=[])
    while True:
        try:
            ctx.call(lua.compile(_prelude_chunk(file.path, file.prelude)))
            return
        except LuaError as error:
            if not stand_in_for(ctx, error):
                raise


def run_function(ctx: RollContext, draft: Draft, function: Any) -> Any:
    """The first result of a Lua function that is run as part of a map."""
    results = ctx.call_for(draft, "dgn_run_map", function)
    return results[0] if results else None


def run_phase(ctx: RollContext, draft: Draft, program: Program, phase: Phase) -> Any:
    chunk = program.chunks.get(phase)
    return run_function(ctx, draft, ctx.lua.compile(chunk)) if chunk else None


def run_main(ctx: RollContext, draft: Draft, program: Program) -> None:
    """The map's prelude, its rows, and its headers and Lua in the order written."""
    if isinstance(ctx.lua_source, Replay):
        if len(ctx.drafts) > 1:
            raise NeedsLua
        _lay_rows(ctx, draft, program)
        ctx.lua_source.run(ctx, draft)
        return
    for header in program.foreign:
        _meet_foreign_header(
            ctx.with_header(Origin(program.chunks["main"].file, header.line)), header
        )
    if ctx.game.era.deferred_transforms:
        draft.deferred = []
    if program.calls is None:
        _forget_environment(ctx, draft.name)
        run_phase(ctx, draft, program, "prelude")
        _lay_rows(ctx, draft, program)
        run_hook(ctx, draft, "pre_main")
        run_phase(ctx, draft, program, "main")
    else:
        _lay_rows(ctx, draft, program)
        _run_headers(ctx, draft, program)
    waiting, draft.deferred = draft.deferred or [], None
    for _, _, transform in waiting:
        transform()
    run_hook(ctx, draft, "post_main")


def _meet_foreign_header(ctx: RollContext, header: Header) -> None:
    keyword, known = header.keyword, ctx.game.era.headers
    if keyword in known:  # what it does is in the fork's own C++
        ctx.lacks(f"the header {keyword}")
    else:
        message = f"there is no header {keyword}{did_you_mean(keyword, known)}"
        ctx.report("unknown-header", "syntax", message)


def _lay_rows(ctx: RollContext, draft: Draft, program: Program) -> None:
    if draft.grid.height:
        draft.grid.set_rows(draft.grid.rows() + program.grid.rows())
    else:
        draft.grid = program.grid.copy()
    if ctx.detail.steps and draft.source and draft.source.rows:
        draft.record("map", "", b"", row_origins(draft.source)[0])


def _run_headers(ctx: RollContext, draft: Draft, program: Program) -> None:
    ctx = ctx.with_header(None)
    try:
        for name, argument, ctx.header in program.calls or ():
            if native := ctx.natives.find(name):
                native.function(ctx, draft, argument)
    except LuaError as error:
        error.origin = error.origin or ctx.header
        raise
    except SpecError as error:
        raise LuaError(error.message, ctx.header, error.rule, "syntax") from None


def _forget_environment(ctx: RollContext, name: str) -> None:
    ctx.lua.forget(to_bytes(name))


def run_hook(ctx: RollContext, draft: Draft, name: str) -> None:
    """Raises LuaError."""
    if draft.ran_lua:
        ctx.call_for(draft, "dgn_map_run_hook", name)


def inherit_hooks(ctx: RollContext, parent: Draft, child: Draft) -> None:
    """What a subvault would do once placed, its parent does."""
    if child.ran_lua and ctx.lua.globals.dgn_map_copy_hooks_from:
        if not parent.ran_lua:
            _forget_environment(ctx, parent.name)
            ctx.call(ctx.lua.globals.dgn_map_meta_wrap, parent)
        ctx.call_for(parent, "dgn_map_copy_hooks_from", child.name, "post_place")


def run_late(ctx: RollContext, draft: Draft, part: str) -> Finding | None:
    """Run a finished map's `epilogue`, or a hook such as `post_place`. Gives its error, if any."""
    ctx.drafts.append(draft)
    try:
        if part != "epilogue":
            run_hook(ctx, draft, part)
        elif draft.source:
            run_hook(ctx, draft, "pre_epilogue")
            run_phase(ctx, draft, program_of(ctx, draft.source), "epilogue")
            run_hook(ctx, draft, "post_epilogue")
    except LuaError as error:
        return ctx.finding(error)
    finally:
        ctx.drafts.pop()
    return None
