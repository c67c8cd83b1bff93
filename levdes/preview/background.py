"""The slow work, in a worker of its own.

For the current map: its odds, faults, frequency and placing. For the file's others: their faults.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from levdes.core.findings import Finding
from levdes.engine.checks.map_report import MapReport
from levdes.engine.checks.settings import Settings
from levdes.engine.mapstat.fates import Fates
from levdes.preview.cell_odds import CellOdds, cell_odds_of
from levdes.preview.failure import failure
from levdes.preview.index_work import INDEX_WORKER, IndexWork
from levdes.preview.other_maps import OtherMaps, check_other
from levdes.preview.request import ChosenMap
from levdes.preview.warm_up import warm_up
from levdes.process.latest import Dispatch, Job, LatestJobRunner, politely
from levdes.report.text.placement_text import summarise_fates
from levdes.report.words import counted
from levdes.service.check import assurance_of, check_one
from levdes.service.check_batch import get_ready
from levdes.service.document import Document
from levdes.service.indexing import store_maps
from levdes.service.mapstat import frequency_of
from levdes.service.placement import fates_of
from levdes.service.workspace import WORKSPACE, Workspace

T = TypeVar("T")

_TRIES, _TRIES_A_JOB = 40, 2
"""At levels around the map. Short jobs let the check of a new edit begin soon."""
_OTHERS_FIRST = 8
"""So many other maps are checked before the frequency, which can take many seconds."""
_MEGABYTES = 165
"""For all the workers together.

