"""The odds of each cell of a map, and what a roll holds on average."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from levdes.core.dice import Seed
from levdes.engine.maps.tally import Stats, tally
from levdes.engine.threat.figures import Threat
from levdes.process.worker import Stopped, Worker, progress, run_all
from levdes.service.map_choice import MapChoice, caveats, stopped_in, unused_assumptions
from levdes.service.progress_report import OnProgress, unwatched
from levdes.service.workspace import WORKSPACE, Workspace

_TASK_ROLLS = 5000
_WORTH_A_PROCESS = 2000
"""Rolls: a second worker takes about as long as these to start."""


@dataclass(frozen=True, slots=True)
class StatsRequest:
    choice: MapChoice
    seed: str = "1"
    rolls: int = 1000
    jobs: int = 1
    peers: bool = False


@dataclass(frozen=True, slots=True)
class StatsResult:
    maps: list[Stats]
    notes: list[str]
    """What the game would refuse in the text, although levdes can roll it."""
    has_game: bool
    threats: dict[str, Threat] = field(default_factory=dict)
    """By map, once `add_threats` has run."""


class _Share(NamedTuple):
    name: str
    first: int
    rolls: int


def run_stats(
    worker: Worker, request: StatsRequest, on_progress: OnProgress = unwatched
) -> StatsResult:
    result = worker.call(_begin, WORKSPACE, request)
    shares = [
        _Share(stats.name, first, min(_TASK_ROLLS, request.rolls - first))
        for stats in result.maps
        for first in range(0, request.rolls, _TASK_ROLLS)
    ]
    done, total = 0, len(result.maps) * request.rolls
    jobs = min(request.jobs, 1 + total // _WORTH_A_PROCESS)
    parts = {}
    for share, part in run_all(_count, (WORKSPACE, request), shares, jobs, worker):
        parts[share] = part
        on_progress(done := done + share.rolls, total)
    by_name = {stats.name: stats for stats in result.maps}
    for share in shares:  # in order, so that any number of workers gives one result
        stats, part = by_name[share.name], parts[share]
        if isinstance(part, Stopped):
            stats.rolls += 1
            stats.errors[stopped_in(request.choice.document, part)] += 1
        else:
            stats.add(part)
    return result


def add_threats(
    worker: Worker,
    request: StatsRequest,
    result: StatsResult,
    on_progress: Callable[[str, int, int], None],
) -> None:
    """`on_progress` is also told what is being counted."""
    if request.peers and not result.has_game:
        result.notes.append("peers are the maps of a game, so --peers needs --game")
    for done, stats in enumerate(result.maps):
        on_progress("maps", done, len(result.maps))
        result.threats[stats.name] = Threat(stats.place, stats.threat, "Its XP is not known.", {})
        if stats.built:
            with suppress(Stopped):  # a roll at another place passed a limit
                result.threats[stats.name] = worker.call(
                    _assess,
                    WORKSPACE,
                    request,
                    replace(stats, glyphs={}),
                    on_progress=lambda state: on_progress(*state),
                )


def _assess(workspace: Workspace, request: StatsRequest, stats: Stats) -> Threat:
    from levdes.service.batch_workers import BatchWorkers
    from levdes.service.threat import find_peers, threat_in_stages

    roller, seed = workspace.open(request.choice.document), Seed.parse(request.seed)
    *_, threat = threat_in_stages(roller, stats, seed, not request.choice.place)
    if not request.peers:
        return threat
    with BatchWorkers(request.jobs) as workers:
        place = roller.game.place(stats.place)
        peers = find_peers(roller, stats.name, place, workers.run, lambda *state: progress(state))
    return replace(threat, peers=peers)


def _begin(workspace: Workspace, request: StatsRequest) -> StatsResult:
    """Refuses a bad request, and gives each map an empty tally."""
    Seed.parse(request.seed)
    roller, names, place = request.choice.open(workspace)
    maps = [Stats(name, request.choice.place or "") for name in names]
    notes = [*caveats(roller, set(names)), *unused_assumptions(roller, names, place)]
    return StatsResult(maps, notes, bool(roller.game.dat))


def _count(workspace: Workspace, request: StatsRequest, share: _Share) -> Stats:
    roller, place = workspace.open(request.choice.document), request.choice.place
    seed = Seed.parse(request.seed).plus(share.first)
    return tally(roller, share.name, seed, roller.game.place(place) if place else None, share.rolls)
