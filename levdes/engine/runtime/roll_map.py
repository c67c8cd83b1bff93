"""Rolls a map as the game's builder does: veto, run, validate, and try again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from levdes.core import limits
from levdes.core.dice import Dice
from levdes.core.findings import Finding
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.roll.apply_legend import apply_legend, apply_looks
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.result import Roll
from levdes.engine.roll.summary import SubvaultMask, Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.missing_globals import stand_in_for, with_advice
from levdes.engine.runtime.missing_state import borrow_from_others, note_unset_state
from levdes.engine.runtime.notes import UNKNOWABLE, Notes
from levdes.engine.runtime.phases import program_of, run_late, run_main, run_phase, run_prelude
from levdes.engine.runtime.translate import Program
from levdes.engine.syntax.des_file import DesFile, MapSource

TRIES = 25


class MapAttempt:
    """Tries at one map."""

    def __init__(
        self,
        ctx: RollContext,
        summary: Summary,
        found: tuple[DesFile, MapSource],
        box: SubvaultMask | None,
    ) -> None:
        self._ctx, self._summary, self._box = ctx, summary, box
        self._file, self.source = found
        self._draft: Draft | None = None
        self.vetoed = False
        self._program: Program

    @property
    def draft(self) -> Draft:
        """That of the latest try, whether or not it came to an end."""
        self._draft = self._draft or Draft(self._summary.name, self.source)
        return self._draft

    def run(self) -> bool:
        """One try. True if the map is neither vetoed nor invalid. Raises LuaError."""
        ctx = self._ctx
        if len(ctx.drafts) >= limits.NESTING:
            raise PastLimit(f"maps are nested past the limit of {limits.NESTING}")
        self._program = program_of(ctx, self.source)
        outer, ctx.dice.map = ctx.dice.map, self.source.name
        try:
            if self._program.calls is None:
                run_prelude(ctx, self._file)
            if self._summary.setup:
                self._with_stand_ins(self._set_up)
            self.vetoed = ctx.game.era.runs_veto and not ctx.loading and self._is_vetoed()
            return not self.vetoed and self._with_stand_ins(self._is_valid)
        finally:
            ctx.dice.map = outer

    def _set_up(self) -> bool:
        """As part of the map, so that the fields of `dgn.persist` that it reads are questions."""
        self._ctx.evaluate(self._summary.setup)
        return True

    def _is_vetoed(self) -> bool:
        if "veto" not in self._program.chunks:
            return False
        return self._with_stand_ins(
            lambda: _is_true(run_phase(self._ctx, self.draft, self._program, "veto"))
        )

    def _is_valid(self) -> bool:
        run_main(self._ctx, self.draft, self._program)
        if "validate" not in self._program.chunks or not self._ctx.detail.legend:
            return True
        try:
            return _is_true(run_phase(self._ctx, self.draft, self._program, "validate"))
        except LuaError as error:
            # While playing, the game shows the error and tries again.
            if self._ctx.loading or isinstance(error, PastLimit) or not self._ctx.game.dat:
                raise
            self._ctx.notes.problems.append(
                replace(self._ctx.finding(error), rule="validate-error")
            )
            return False

    def _with_stand_ins(self, part: Callable[[], bool]) -> bool:
        ctx = self._ctx
        while True:
            draft = self._draft = Draft.of(self._summary, self.source)
            draft.box = self._box
            ctx.drafts.append(draft)
            try:
                return part()
            except LuaError as error:
                if not self._supply_helper(error):
                    note_unset_state(ctx, error, self._file)
                    error.origin = error.origin or ctx.origin()
                    raise with_advice(error, ctx) from None
            finally:
                ctx.drafts.pop()

    def _supply_helper(self, error: LuaError) -> bool:
        return stand_in_for(self._ctx, error) or borrow_from_others(self._ctx, error)


def _is_true(value: object) -> bool:
    return value is not None and value is not False


def build(ctx: RollContext, name: str, box: SubvaultMask | None = None) -> Roll:
    """Roll a map within a game. It is not marked used, and its later hooks are not run."""
    summary, found = ctx.maps.named(name), ctx.maps.source(name)
    if not summary or not found:
        raise LuaError(f"no map is named '{name}'")
    source = found[1]
    roll = Roll(name=name, file=source.file, seed="", place=str(ctx.state.place))
    outer, ctx = ctx, ctx.with_own_notes()
    ctx.notes.approximate.update(dict.fromkeys(summary.approximate if box else ()))
    attempt = MapAttempt(ctx, summary, found, box)
    ctx.stopwatch.start(name, source.file, source.line)
    try:
        _try_until_valid(ctx, attempt, roll)
        apply_legend(roll, attempt.draft, ctx.game, ctx.state.place, ctx.dice)
        _spawn(roll, ctx)
        if ctx.detail.looks:
            apply_looks(roll, attempt.draft, ctx.dice)
        ctx.state.built[name], roll.request = attempt.draft, ctx.state.assumed.request(name)
        if ctx.state.assumed.asked:
            roll.asked = tuple(ctx.state.assumed.asked.values())
        _judge(roll, ctx, source)
    finally:
        ctx.stopwatch.stop()
        if ctx.drafts:
            outer.notes.approximate |= ctx.notes.approximate
    return roll


def _spawn(roll: Roll, ctx: RollContext) -> None:
    wanted = ctx.detail.looks if ctx.detail.spawns is None else ctx.detail.spawns
    if wanted and roll.monsters and ctx.game.source:
        from levdes.engine.roll.spawning import spawn  # only a checkout has the tables

        spawn(roll, ctx.game, ctx.state.place, ctx.dice)


def try_late_lua(ctx: RollContext, roll: Roll) -> None:
    """Run a rolled map's post_place hooks and epilogue on an empty level, to see if they fail."""
    draft = ctx.state.built[roll.name]
    if not draft.ran_lua or not draft.source:
        return
    # What they draw decides nothing in the roll, so it is no part of the roll's record.
    outer, ctx = ctx, ctx.with_dice(Dice(ctx.dice.number))
    ctx.notes = Notes()
    failure = run_late(ctx, draft, "post_place")
    if not failure and "epilogue" in draft.source.phases:
        failure = run_late(ctx, draft, "epilogue")
    if ctx.notes.asked or ctx.dice.drawn:
        outer.notes.asked.add(UNKNOWABLE)
    roll.approximate = tuple(ctx.notes.approximate)
    if roll.approximate or not (failure or ctx.notes.problems):
        return
    if failure and (ctx.game.dat or "nil value" not in failure.message):
        ctx.notes.problems.append(failure)
    stamp = partial(replace, map=roll.name, place=roll.place, seed=roll.seed)
    problems = tuple(map(stamp, dict.fromkeys(ctx.notes.problems)))
    roll.problems += problems
    roll.error = next((problem for problem in problems if problem.severity == "error"), None)


