"""The slow work on the current map, in a worker of its own: its odds, its faults, its frequency."""

import os
from collections.abc import Callable
from typing import Any

from levdes.findings import Finding
from levdes.preview.lane import Job, Lane
from levdes.preview.request import Subject
from levdes.preview.rolling import Dispatch, failure
from levdes.preview.survey import Survey, survey_map
from levdes.report.words import counted

_NICENESS = 10


class Study:
    """Results stay until new ones replace them, so that nothing flickers while one types."""

    def __init__(self, dispatch: Dispatch, changed: Callable[[], None], hints: bool) -> None:
        self._dispatch, self._changed, self._hints = dispatch, changed, hints
        self._lane: Lane | None = None
        self.subject: Subject | None = None
        self.finished = True
        self.survey: Survey | None = None
        self.findings: tuple[Finding, ...] = ()
        self.verdict = ""
        self.frequency = ""
        """Such as `D:4-9, in about 3% of games`."""

    def begin(self, subject: Subject) -> None:
        if subject != self.subject:
            self.subject, self.finished = subject, False
            self._run(survey_map, (subject,), self._surveyed)

    def forget(self) -> None:
        """For when the preview has moved to another map."""
        self.subject, self.survey, self.findings, self.finished = None, None, (), True
        self.verdict = self.frequency = ""

    def close(self) -> None:
        if self._lane:
            self._lane.close()

    def _surveyed(self, survey: Survey | Exception) -> None:
        self.survey = survey if isinstance(survey, Survey) else None
        self._run(check, (self.subject, self._hints), self._checked)

    def _checked(self, report: tuple[tuple[Finding, ...], str] | Exception) -> None:
        if isinstance(report, Exception):
            assert self.subject
            self.findings, self.verdict = (failure(self.subject.buffer, 1, report),), ""
            self.finished = True
        else:
            self.findings, self.verdict = report
            self._run(frequency, (self.subject,), self._counted)

    def _counted(self, words: str | Exception) -> None:
        self.frequency, self.finished = words if isinstance(words, str) else "", True

    def _run(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], then: Callable[[Any], None]
    ) -> None:
        subject = self.subject

        def deliver(result: object) -> None:
            if subject is self.subject:
                then(result)
                self._changed()

        def answer(result: object) -> None:
            self._dispatch(deliver, result)

        self._lane = self._lane or Lane()
        self._lane.submit(Job(politely, (function, *arguments), done=answer, failed=answer))


def politely(function: Callable[..., Any], *arguments: object) -> Any:
    """In the worker: leaves the processor to the preview and to typing."""
    if hasattr(os, "nice"):
        os.nice(max(_NICENESS - os.nice(0), 0))
    return function(*arguments)


def check(subject: Subject, hints: bool) -> tuple[tuple[Finding, ...], str]:
    """In the worker: the map's findings, and a line on how far the check went."""
    from levdes.engine.checks.checker import check_file, check_map
    from levdes.engine.checks.settings import Settings

    roller, _ = subject.open()
    settings = Settings(hints=hints)
    report = check_map(roller, subject.name, settings)
    findings = (*report.findings, *check_file(roller, settings))
    if any(finding.severity != "hint" for finding in findings):
        return findings, ""
    if report.variants == 1:
        return findings, f"No fault in {subject.name}, which has no chance in it"
    if report.variants:
        return findings, f"No fault in any of the {report.variants:,} variants of {subject.name}"
    return findings, f"No fault in {counted(report.rolls, 'roll')} of {subject.name}"


def frequency(subject: Subject) -> str:
    """In the worker."""
    from levdes.engine.level.mapstat import chances_of

    return str(chances_of(subject.buffer.roller(), subject.name))
