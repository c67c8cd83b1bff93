"""Checks many files on several processes, with the same result for any number of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from levdes.core.findings import Finding
from levdes.engine.checks.facts.silence import silences
from levdes.engine.checks.map_report import MapReport
from levdes.engine.checks.settings import Settings
from levdes.engine.syntax.des_file import DesFile
from levdes.process.worker import Stopped, run_all
from levdes.service.document import Document
from levdes.service.map_choice import stopped_finding
from levdes.service.workspace import WORKSPACE, Workspace

_LARGEST_SHARE = 16
_MOST_SHARES = 64
"""Each share is sent the whole file."""


@dataclass(frozen=True, slots=True)
class Task:
    document: Document
    names: tuple[str, ...]
    settings: Settings


@dataclass(frozen=True, slots=True)
class Outcome:
    """A task's maps, and the findings of their file as a whole."""

    maps: tuple[MapReport, ...]
    findings: tuple[Finding, ...] = ()


def share_out(whole: Task, jobs: int) -> list[Task]:
    """A file's maps in shares small enough to keep every process busy."""
    count = len(whole.names)
    size = max(1, min(_LARGEST_SHARE, count // (4 * jobs)), count // _MOST_SHARES)
    starts = range(0, len(whole.names) or 1, size)
    return [replace(whole, names=whole.names[start : start + size]) for start in starts]


def run_tasks(tasks: Sequence[Task], jobs: int) -> Iterator[Outcome]:
    """In any order. A task that had to be stopped is run again map by map, to find the cause."""
    again = []
    for task, result in run_all(_check_alone, (WORKSPACE,), tasks, jobs):
        if not isinstance(result, Stopped):
            yield result
        elif len(task.names) > 1:
            again += [replace(task, names=(name,)) for name in task.names]
        else:
            yield _stopped(task, task.document.parse(), result)
    if again:
        yield from run_tasks(again, jobs)


def shared_names(files: Iterable[DesFile]) -> Iterator[Finding]:
    """Only warnings, since the files may be drafts of one vault and never meet in a game."""
    homes: dict[str, str] = {}
    for file in files:
        silenced = {silence.map for silence in silences(file) if silence.rule == "duplicate-name"}
        for source in file.maps:
            home = homes.setdefault(source.name, file.path)
            if home != file.path and source.name not in silenced:
                yield Finding(
                    file=file.path,
                    line=source.line,
                    rule="duplicate-name",
                    family="syntax",
                    severity="warning",
                    message=f"{home} also has a map named '{source.name}'",
                    fix="Rename one: the game will not start with both files.",
                    map=source.name,
                )


def _check_alone(workspace: Workspace, task: Task) -> Outcome:
    workspace.close_others(task.document)
    return check_share(workspace, task)


def check_share(workspace: Workspace, task: Task) -> Outcome:
    from levdes.engine.checks.checker import check_file, check_map

    roller = workspace.open(task.document)
    maps = tuple(check_map(roller, name, task.settings) for name in task.names)
    return Outcome(maps, tuple(check_file(roller, task.settings)))


def _stopped(task: Task, file: DesFile, stopped: Stopped) -> Outcome:
    source = file.find(task.names[0]) if task.names else None
    line = stopped.line or (source.line if source else 1)
    finding = stopped_finding(stopped, file.path, line, stopped.map or None)
    parsed = (f for f in file.findings if f.map is None or f.map in task.names)
    findings = tuple(filter(task.settings.wants, [*parsed, finding]))
    return Outcome(tuple(MapReport(name, file.path) for name in task.names), findings)