def _try_until_valid(ctx: RollContext, attempt: MapAttempt, roll: Roll) -> None:
    used, source = ctx.state.used, attempt.source
    fail = partial(_failure, source)
    try:
        for number in range(TRIES):
            roll.attempts = number + 1
            if not ctx.drafts:
                ctx.dice.attempt = number
            # The subvaults of a failed try are not used up.
            ctx.state.used = used.copy() if "validate" in source.phases else used
            if attempt.run():
                return
            if "layout" in attempt.draft.tags:  # a sound one can take many slow tries
                ctx.stopwatch.stop()
                ctx.stopwatch.start(source.name, source.file, source.line)
            if attempt.vetoed:
                roll.vetoed = True
                roll.error = fail("veto", "vetoed", "the map's veto turns this roll down")
                break
        else:
            message = f"the map failed its own validation {TRIES} times running"
            roll.error = fail("validate", "validation-failed", message)
    except LuaError as error:
        if not ctx.notes.approximate or isinstance(error, PastLimit):
            ctx.notes.problems.append(ctx.finding(error))
    ctx.state.used = used


def _failure(source: MapSource, phase: str, rule: str, message: str) -> Finding:
    line = next(code.line for code in source.lua() if code.phase == phase)
    return Finding(
        file=source.file,
        line=line,
        rule=rule,
        family="never-placed",
        severity="warning",
        message=message,
    )


def _judge(roll: Roll, ctx: RollContext, source: MapSource) -> None:
    """Settle the roll's seed and its problems."""
    roll.seed, roll.approximate = str(ctx.dice.seed), tuple(ctx.notes.approximate)
    if not (ctx.notes.problems or roll.error or source.broken):
        return
    stamp = partial(replace, map=roll.name, place=roll.place, seed=roll.seed)
    problems = [stamp(problem) for problem in dict.fromkeys(ctx.notes.problems)]
    if roll.approximate:
        problems = [p for p in problems if p.rule == "limit-exceeded"]
    fatal = (p for p in problems if p.severity == "error" and p.rule != "validate-error")
    failed = stamp(roll.error) if roll.error and not roll.approximate else None
    roll.error = source.broken or next(fatal, failed)
    roll.problems = (*problems, failed) if failed else tuple(problems)
