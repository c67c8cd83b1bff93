"""The rolls made of one map, each with what the rules saw in it, and the effort that is left.

Effort is counted, never timed, so that a check gives the same result on any machine.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from levdes.core.dice import Choice, Dice, Seed, Steer
from levdes.core.findings import Finding
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.checks.search.steering import ChoicePoint, Option, Plan, follow, plan_of, spots
from levdes.engine.game.model.places import Place
from levdes.engine.roll.result import Roll
from levdes.engine.runtime.notes import BRANCH_QUESTIONS, PLACE_QUESTIONS
from levdes.engine.syntax.des_file import MapSource

_REFUSED_BY_VALIDATION = "validation-failed"
_FEWEST_TRIES = 50
_SUBVAULT_COST = 600


class Symptom(NamedTuple):
    """What makes faults in different rolls the same fault."""

    rule: str
    message: str
    at: tuple[int, int] | None


@dataclass(eq=False)
class Trial:
    roll: Roll
    place: Place
    seed: Seed
    dice: Dice
    runs_lua: bool
    by_branch: bool
    """Whether its seed gives this very roll on every level of its branch."""
    geometry: RollGeometry | None = None
    """None where there is nothing to judge: the roll failed, was vetoed or is approximate."""
    faults: dict[Symptom, list[Fault]] = field(default_factory=dict)
    problems: dict[Symptom, Finding] = field(default_factory=dict)
    odds: float = 1.0
    """Its weight among the fair rolls of its place."""

    @cached_property
    def choices(self) -> dict[ChoicePoint, Choice]:
        """Those of the try that passed validation."""
        choices = self.dice.choices
        return spots(choice for choice in choices if choice.attempt == choices[-1].attempt)

    @cached_property
    def plan(self) -> dict[ChoicePoint, Option]:
        return plan_of(self.choices)

    @cached_property
    def path(self) -> tuple[int, ...]:
        """The lines that ran: the way that its Lua went."""
        return tuple(step.origin.line for step in self.roll.steps)

    @cached_property
    def assumed(self) -> list[str]:
        """How its game differs from the usual one, in Lua's words."""
        asked = (choice for choice in self.dice.choices if choice.kind in ("game", "player"))
        return [choice.options[choice.taken] for choice in asked if choice.taken and choice.options]

    @property
    def refused(self) -> bool:
        """Whether it failed validation on every try."""
        return self.roll.error is not None and self.roll.error.rule == _REFUSED_BY_VALIDATION

    def cells(self, symptom: Symptom) -> int:
        cells = 0
        for fault in self.faults.get(symptom, ()):
            cells |= fault.cells
        return cells

    def shows(self, symptom: Symptom, among: int = 0) -> bool:
        """Whether it has the fault; on one of these cells, if any are given."""
        if among:
            return bool(self.cells(symptom) & among)
        return symptom in self.faults or symptom in self.problems


