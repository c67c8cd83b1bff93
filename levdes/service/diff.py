"""What a change to some files does to the game."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from levdes.engine.changes.change import Comparison, MapChange
from levdes.engine.changes.map_pairs import MapPair
from levdes.process.resident import resident
from levdes.process.worker import Stopped, Worker, run_all
from levdes.service.check import FEW_MAPS, in_order
from levdes.service.diff_request import DiffRequest
from levdes.service.diff_result import DiffResult, MapDiff
from levdes.service.map_choice import stopped_finding
from levdes.service.progress_report import OnProgress, unwatched
from levdes.service.workspace import WORKSPACE, Workspace

if TYPE_CHECKING:
    from levdes.service.diff_work import Review

_MAPS_WORTH_A_PROCESS = 3


def run_diff(
    worker: Worker, request: DiffRequest, on_progress: OnProgress = unwatched
) -> DiffResult:
    review = resident(_open, WORKSPACE, request)
    pairs, result = worker.call(_plan, review)
    thorough = sum(pair.reworded or bool(pair.through) for pair in pairs) <= FEW_MAPS // 2
    jobs = min(request.jobs, 1 + len(pairs) // _MAPS_WORTH_A_PROCESS)
    done: dict[MapPair, MapDiff | None] = {}
    for pair, found in run_all(_compare, (review, thorough), pairs, jobs, worker):
        done[pair] = _stopped(pair, found) if isinstance(found, Stopped) else found
        on_progress(len(done), len(pairs))
    return _with_maps(result, [done[pair] for pair in pairs])


def diff_here(workspace: Workspace, request: DiffRequest) -> DiffResult:
    """In the worker: for a few maps, all in one call."""
    review = _open(workspace, request)
    pairs, result = review.plan()
    return _with_maps(result, [review.compare(pair, thorough=True) for pair in pairs])


def _with_maps(result: DiffResult, compared: list[MapDiff | None]) -> DiffResult:
    maps = list(filter(None, compared))
    new = [*result.new_findings, *(f for each in maps for f in each.new_findings)]
    fixed = [*result.fixed_findings, *(f for each in maps for f in each.fixed_findings)]
    unaffected = len(compared) - len(maps)
    return replace(
        result,
        maps=maps,
        new_findings=in_order(new),
        fixed_findings=in_order(fixed),
        unaffected=unaffected,
    )


def _stopped(pair: MapPair, stopped: Stopped) -> MapDiff:
    (file, name), line = pair.latest, stopped.line or 1
    finding = stopped_finding(stopped, file, line, name)
    finding = replace(finding, message=f"one of the two versions {finding.message}")
    change = MapChange("placement", f"it could not be compared: {stopped.message}")
    return MapDiff(
        name=name,
        file=file,
        line=line,
        status="changed" if pair.old and pair.new else "added" if pair.new else "removed",
        comparison=Comparison((change,), exact=False),
        new_findings=(finding,) if pair.new else (),
    )


def _open(workspace: Workspace, request: DiffRequest) -> Review:
    from levdes.service.diff_work import Review

    return Review(workspace, request)


def _plan(review: Review) -> tuple[list[MapPair], DiffResult]:
    return review.plan()


def _compare(review: Review, thorough: bool, pair: MapPair) -> MapDiff | None:
    return review.compare(pair, thorough=thorough)
