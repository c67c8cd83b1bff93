"""Loads a map as the game does at start-up, which runs it once to learn its tags and depths."""

from collections.abc import Iterator
from dataclasses import replace

from levdes.engine.limits import stopwatch
from levdes.engine.lua.building import Attempt
from levdes.engine.lua.context import persistent_setup
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.lua.play import NoMaps, Play
from levdes.engine.lua.refusals import refusals
from levdes.engine.lua.running import program_of, run_late
from levdes.engine.lua.stage import FIRST_LEVEL, Stage
from levdes.engine.roll.dice import Dice
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.player import Player
from levdes.engine.roll.result import Origin
from levdes.engine.roll.summary import Summary
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.depths import Depths, parse_depths
from levdes.engine.syntax.headers import RENAMED
from levdes.engine.syntax.model import DesFile, MapSource
from levdes.findings import Finding


def load(stage: Stage, file: DesFile, source: MapSource, *, quick: bool = False) -> Summary:
    """With `quick`, only what selection needs is found out, and no problems."""
    blank = Summary(name=source.name, file=source.file, line=source.line)
    summary = _load(stage, file, source, blank, quick)
    if _flaws(summary) and (setup := persistent_setup(file, source)):
        prepared = _load(stage, file, source, replace(blank, setup=setup), quick)
        summary = prepared if _flaws(prepared) < _flaws(summary) else summary
    return replace(summary, problems=()) if quick else summary


def _flaws(summary: Summary) -> int:
    return len(summary.problems) + len(summary.approximate)


def _load(stage: Stage, file: DesFile, source: MapSource, blank: Summary, quick: bool) -> Summary:
    play = stage.new_game(NoMaps(), Dice(0), FIRST_LEVEL, Player(), file if quick else source)
    play.loading, play.skimming, play.traced, play.looks = True, quick, False, False
    attempt = Attempt(play, blank, (file, source), None)
    with stopwatch.paused():
        stopwatch.start(source.name, source.file, source.line)
        try:
            finished = _run(play, attempt)
            draft = attempt.draft
            draft.depths = draft.depths or _default_depths(play, draft, source)
            if finished and not quick:
                play.problems += _late_problems(play, draft, source)
        finally:
            stopwatch.stop()
    problems = [replace(problem, map=source.name) for problem in dict.fromkeys(play.problems)]
    if play.approximate or source.broken:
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
        problems=(*_foreign_headers(play, source), *problems),
        approximate=tuple(play.approximate),
    )


def _run(play: Play, attempt: Attempt) -> bool:
    try:
        attempt.run()
    except LuaError as error:
        play.problems.append(play.finding(error))
        if not isinstance(error, PastLimit):
            _salvage(play, attempt.draft, attempt.source)
        return False
    return True


def _salvage(play: Play, draft: Draft, source: MapSource) -> None:
    """A map with broken Lua still has the tags and depths that it spells out."""
    for header in source.headers("TAGS"):
        draft.tags.update(header.value.split())
    for header in source.headers("DEPTH")[: not draft.depths]:
        try:
            draft.depths = parse_depths(header.value, play.game).value
        except SpecError:
            continue


def _default_depths(play: Play, draft: Draft, source: MapSource) -> Depths:
    header = source.default_depth
    if not header:
        return Depths()
    play.header = Origin(source.file, header.line)
    play.drafts.append(draft)
    try:
        return play.parse(parse_depths, header.value)
    except SpecError as error:
        play.refuse(error, header.value)
        return Depths()
    finally:
        play.header = None
        play.drafts.pop()


def _late_problems(play: Play, draft: Draft, source: MapSource) -> Iterator[Finding]:
    if veto := program_of(play, source).chunks.get("veto"):
        try:
            play.lua.compile(veto)
        except LuaError as error:
            yield play.finding(error)
    failure = run_late(play, draft, "epilogue")
    if failure and (play.game.dat or failure.rule != "lua-error"):
        yield failure
    if not any(problem.severity == "error" for problem in play.problems):
        yield from refusals(play, draft, source)


def _foreign_headers(play: Play, source: MapSource) -> Iterator[Finding]:
    game = play.game
    for header in source.headers():
        if header.keyword not in game.era.headers:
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