class Trials:
    def __init__(self, checked: CheckedMap, rules: Sequence[Rule], seed: Seed) -> None:
        self.checked = checked
        self._rules = [(rule.name, rule.in_roll) for rule in rules if rule.in_roll]
        self._seed = seed
        self.all: list[Trial] = []
        self.fair: dict[Place, list[Trial]] = {}
        """By place, the rolls that nobody steered, or else every variant with its odds."""
        self.covered: set[Place] = set()
        self.place_matters = False
        self.more_matters = False
        """Whether the map asks of something that has no odds, such as the player's race."""
        self.exhaustive = False
        """Whether the search has taken every way that the map's Lua can go."""
        self.spent = 0
        """In units of about a microsecond."""
        self._sampled = 0

    def sample(self, place: Place, *, record: bool = False, same_seed: bool = False) -> Trial:
        """A fair roll, from the next seed of the series or else from its first."""
        self._sampled += not same_seed
        seed = self._seed.plus(0 if same_seed else self._sampled)
        trial = self.run(place, seed, record=record)
        self.fair.setdefault(place, []).append(trial)
        return trial

    def steered(self, place: Place, plan: Plan, number: int) -> Trial:
        return self.run(place, Seed(number), steer=follow(plan))

    def varied(self, trial: Trial, changes: Plan) -> Trial:
        """A recorded roll again, with some choices changed."""
        return self.steered(trial.place, {**trial.plan, **changes}, trial.seed.number)

    def recorded(self, trial: Trial) -> Trial:
        return trial if trial.dice.watched else self.run(trial.place, trial.seed, record=True)

    def run(
        self, place: Place, seed: Seed, *, record: bool = False, steer: Steer | None = None
    ) -> Trial:
        roller, dice = self.checked.roller, Dice(seed, record=record, steer=steer)
        roll = roller.roll(self.checked.name, dice, place, looks=False)
        self.place_matters |= bool(roll.subvaults)  # they are picked by their DEPTH
        self.place_matters |= not roller.asked.isdisjoint(PLACE_QUESTIONS)
        self.more_matters |= not roller.asked <= PLACE_QUESTIONS
        is_by_branch = roller.asked <= BRANCH_QUESTIONS and not (roll.subvaults or roll.problems)
        return self._add(Trial(roll, place, dice.seed, dice, bool(self.checked.lua), is_by_branch))

    def sample_again(self, trial: Trial, place: Place) -> Trial:
        """A fair roll that is `by_branch`, at another level of its branch."""
        roll = replace(trial.roll, place=str(place))
        again = self._add(Trial(roll, place, trial.seed, trial.dice, trial.runs_lua, True))
        self.fair.setdefault(place, []).append(again)
        return again

    def _add(self, trial: Trial) -> Trial:
        roll, place = trial.roll, trial.place
        for problem in _problems(roll) if roll.problems else ():
            trial.problems[
                Symptom(problem.rule, problem.message, (problem.line, problem.column))
            ] = problem
        if roll.glyphs and not (roll.error or roll.vetoed or roll.approximate):
            self._judge(trial, RollGeometry(roll, place, self.checked))
        self.spent += cost_of(trial)
        self.all.append(trial)
        return trial

    def _judge(self, trial: Trial, geometry: RollGeometry) -> None:
        trial.geometry = geometry
        for name, find in self._rules:
            for fault in find(geometry):
                symptom = Symptom(name, fault.message, fault.at)
                trial.faults.setdefault(symptom, []).append(fault)

    def passing(self) -> float | None:
        """The share of tries that pass validation, or None if too few were made to tell."""
        fair = [trial for trials in self.fair.values() for trial in trials]
        if any(trial.roll.approximate or trial.roll.vetoed for trial in fair):
            return None
        if self.covered:
            return sum(trial.odds for trial in fair if not trial.refused) / len(self.covered)
        tries, passes = sum(t.roll.attempts for t in fair), sum(not t.refused for t in fair)
        return passes / tries if tries >= _FEWEST_TRIES or not passes else None

    def allowance(self, effort: int) -> "Allowance":
        return Allowance(self, self.spent + effort)


@dataclass(frozen=True)
class Allowance:
    """True until a share of the effort is spent."""

    trials: Trials
    limit: int

    def __bool__(self) -> bool:
        return self.trials.spent < self.limit


def _problems(roll: Roll) -> Iterator[Finding]:
    """A veto, or bad luck with validation, is no fault in itself."""
    return (p for p in roll.problems if p.rule not in (_REFUSED_BY_VALIDATION, "vetoed"))


def cost_of(trial: Trial) -> int:
    """Roughly the microseconds that a roll takes, from what is the same on every machine."""
    roll = trial.roll
    things = len(roll.monsters) + len(roll.items) + len(roll.features) + 20 * len(roll.markers)
    once = 30 * len(roll.steps) + len(roll.glyphs) // 3 + _SUBVAULT_COST * len(roll.subvaults)
    return (
        250 + 800 * trial.runs_lua + once * roll.attempts + 4 * things + 8 * len(trial.dice.choices)
    )


def cost_of_nesting(trial: Trial, source: MapSource) -> int:
    """The share of a roll's cost that is due to the subvaults of its subvaults."""
    last = source.line + source.text.count("\n")
    origins = (subvault.origin for subvault in trial.roll.subvaults)
    nested = sum(at.file != source.file or not source.line <= at.line <= last for at in origins)
    return _SUBVAULT_COST * nested
