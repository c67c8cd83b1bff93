"""Checks many files on several processes, with the same result for any number of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from levdes.core.findings import Finding
from levdes.core.topics import Topic, recording
from levdes.engine.checks.map_report import MapReport
from levdes.engine.checks.settings import Settings
from levdes.engine.dependencies.loaded_maps import LoadedMap, loaded_map
from levdes.engine.game.stamps import without_looking
from levdes.engine.syntax.des_file import DesFile
from levdes.process.worker import Stopped, Worker, run_all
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
    topics: Mapping[str, frozenset[Topic]] | None = None
    """What the check of each map looked up. None unless it has just been made in full."""
    file_topics: frozenset[Topic] = frozenset()
    loads: Mapping[str, LoadedMap] = field(default_factory=dict)
    """Those of the maps that were rolled, so that the cache need not load them again."""


def share_out(wholes: Sequence[Task], jobs: int) -> Iterator[Task]:
    """Shares small enough to keep every process busy. Each that sees a file must load it."""
    usual = min(_LARGEST_SHARE, sum(len(whole.names) for whole in wholes) // (4 * jobs))
    for whole in wholes:
        size = max(1, usual, len(whole.names) // _MOST_SHARES)
        for start in range(0, len(whole.names) or 1, size):
            yield replace(whole, names=whole.names[start : start + size])


def run_tasks(
    tasks: Sequence[Task], jobs: int, warm: Worker | None = None
) -> Iterator[tuple[Task, Outcome]]:
    """In any order. A task that had to be stopped is run again map by map, to find the cause."""
    again = []
    for task, result in run_all(_check_alone, (WORKSPACE,), tasks, jobs, warm):
        if not isinstance(result, Stopped):
            yield task, result
        elif len(task.names) > 1:
            again += [replace(task, names=(name,)) for name in task.names]
        else:
            yield task, _stopped(task, task.document.parse(), result)
    if again:
        yield from run_tasks(again, jobs)


def get_ready(workspace: Workspace, document: Document) -> None:
    """In a worker: what the first check of a file would begin with."""
    from levdes.engine.checks.rules import all_rules

    all_rules()
    workspace.open(document)


def _check_alone(workspace: Workspace, task: Task) -> Outcome:
    workspace.close_others(task.document)
    with without_looking():  # nothing is kept of a check during which the game changed
        return check_share(workspace, task)


def check_share(workspace: Workspace, task: Task) -> Outcome:
    from levdes.engine.checks.checker import check_file, check_map

    roller = workspace.open(task.document)
    maps, topics = [], {}
    for name in task.names:
        with recording() as noted:
            maps.append(check_map(roller, name, task.settings))
        topics[name] = frozenset(noted)
    with recording() as noted:
        findings = tuple(check_file(roller, task.settings))
    loads = {each.name: loaded_map(roller.summary(each.name)) for each in maps if each.rolls}
    return Outcome(tuple(maps), findings, topics, frozenset(noted), loads)


def _stopped(task: Task, file: DesFile, stopped: Stopped) -> Outcome:
    source = file.find(task.names[0]) if task.names else None
    line = stopped.line or (source.line if source else 1)
    finding = stopped_finding(stopped, file.path, line, stopped.map or None)
    parsed = (f for f in file.findings if f.map is None or f.map in task.names)
    findings = tuple(filter(task.settings.wants, [*parsed, finding]))
    return Outcome(tuple(MapReport(name, file.path) for name in task.names), findings)