That keeps the app under 250 MB: its own process has some 70, and one job may add 15.
"""
PLAIN_WORKER = 45
"""The megabytes of a worker that rolls one map."""
_LEAST_SECONDS = 4
"""A worker gets on with its jobs for so long, since its successor must load the game again."""
_FIXES = {"file-encoding": "Choose 'Save as plain UTF-8' in the palette."}
"""For the faults that the app has an action to mend."""


class BackgroundWork:
    """Results stay until new ones replace them, so that nothing flickers while one types."""

    def __init__(
        self, dispatch: Dispatch, changed: Callable[[], None], hints: bool, beside: LatestJobRunner
    ) -> None:
        """`beside` is the preview's."""
        self._beside, self._renewed_at = beside, time.monotonic()
        self._dispatch, self._changed, self._hints = dispatch, changed, hints
        self._runner: LatestJobRunner | None = None
        self._index_work = IndexWork(dispatch)
        self._to_do: list[Callable[[ChosenMap], None]] = []
        self._is_indexed = False
        self._buffer: Document | None = None
        """The last that it began with."""
        self._checked: Document | None = None
        self._findings: tuple[Finding, ...] = ()
        self.chosen: ChosenMap | None = None
        self.odds: CellOdds | None = None
        self.other_maps = OtherMaps()
        self.verdict = ""
        self.frequency = ""
        """Such as `D:4-9, in about 3% of games`."""
        self.keeping = ""
        """Such as `Kept in 31 of 40 tries`. It grows as the tries are made."""
        self._fates = Fates()

    @property
    def finished(self) -> bool:
        """Whether all is done but the tries at levels, which go on for a while."""
        return self._to_do in ([], [self._build])

    @property
    def has_index_to_fill(self) -> bool:
        return self._index_work.is_unfinished

    def has_checked(self, buffer: Document) -> bool:
        return buffer == self._checked

    def begin(self, chosen: ChosenMap) -> None:
        """On coming to a map its odds matter most, and after an edit its faults."""
        self._buffer = chosen.buffer
        if chosen == self.chosen:
            self._fill_index_if_idle()
        else:
            self._index_work.pause()
            first = [self._check, self._count] if self.odds else [self._count, self._check]
            first += [self._index] * (not self._is_indexed)
            others = [self._check_other] * _OTHERS_FIRST
            last = [self._simulate, self._check_rest, self._build]
            self.chosen, self._to_do = chosen, [*first, *others, *last]
            self.other_maps.update(chosen.buffer)
            self._fates = Fates()
            self.verdict = self.verdict if self._checked else "Checking…"
            self._to_do[0](chosen)
            self._changed()

    def forget(self) -> None:
        """For when the preview has moved to another map."""
        self.chosen, self.odds, self._findings, self._to_do = None, None, (), []
        self._checked, self.verdict, self.frequency, self.keeping = None, "", "", ""

    def give_way(self, megabytes: float = _MEGABYTES) -> None:
        """Makes room for other work that takes so much. `begin` takes up what was left undone."""
        self._index_work.pause()
        if not self._runner:
            return
        # Until the game is indexed, this worker is about to grow, and has others beside it.
        if not self._is_indexed or self._runner.worker.megabytes + megabytes >= self._room:
            self._end_worker()
            if self._to_do:
                self.chosen, self._to_do = None, []

    def fill_index(self, job: Job) -> None:
        """A job for `IndexWork`. There is memory for it only while nothing else is left to do."""
        self._index_work.take(job)
        self._fill_index_if_idle()

    def start_over(self) -> None:
        """For when the game has changed, and nothing that was found out holds."""
        self.give_way()
        self.forget()
        self.other_maps, self._is_indexed = OtherMaps(), False

    def findings_with(self, rolled: Iterable[Finding], buffer: Document) -> list[Finding]:
        """Merged with those of the preview's one roll. A mended error goes at once."""
        current = buffer == self._checked
        checked = [f for f in self._findings if current or f.severity != "error"]
        known = {(finding.rule, finding.line) for finding in checked}
        others = (f for f in rolled if self._hints or f.severity != "hint")
        merged = checked + [f for f in others if (f.rule, f.line) not in known]
        return [replace(f, fix=_FIXES[f.rule]) if f.rule in _FIXES else f for f in merged]

    def close(self) -> None:
        self._index_work.pause()
        self._end_worker()

    @property
    def _room(self) -> float:
        return _MEGABYTES - self._beside.worker.megabytes

    def _end_worker(self) -> None:
        if runner := self._runner:
            self._runner = None
            runner.close()

    def _fill_index_if_idle(self) -> None:
        if self._to_do or not self._index_work.is_paused:
            return
        self._end_worker()
        # Levels leave much in the preview's worker that it can do without.
        if self._room < INDEX_WORKER and self._buffer and not self._beside.busy:
            self._beside.worker.close()
            self._beside.offer(Job(warm_up, (WORKSPACE, self._buffer)))
        self._index_work.resume()

    def _count(self, chosen: ChosenMap) -> None:
        def keep(odds: CellOdds | Exception) -> None:
            self.odds = odds if isinstance(odds, CellOdds) else None

        self._run(keep, cell_odds_of, chosen)

    def _check(self, chosen: ChosenMap) -> None:
        def keep(report: tuple[tuple[Finding, ...], str] | Exception) -> None:
            if isinstance(report, Exception):
                report = (failure(chosen.buffer, 1, report),), ""
            self._checked, (self._findings, self.verdict) = chosen.buffer, report
            self.other_maps.record(chosen.name, self._findings)

        self._run(keep, check, chosen, self._hints)

    def _index(self, chosen: ChosenMap) -> None:
        def keep(_: Exception | None) -> None:
            self._is_indexed = True

        self._run(keep, store_maps, chosen.buffer)

    def _check_other(self, chosen: ChosenMap) -> None:
        if (name := self.other_maps.next_map()) is None:
            self._go_on(chosen)
            return

        def keep(found: list[Finding] | Exception) -> None:
            if isinstance(found, Exception):
                line = self.other_maps.line_of(name) or 1
                found = [replace(failure(chosen.buffer, line, found), map=name)]
            self.other_maps.record(name, found)

        self._run(keep, check_other, chosen.buffer, name)

    def _check_rest(self, chosen: ChosenMap) -> None:
        if self.other_maps.next_map() is not None:
            self._to_do.insert(1, self._check_rest)
        self._check_other(chosen)

    def _go_on(self, chosen: ChosenMap) -> None:
        del self._to_do[0]
        if self._to_do:
            self._to_do[0](chosen)
        self._fill_index_if_idle()

    def _renew_if_large(self, chosen: ChosenMap) -> None:
        """Only the end of a process gives back all the memory that its checks have scattered."""
        runner, now = self._runner, time.monotonic()
        if not runner or runner.worker.megabytes < self._room:
            return
        is_last = len(self._to_do) == 1
        if is_last or now > self._renewed_at + _LEAST_SECONDS:
            self._renewed_at = now
            runner.worker.close()
        if is_last:
            runner.submit(Job(politely, (get_ready, WORKSPACE, chosen.buffer)))

    def _simulate(self, chosen: ChosenMap) -> None:
        def keep(words: str | Exception) -> None:
            self.frequency = words if isinstance(words, str) else ""

        self._run(keep, frequency, chosen)

    def _build(self, chosen: ChosenMap) -> None:
        def keep(more: Fates | Exception | None) -> None:
            if not isinstance(more, Fates):
                self.keeping = ""
                return
            self._fates.add(more)
            self.keeping = summarise_fates(self._fates)
            self._to_do += [self._build] * (self._fates.tries < _TRIES)

        made = self._fates.tries
        self._run(keep, fates, chosen, range(made, made + _TRIES_A_JOB))

    def _run(
        self,
        keep: Callable[[T | Exception], None],
        work: Callable[..., T],
        *arguments: object,
    ) -> None:
        chosen = self.chosen

        def deliver(result: T | Exception) -> None:
            if chosen and chosen is self.chosen:
                keep(result)
                self._renew_if_large(chosen)
                self._go_on(chosen)
                self._changed()

        def answer(result: object) -> None:
            self._dispatch(deliver, result)

        self._runner = self._runner or LatestJobRunner()
        self._runner.submit(
            Job(politely, (work, WORKSPACE, *arguments), done=answer, failed=answer)
        )


def check(workspace: Workspace, chosen: ChosenMap, hints: bool) -> tuple[tuple[Finding, ...], str]:
    """In the worker: the map's findings, and a line on how far the check went."""
    report = check_one(workspace, chosen.buffer, chosen.name, Settings(hints=hints))
    faulty = any(finding.severity != "hint" for finding in report.findings)
    return report.findings, "" if faulty else _verdict(report)


def _verdict(report: MapReport) -> str:
    name = report.name
    match assurance_of(report):
        case "approximate":
            return f"{name} is not fully checked, since its rolls are approximate"
        case "withheld":
            return f"{counted(report.withheld, 'fault')} of {name} silenced or hidden"
        case "only variant":
            return f"No fault in {name}, which is the same in every roll"
        case "every variant":
            return f"No fault in any of the {report.variants:,} variants of {name}"
        case "sampled":
            return f"No fault in {counted(report.rolls, 'roll')} of {name}"


def fates(workspace: Workspace, chosen: ChosenMap, tries: range) -> Fates | None:
    return fates_of(workspace, chosen.buffer, chosen.name, tries)


def frequency(workspace: Workspace, chosen: ChosenMap) -> str:
    return frequency_of(workspace, chosen.buffer, chosen.name)
