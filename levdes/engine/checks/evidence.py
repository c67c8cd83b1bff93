"""Turns what the rules saw in many rolls into a few findings, each with a roll and a rate."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_, or_

from levdes.core.findings import Finding
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import TOO_RARE, Fault, Rule
from levdes.engine.checks.search.rates import compute_rate
from levdes.engine.checks.search.trials import Symptom, Trial, Trials
from levdes.engine.game.model.places import Place

_ENOUGH_HITS = 4
_MOST_CLOSETS = 3
_RARE_ONES_RATED = 4


class Evidence:
    def __init__(
        self, trials: Trials, rules: Mapping[str, Rule], fewest: int, effort: int, hints: bool
    ) -> None:
        """While `effort` lasts, a rate rests on at least `fewest` rolls, or else is computed.

        Without `hints`, nothing is spent on the rate of a finding that is sure to be one.
        """
        self._hints = hints
        self._trials, self._rules, self._fewest = trials, rules, fewest
        self._allowance = trials.allowance(effort)

    def findings(self, map_rolls: MapRolls) -> Iterator[Finding]:
        trials = list(self._trials.all)
        for symptom in dict.fromkeys(symptom for trial in trials for symptom in trial.problems):
            yield self._problem(symptom)
        sure_hints: dict[Symptom, bool] = {}
        for trial in trials:
            for symptom, faults in trial.faults.items():
                sure_hints[symptom] = sure_hints.get(symptom, True) and all(map(_is_hint, faults))
        # Hints come last, so that the other findings are the same with and without them.
        for symptom in sorted(sure_hints, key=sure_hints.__getitem__):
            excused = self._rules[symptom.rule].excused
            if excused and symptom.message in excused(map_rolls):
                continue
            if sure_hints[symptom] and not self._hints:
                trial = next(trial for trial in trials if symptom in trial.faults)
                yield from self._report(trial, symptom, trial.faults[symptom], None)
            else:
                yield from self._faults(symptom)

    def _fair_rolls(self, symptom: Symptom) -> list[Trial]:
        """Those of the place where the symptom seems commonest; none if no fair roll has it."""

        def share(place: Place) -> float:
            rolls = self._trials.fair[place]
            return _share([trial for trial in rolls if trial.shows(symptom)], rolls)

        place = max(self._trials.fair, key=share)
        if not share(place):
            return []
        rolls = self._trials.fair[place]
        if place not in self._trials.covered and rolls[0].dice.drawn:
            # A few rolls alike would make a matter of chance look like a certainty.
            while len(rolls) < (self._fewest if self._allowance else self._fewest // 3):
                self._trials.sample(place)
        return rolls

    def _problem(self, symptom: Symptom) -> Finding:
        fair = self._fair_rolls(symptom)
        hits = [trial for trial in fair if trial.shows(symptom)]
        trial = min(hits or [t for t in self._trials.all if t.shows(symptom)], key=_forced)
        rate, trial = self._rate(trial, symptom, 0, hits, fair)
        return _with_roll(trial.problems[symptom], trial, rate, TOO_RARE)

    def _faults(self, symptom: Symptom) -> Iterator[Finding]:
        """Told apart: what is always so, each spot that sampling met, and what the search found."""
        judged = [trial for trial in self._fair_rolls(symptom) if trial.geometry]
        hits = [trial for trial in judged if trial.shows(symptom)]
        always = reduce(and_, (trial.cells(symptom) for trial in judged)) if judged else 0
        if always:
            trial = min(hits, key=lambda t: (t.cells(symptom).bit_count(), _forced(t)))
            faults = [replace(f, matters_from=0) for f in trial.faults[symptom] if f.cells & always]
            yield from self._report(trial, symptom, faults, 1.0)
            if symptom.at:  # one line is at fault, and that has been said
                return
        spots = _spots(fault for trial in hits for fault in _apart(trial, symptom, always))
        # Where chance has a hand in it all over the map, more examples would tell nothing more.
        most = _MOST_CLOSETS if self._rules[symptom.rule].family == "closet" else 0
        scattered = len(spots) > most
        for spot in [reduce(or_, spots)] if scattered else spots:
            yield from self._by_chance(symptom, spot, always, judged)
        if not scattered:
            seen = reduce(or_, (trial.cells(symptom) for trial in judged), 0)
            yield from self._rarest(symptom, seen)

    def _by_chance(
        self, symptom: Symptom, spot: int, always: int, judged: list[Trial]
    ) -> Iterator[Finding]:
        """The worst of the fair rolls that have the fault on this spot."""
        faults = {
            trial: [f for f in _apart(trial, symptom, always) if f.cells & spot or not spot]
            for trial in judged
        }
        hits = [trial for trial in judged if faults[trial]]
        worst = max(hits, key=lambda t: (_cells(faults[t]).bit_count(), -_forced(t)))
        rate, _ = self._rate(worst, symptom, _cells(faults[worst]), hits, judged)
        yield from self._report(worst, symptom, faults[worst], rate)

    def _rarest(self, symptom: Symptom, seen: int) -> Iterator[Finding]:
        """The likeliest of the faults that no fair roll at its commonest place had."""
        plainest: dict[int, Trial] = {}
        for trial in sorted(self._trials.all, key=_forced):
            for fault in _apart(trial, symptom, seen):
                if not any(cells & fault.cells for cells in plainest):
                    plainest.setdefault(fault.cells, trial)
        best: tuple[float, Trial, int] | None = None
        for cells, trial in list(plainest.items())[:_RARE_ONES_RATED]:
            rate, trial = self._rate(trial, symptom, cells, [], [])
            if rate is not None and (best is None or rate > best[0]):
                best = rate, trial, cells
            if best and best[0] >= TOO_RARE:
                break
        if best:
            rate, trial, cells = best
            faults = [fault for fault in trial.faults[symptom] if fault.cells & cells or not cells]
            yield from self._report(trial, symptom, faults, rate)

    def _rate(
        self, trial: Trial, symptom: Symptom, cells: int, hits: list[Trial], fair: list[Trial]
    ) -> tuple[float | None, Trial]:
        """Measured where the hits are many, else computed; with the best roll to show."""
        measured = _share(hits, fair) if hits else None
        exact = trial.place in self._trials.covered
        if hits and (exact or len(hits) >= min(_ENOUGH_HITS, len(fair))):
            return measured, trial
        computed = compute_rate(self._trials, trial, symptom, cells, self._allowance)
        if computed is None:
            return measured, trial
        if measured is None:
            return computed
        # The sum over many ways to a fault can be far above the odds of the one way computed.
        agrees = 0.01 < computed[0] / measured < 3 and len(hits) == 1
        return computed[0] if agrees else measured, trial

    def _report(
        self, trial: Trial, symptom: Symptom, faults: Sequence[Fault], rate: float | None
    ) -> Iterator[Finding]:
        fault, source = replace(faults[0], cells=_cells(faults)), self._trials.checked.source
        if fault.meant_from is not None and (rate or 0) >= fault.meant_from:
            return
        is_shown = self._hints or rate is None or rate >= fault.matters_from
        if (measure := self._rules[symptom.rule].measure) and trial.geometry and is_shown:
            fault, share = measure(trial.geometry, fault)
            rate = None if rate is None else rate * share
        cells = tuple(trial.roll.board.cells(fault.cells))
        drawn = ((source.rows[y].line, x + 1) for x, y in cells if y < len(source.rows))
        at = next(drawn, (source.line, 1))
        finding = self._rules[symptom.rule].finding(fault, source.file, source.name, at)
        if cells:
            finding = replace(finding, cells=cells, picture=tuple(trial.roll.rows))
        yield _with_roll(finding, trial, rate, fault.matters_from)


def _is_hint(fault: Fault) -> bool:
    """Whatever its rate."""
    return fault.severity == "hint" and fault.meant_from is None


def _with_roll(finding: Finding, trial: Trial, rate: float | None, least: float) -> Finding:
    too_rare = rate is not None and rate < least
    player = f" (when {' and '.join(trial.assumed)})" if trial.assumed else ""
    return replace(
        finding,
        message=finding.message + player,
        map=trial.roll.name,
        place=str(trial.place),
        seed=str(trial.seed),
        rate=rate,
        severity="hint" if too_rare else finding.severity,
    )


def _apart(trial: Trial, symptom: Symptom, known: int) -> list[Fault]:
    return [fault for fault in trial.faults.get(symptom, ()) if not fault.cells & known]


def _cells(faults: Sequence[Fault]) -> int:
    return reduce(or_, (fault.cells for fault in faults), 0)


def _spots(faults: Iterable[Fault]) -> list[int]:
    """The faults' cells, with those that overlap joined. A fault of no cells has the spot 0."""
    spots: list[int] = []
    for cells in dict.fromkeys(fault.cells for fault in faults):
        joined = reduce(or_, (spot for spot in spots if spot & cells), cells)
        spots = [*(spot for spot in spots if not spot & cells), joined]
    return spots


def _forced(trial: Trial) -> int:
    return len(trial.seed.forced)


def _share(hits: Sequence[Trial], rolls: Sequence[Trial]) -> float:
    return sum(trial.odds for trial in hits) / sum(trial.odds for trial in rolls)
