"""Rolls a map as the game's builder does: veto, run, validate, and try again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from levdes.engine import limits
from levdes.engine.limits import stopwatch
from levdes.engine.lua.chunks import Program
from levdes.engine.lua.context import borrow_from_others, note_unset_state
from levdes.engine.lua.faults import LuaError, PastLimit
from levdes.engine.lua.natives.supposed import supposed_request
from levdes.engine.lua.play import Play
from levdes.engine.lua.running import program_of, run_late, run_main, run_phase, run_prelude
from levdes.engine.lua.stand_ins import stand_in_for, with_advice
from levdes.engine.roll.dice import Dice
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.furnishing import decorate, furnish
from levdes.engine.roll.result import Roll
from levdes.engine.roll.summary import Box, Summary
from levdes.engine.syntax.model import DesFile, MapSource
from levdes.findings import Finding

TRIES = 25


class Attempt:
    """Tries at one map. `draft` is the latest, whether or not it came to an end."""

    def __init__(
        self, play: Play, summary: Summary, found: tuple[DesFile, MapSource], box: Box | None
    ) -> None:
        self._play, self._summary, self._box = play, summary, box
        self._file, self.source = found
        self.draft = Draft(summary.name, self.source)
        self.vetoed = False
        self._program: Program

    def run(self) -> bool:
        """One try. True if the map is neither vetoed nor invalid. Raises LuaError."""
        play = self._play
        if len(play.drafts) >= limits.NESTING:
            raise PastLimit(f"maps are nested past the limit of {limits.NESTING}")
        self._program = program_of(play, self.source)
        outer, play.dice.map = play.dice.map, self.source.name
        try:
            if self._program.calls is None:
                run_prelude(play, self._file)
            if self._summary.setup:
                play.evaluate(self._summary.setup)
            self.vetoed = play.game.era.runs_veto and not play.loading and self._is_vetoed()
            return not self.vetoed and self._with_stand_ins(self._is_valid)
        finally:
            play.dice.map = outer

    def _is_vetoed(self) -> bool:
        if "veto" not in self._program.chunks:
            return False
        return self._with_stand_ins(
            lambda: _is_true(run_phase(self._play, self.draft, self._program, "veto"))
        )

    def _is_valid(self) -> bool:
        run_main(self._play, self.draft, self._program)
        if "validate" not in self._program.chunks or self._play.skimming:
            return True
        try:
            return _is_true(run_phase(self._play, self.draft, self._program, "validate"))
        except LuaError as error:
            # While playing, the game shows the error and tries again.
            if self._play.loading or isinstance(error, PastLimit) or not self._play.game.dat:
                raise
            self._play.problems.append(replace(self._play.finding(error), rule="validate-error"))
            return False

    def _with_stand_ins(self, part: Callable[[], bool]) -> bool:
        play = self._play
        while True:
            self.draft = Draft.of(self._summary, self.source)
            self.draft.box = self._box
            play.drafts.append(self.draft)
            try:
                return part()
            except LuaError as error:
                if not self._supply_helper(error):
                    note_unset_state(play, error, self._file)
                    error.origin = error.origin or play.origin()
                    raise with_advice(error, play) from None
            finally:
                play.drafts.pop()

    def _supply_helper(self, error: LuaError) -> bool:
        return stand_in_for(self._play, error) or borrow_from_others(self._play, error)


def _is_true(value: object) -> bool:
    return value is not None and value is not False


def build(play: Play, name: str, box: Box | None = None) -> Roll:
    """Roll a map within a game. It is not marked used, and its later hooks are not run."""
    summary, found = play.maps.named(name), play.maps.source(name)
    if not summary or not found:
        raise LuaError(f"no map is named '{name}'")
    source = found[1]
    roll = Roll(name=name, file=source.file, seed="", place=str(play.place))
    attempt = Attempt(play, summary, found, box)
    outer = play.problems, play.approximate
    play.problems, play.approximate = [], dict.fromkeys(summary.approximate if box else ())
    stopwatch.start(name, source.file, source.line)
    try:
        _try_until_valid(play, attempt, roll)
        furnish(roll, attempt.draft, play.game, play.place, play.dice)
        if play.looks:
            decorate(roll, attempt.draft, play.dice)
        play.built[name], roll.request = attempt.draft, supposed_request(play, name)
        _judge(roll, play, source)
    finally:
        stopwatch.stop()
        outer[1].update(play.approximate if play.drafts else {})
        play.problems, play.approximate = outer
    return roll


def rehearse(play: Play, roll: Roll) -> None:
    """Run a rolled map's post_place hooks and epilogue on an empty level, to see if they fail."""
    draft = play.built[roll.name]
    if not draft.ran_lua or not draft.source:
        return
    # What they draw decides nothing in the roll, so it is no part of the roll's record.
    play.dice, play.asked = Dice(play.dice.seed.number), set()
    failure = run_late(play, draft, "post_place")
    if not failure and draft.source.lua("epilogue"):
        failure = run_late(play, draft, "epilogue")
    roll.approximate = tuple(play.approximate)
    if failure and not play.approximate and (play.game.dat or "nil value" not in failure.message):
        roll.error = replace(failure, place=roll.place, seed=roll.seed)
        roll.problems += (roll.error,)


def _try_until_valid(play: Play, attempt: Attempt, roll: Roll) -> None:
    used, source = play.used, attempt.source
    fail = partial(_failure, source)
    try:
        for number in range(TRIES):
            roll.attempts = number + 1
            if not play.drafts:
                play.dice.attempt = number
            # The subvaults of a failed try are not used up.
            play.used = used.copy() if source.lua("validate") else used
            if attempt.run():
                return
            if attempt.vetoed:
                roll.vetoed = True
                roll.error = fail("veto", "vetoed", "the map's veto turns this roll down")
                break
        else:
            message = f"the map failed its own validation {TRIES} times running"
            roll.error = fail("validate", "validation-failed", message)
    except LuaError as error:
        if not play.approximate or isinstance(error, PastLimit):
            play.problems.append(play.finding(error))
    play.used = used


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


def _judge(roll: Roll, play: Play, source: MapSource) -> None:
    """Settle the roll's seed and its problems."""
    roll.seed, roll.approximate = str(play.dice.seed), tuple(play.approximate)
    if not (play.problems or roll.error or source.broken):
        return
    stamp = partial(replace, map=roll.name, place=roll.place, seed=roll.seed)
    problems = [stamp(problem) for problem in dict.fromkeys(play.problems)]
    if roll.approximate:
        problems = [p for p in problems if p.rule == "limit-exceeded"]
    fatal = (p for p in problems if p.severity == "error" and p.rule != "validate-error")
    failed = stamp(roll.error) if roll.error and not roll.approximate else None
    roll.error = source.broken or next(fatal, failed)
    roll.problems = (*problems, failed) if failed else tuple(problems)
