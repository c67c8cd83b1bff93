"""Finds the faults of one map, or of many files."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

from levdes.core.findings import Finding
from levdes.engine.checks.facts.silence import silences
from levdes.engine.checks.map_report import MapReport
from levdes.engine.checks.settings import Settings
from levdes.engine.syntax.des_file import DesFile
from levdes.service.check_batch import Task, check_share
from levdes.service.document import Document
from levdes.service.fresh_check import FreshCheck, MapLines
from levdes.service.map_choice import matching
from levdes.service.progress_report import OnProgress, unwatched
from levdes.service.workspace import Workspace

FEW_MAPS = 40
"""Up to so many maps each get a thorough search."""

Assurance = Literal["approximate", "withheld", "only variant", "every variant", "sampled"]


@dataclass(frozen=True, slots=True)
class CheckRequest:
    documents: tuple[Document, ...]
    settings: Settings
    """Whether it is `thorough` is settled by the number of maps."""
    maps: tuple[str, ...] = ()
    """Names or globs; empty for all."""
    dungeons: tuple[Path, ...] = ()
    """NetHack dungeon descriptions."""
    jobs: int = 1
    cache: bool = False
    """Whether to reuse earlier results, where nothing that they depend on has changed."""


@dataclass(frozen=True, slots=True)
class CheckResult:
    request: CheckRequest
    files: Mapping[str, DesFile]
    maps: list[MapReport]
    found: list[Finding]
    findings: list[Finding]
    """Those of `found` that are to be shown: a baseline may take some out."""


class _ParsedFiles(Mapping[str, DesFile]):
    """Each is parsed when it is first wanted. A check from the cache wants few."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self._parse = cache(lambda name: documents[name].parse())

    def __getitem__(self, name: str) -> DesFile:
        return self._parse(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)


def run_check(request: CheckRequest, on_progress: OnProgress = unwatched) -> CheckResult:
    documents = {document.name: document for document in request.documents}
    files = _ParsedFiles(documents)
    with _begin(request) as run:
        lines = {path: run.map_lines(document) for path, document in documents.items()}
        names = _chosen_maps(lines, request.maps)
        total = sum(map(len, names.values()))
        settings = replace(request.settings, thorough=total <= FEW_MAPS)
        findings = list(filter(settings.wants, _check_dungeons(request.dungeons)))
        reports: dict[tuple[str, str], MapReport] = {}
        for outcome in run.outcomes(
            [Task(documents[p], own, settings) for p, own in names.items()]
        ):
            reports |= {(report.file, report.name): report for report in outcome.maps}
            findings += outcome.findings
            on_progress(len(reports), total)
    maps = [reports[path, name] for path, own in names.items() for name in own]
    findings += (finding for report in maps for finding in report.findings)
    findings = list(_as_named(findings, request.documents))
    # Where the files are a game's, its index has found the clash already.
    clashing = {finding.map for finding in findings if finding.rule == "duplicate-name"}
    shared = (f for f in _shared_names(lines, files) if (f.file, f.map) in reports)
    found = in_order(
        [*findings, *(f for f in shared if settings.wants(f) and f.map not in clashing)]
    )
    return CheckResult(request, files, maps, found, found)


def _begin(request: CheckRequest) -> FreshCheck:
    if not request.cache:
        return FreshCheck(request.jobs)
    from levdes.service.cached_check import CachedCheck  # the app and the server never need it

    return CachedCheck(request.jobs)


def check_one(workspace: Workspace, document: Document, name: str, settings: Settings) -> MapReport:
    """In the worker: one map, with the findings of its file as a whole added to its own."""
    outcome = check_share(workspace, Task(document, (name,), settings))
    (report,) = outcome.maps
    return replace(report, findings=(*report.findings, *outcome.findings))


def load_findings(workspace: Workspace, document: Document, name: str) -> list[Finding]:
    """In the worker: the few findings of a map that come long before the rest."""
    from levdes.engine.checks.checker import check_loading

    return check_loading(workspace.open(document), name)


def assurance_of(report: MapReport) -> Assurance:
    """What it is worth that a map has no finding."""
    if report.approximate:
        return "approximate"
    if report.withheld:
        return "withheld"
    if not report.variants:
        return "sampled"
    return "only variant" if report.variants == 1 else "every variant"


def in_order(findings: list[Finding]) -> list[Finding]:
    """Sorted, and with a fault in a helper that many maps call given once."""
    first: dict[object, Finding] = {}
    for f in sorted(findings, key=_order):
        first.setdefault((f.file, f.line, f.column, f.message, f.cells), f)
    return list(first.values())


def _order(f: Finding) -> tuple[str, int, int, str, str, bool]:
    return f.file, f.line, f.column, f.rule, f.message, f.map_file is not None


def _as_named(findings: Iterable[Finding], documents: Iterable[Document]) -> Iterator[Finding]:
    """A map knows another's file by its full path, and the user may have given that file too."""
    names = {os.path.realpath(each.path): each.name for each in documents if each.path}
    for finding in findings:
        name = finding.map_file and names.get(os.path.realpath(finding.file))
        yield replace(finding, file=name) if name else finding


def _check_dungeons(paths: Sequence[Path]) -> Iterator[Finding]:
    for path in paths:
        from levdes.dungeon.checks import check_path  # most users never need it

        yield from check_path(path)


def _shared_names(lines: Mapping[str, MapLines], files: Mapping[str, DesFile]) -> Iterator[Finding]:
    """Only warnings, since the files may be drafts of one vault and never meet in a game."""
    homes: dict[str, str] = {}
    for path, maps in lines.items():
        for name, line in maps:
            if (home := homes.setdefault(name, path)) == path:
                continue
            if not any(s[:2] == (name, "duplicate-name") for s in silences(files[path])):
                yield Finding(
                    file=path,
                    line=line,
                    rule="duplicate-name",
                    family="syntax",
                    severity="warning",
                    message=f"{home} also has a map named '{name}'",
                    fix="Rename one: the game will not start with both files.",
                    map=name,
                )


def _chosen_maps(
    lines: Mapping[str, MapLines], wanted: Sequence[str]
) -> dict[str, tuple[str, ...]]:
    """By file, the names of the maps to check."""
    names = {path: tuple(dict(maps)) for path, maps in lines.items()}
    if not wanted:
        return names
    matched = set(matching(wanted, [name for own in names.values() for name in own]))
    chosen = {path: tuple(name for name in own if name in matched) for path, own in names.items()}
    return {path: own for path, own in chosen.items() if own}
