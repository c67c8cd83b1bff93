"""Finds the faults of one map, or of many files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from levdes.core.findings import Finding
from levdes.engine.checks.map_report import MapReport
from levdes.engine.checks.settings import Settings
from levdes.engine.syntax.des_file import DesFile
from levdes.service.check_batch import (
    Outcome,
    Task,
    check_share,
    run_tasks,
    share_out,
    shared_names,
)
from levdes.service.document import Document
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


def run_check(request: CheckRequest, on_progress: OnProgress = unwatched) -> CheckResult:
    documents = {document.name: document for document in request.documents}
    files = {name: document.parse() for name, document in documents.items()}
    names = _chosen_maps(files, request.maps)
    total = sum(map(len, names.values()))
    settings = replace(request.settings, thorough=total <= FEW_MAPS)
    findings = list(filter(settings.wants, _check_dungeons(request.dungeons)))
    wholes = (Task(documents[path], own, settings) for path, own in names.items())
    # For a few maps, working out what they depend on takes about as long as checking them.
    cache = request.cache and total > FEW_MAPS
    reports: dict[tuple[str, str], MapReport] = {}
    for outcome in (_run_cached if cache else _run)(list(wholes), request.jobs):
        reports |= {(report.file, report.name): report for report in outcome.maps}
        findings += outcome.findings
        on_progress(len(reports), total)
    maps = [reports[path, name] for path, own in names.items() for name in own]
    findings += (finding for report in maps for finding in report.findings)
    # Where the files are a game's, its index has found the clash already.
    clashing = {finding.map for finding in findings if finding.rule == "duplicate-name"}
    shared = (f for f in shared_names(files.values()) if (f.file, f.map) in reports)
    found = in_order(
        [*findings, *(f for f in shared if settings.wants(f) and f.map not in clashing)]
    )
    return CheckResult(request, files, maps, found, found)


def _run(wholes: list[Task], jobs: int) -> Iterator[Outcome]:
    return run_tasks([task for whole in wholes for task in share_out(whole, jobs)], jobs)


def _run_cached(wholes: list[Task], jobs: int) -> Iterator[Outcome]:
    from levdes.service.check_cache import CheckCache, joined

    cache, stale = CheckCache(), dict[str, Task]()
    for whole in wholes:
        if outcome := whole.names and cache.recall(whole):
            yield outcome
        else:
            stale[whole.document.name] = whole
    parts: dict[str, list[Outcome]] = defaultdict(list)
    for part in _run(list(stale.values()), jobs):
        yield part
        if part.maps:
            whole, own = stale[part.maps[0].file], parts[part.maps[0].file]
            own.append(part)
            if sum(len(each.maps) for each in own) == len(whole.names):
                cache.remember(whole, joined(own))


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
    for f in sorted(findings, key=lambda f: (f.file, f.line, f.column, f.rule, f.message)):
        first.setdefault((f.file, f.line, f.column, f.message, f.cells), f)
    return list(first.values())


def _check_dungeons(paths: Sequence[Path]) -> Iterator[Finding]:
    for path in paths:
        from levdes.dungeon.checks import check_path  # most users never need it

        yield from check_path(path)


def _chosen_maps(files: Mapping[str, DesFile], wanted: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """By file, the names of the maps to check."""
    names = {path: tuple(dict.fromkeys(m.name for m in file.maps)) for path, file in files.items()}
    if not wanted:
        return names
    matched = set(matching(wanted, [name for own in names.values() for name in own]))
    chosen = {path: tuple(name for name in own if name in matched) for path, own in names.items()}
    return {path: own for path, own in chosen.items() if own}
