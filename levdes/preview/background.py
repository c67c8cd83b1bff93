"""The slow work on the current map, in a worker of its own: its odds, its faults, its frequency."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from levdes.core.findings import Finding
from levdes.engine.checks.map_report import MapReport
from levdes.engine.checks.settings import Settings
from levdes.preview.cell_odds import CellOdds, cell_odds_of
from levdes.preview.controller import Dispatch, failure
from levdes.preview.request import ChosenMap
from levdes.process.latest import Job, LatestJobRunner, politely
from levdes.report.words import counted
from levdes.service.check import assurance_of, check_one
from levdes.service.document import Document
from levdes.service.mapstat import frequency_of
from levdes.service.workspace import WORKSPACE, Workspace

_FIXES = {"file-encoding": "Choose 'Save as plain UTF-8' in the palette."}
"""For the faults that the app has an action to mend."""


class BackgroundWork:
    """Results stay until new ones replace them, so that nothing flickers while one types."""

    def __init__(self, dispatch: Dispatch, changed: Callable[[], None], hints: bool) -> None:
        self._dispatch, self._changed, self._hints = dispatch, changed, hints
        self._lane: LatestJobRunner | None = None
        self._to_do: list[Callable[[ChosenMap], None]] = []
        self._checked: Document | None = None
        self._findings: tuple[Finding, ...] = ()
        self.subject: ChosenMap | None = None
        self.survey: CellOdds | None = None
        self.verdict = ""
        self.frequency = ""
        """Such as `D:4-9, in about 3% of games`."""

    @property
    def finished(self) -> bool:
        return not self._to_do

    def begin(self, subject: ChosenMap) -> None:
        """On coming to a map its odds matter most, and after an edit its faults."""
        if subject != self.subject:
            first = [self._check, self._count] if self.survey else [self._count, self._check]
            self.subject, self._to_do = subject, [*first, self._simulate]
            self.verdict = self.verdict if self._checked else "Checking…"
            self._to_do[0](subject)
            self._changed()

    def forget(self) -> None:
        """For when the preview has moved to another map."""
        self.subject, self.survey, self._findings, self._to_do = None, None, (), []
        self._checked, self.verdict, self.frequency = None, "", ""

    def findings_with(self, rolled: Iterable[Finding], buffer: Document) -> list[Finding]:
        """Merged with those of the preview's one roll. A mended error goes at once."""
        current = buffer == self._checked
        checked = [f for f in self._findings if current or f.severity != "error"]
        known = {(finding.rule, finding.line) for finding in checked}
        others = (f for f in rolled if self._hints or f.severity != "hint")
        merged = checked + [f for f in others if (f.rule, f.line) not in known]
        return [replace(f, fix=_FIXES[f.rule]) if f.rule in _FIXES else f for f in merged]

    def close(self) -> None:
        if self._lane:
            self._lane.close()

    def _count(self, subject: ChosenMap) -> None:
        def keep(survey: CellOdds | Exception) -> None:
            self.survey = survey if isinstance(survey, CellOdds) else None

        self._run(keep, cell_odds_of, subject)

    def _check(self, subject: ChosenMap) -> None:
        def keep(report: tuple[tuple[Finding, ...], str] | Exception) -> None:
            if isinstance(report, Exception):
                report = (failure(subject.buffer, 1, report),), ""
            self._checked, (self._findings, self.verdict) = subject.buffer, report

        self._run(keep, check, subject, self._hints)

    def _simulate(self, subject: ChosenMap) -> None:
        def keep(words: str | Exception) -> None:
            self.frequency = words if isinstance(words, str) else ""

        self._run(keep, frequency, subject)

    def _run(
        self,
        keep: Callable[[Any], None],
        work: Callable[..., Any],
        subject: ChosenMap,
        *more: object,
    ) -> None:
        def deliver(result: object) -> None:
            if subject is self.subject:
                keep(result)
                del self._to_do[0]
                if self._to_do:
                    self._to_do[0](subject)
                self._changed()

        def answer(result: object) -> None:
            self._dispatch(deliver, result)

        self._lane = self._lane or LatestJobRunner()
        self._lane.submit(
            Job(politely, (work, WORKSPACE, subject, *more), done=answer, failed=answer)
        )


def check(workspace: Workspace, subject: ChosenMap, hints: bool) -> tuple[tuple[Finding, ...], str]:
    """In the worker: the map's findings, and a line on how far the check went."""
    report = check_one(workspace, subject.buffer, subject.name, Settings(hints=hints))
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


def frequency(workspace: Workspace, subject: ChosenMap) -> str:
    return frequency_of(workspace, subject.buffer, subject.name)
