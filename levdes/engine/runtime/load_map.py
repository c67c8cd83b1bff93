"""Loads a map as the game does at start-up, which runs it once to learn its tags and depths."""

from collections.abc import Iterator
from dataclasses import replace

from levdes.core.findings import Finding
from levdes.core.origin import Origin
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import Detail, RollContext
from levdes.engine.runtime.file_runtime import FileRuntime
from levdes.engine.runtime.missing_state import persistent_setup
from levdes.engine.runtime.phases import program_of, run_late
from levdes.engine.runtime.refusals import refusals
from levdes.engine.runtime.roll_map import MapAttempt
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.depths import Depths, parse_depths
from levdes.engine.syntax.des_file import DesFile, MapSource
from levdes.engine.syntax.headers import KEYWORDS, RENAMED


def load(runtime: FileRuntime, file: DesFile, source: MapSource, *, quick: bool = False) -> Summary:
    """With `quick`, only what selection needs is found out, and not every problem."""
    blank = Summary(name=source.name, file=source.file, line=source.line)
    summary = _load(runtime, file, source, blank, quick)
    if _flaws(summary) and (setup := persistent_setup(file, source)):
        prepared = _load(runtime, file, source, replace(blank, setup=setup), quick)
        summary = prepared if _flaws(prepared) < _flaws(summary) else summary
    return summary


def _flaws(summary: Summary) -> int:
    return len(summary.problems) + len(summary.approximate)


def _load(
    runtime: FileRuntime, file: DesFile, source: MapSource, blank: Summary, quick: bool
) -> Summary:
    ctx = runtime.start_up(
        Detail(legend=not quick, looks=False, steps=False), file if quick else source
    )
    attempt = MapAttempt(ctx, blank, (file, source), None)
    stopwatch = ctx.stopwatch
    with stopwatch.paused():
        stopwatch.start(source.name, source.file, source.line)
        try:
            finished = _run(ctx, attempt)
            draft = attempt.draft
            draft.depths = draft.depths or _default_depths(ctx, draft, source)
            if finished and not quick:
                ctx.notes.problems += _late_problems(ctx, draft, source)
        finally:
            stopwatch.stop()
    problems = [replace(problem, map=source.name) for problem in dict.fromkeys(ctx.notes.problems)]
    if ctx.notes.approximate or source.broken:
        problems = [problem for problem in problems if problem.rule == "limit-exceeded"]
    return replace(
        blank,
        tags=frozenset(draft.tags),
        depths=draft.depths,
        place=draft.place,
        weights=draft.weights,
        chances=draft.chances,
        orient=draft.orient,
        width=draft.grid.width,
        height=draft.grid.height,
        subvault_tags=tuple(tag for tag, _ in draft.offered),
        boxes=tuple(box for _, box in draft.offered),
        needs_box=draft.asked_for_box and not source.rows,
        problems=(*_foreign_headers(ctx, source), *problems),
        approximate=tuple(ctx.notes.approximate),
    )


def _run(ctx: RollContext, attempt: MapAttempt) -> bool:
    try:
        attempt.run()
    except LuaError as error:
        ctx.notes.problems.append(ctx.finding(error))
        if not isinstance(error, PastLimit):
            _salvage(ctx, attempt.draft, attempt.source)
        return False
    return True


def _salvage(ctx: RollContext, draft: Draft, source: MapSource) -> None:
    """A map with broken Lua still has the tags and depths that it spells out."""
    for header in source.headers("TAGS"):
        draft.tags.update(header.value.split())
    for header in source.headers("DEPTH")[: not draft.depths]:
        try:
            draft.depths = parse_depths(header.value, ctx.game).value
        except SpecError:
            continue


def _default_depths(ctx: RollContext, draft: Draft, source: MapSource) -> Depths:
    header = source.default_depth
    if not header:
        return Depths()
    ctx = ctx.with_header(Origin(source.file, header.line))
    ctx.drafts.append(draft)
    try:
        return ctx.parse(parse_depths, header.value)
    except SpecError as error:
        ctx.refuse(error, header.value)
        return Depths()
    finally:
        ctx.drafts.pop()


def _late_problems(ctx: RollContext, draft: Draft, source: MapSource) -> Iterator[Finding]:
    if veto := program_of(ctx, source).chunks.get("veto"):
        try:
            ctx.lua.compile(veto)
        except LuaError as error:
            yield ctx.finding(error)
    failure = run_late(ctx, draft, "epilogue")
    if failure and (ctx.game.dat or failure.rule != "lua-error"):
        yield failure
    if not any(problem.severity == "error" for problem in ctx.notes.problems):
        yield from refusals(ctx, draft, source)


def _foreign_headers(ctx: RollContext, source: MapSource) -> Iterator[Finding]:
    game = ctx.game
    for header in source.headers():
        is_crawls = header.keyword in KEYWORDS or header.keyword in RENAMED
        if is_crawls and header.keyword not in game.era.headers:
            whose = game.label if game.dat else f"the {game.era.name} era"
            yield Finding(
                file=source.file,
                line=header.line,
                rule="unknown-header",
                family="syntax",
                severity="error",
                message=f"{whose} has no header {header.keyword}",
                fix=f"Write {RENAMED[header.keyword]}."
                if header.keyword in RENAMED
                else "Use --game or --era if the file is for another version.",
                map=source.name,
            )
