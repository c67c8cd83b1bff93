"""Where and how often maps appear, over many simulated games."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from levdes.core.dice import Seed
from levdes.process.resident import resident
from levdes.process.worker import Stopped, Worker, run_all
from levdes.service.document import Document
from levdes.service.mapstat_result import MapstatResult
from levdes.service.progress_report import OnProgress, unwatched
from levdes.service.workspace import WORKSPACE, Workspace

if TYPE_CHECKING:
    from levdes.engine.mapstat.simulate import Tally
    from levdes.service.mapstat_games import Simulation

_BATCHES_A_JOB = 20
_WORTH_A_PROCESS = 20
"""Games: a second worker takes about as long as these to load the maps."""


@dataclass(frozen=True, slots=True)
class MapstatRequest:
    files: tuple[Path, ...] = ()
    """Empty for all of the game's maps."""
    game: str | None = None
    era: str | None = None
    seed: str = "1"
    games: int = 100
    tables: bool = False
    """Whether to give each level's candidates and their odds."""
    jobs: int = 1


def run_mapstat(
    worker: Worker, request: MapstatRequest, on_progress: OnProgress = unwatched
) -> MapstatResult:
    """Raises Stopped. Each game has its own seed, whichever worker plays it."""
    seed, games = Seed.parse(request.seed).number, request.games
    simulation = resident(_load, WORKSPACE, request.files, request.game, request.era, request.jobs)
    # This refuses bad input, and indexes the game once before several workers need it.
    worker.call(_play, simulation, seed, range(0))
    jobs = min(request.jobs, 1 + games // _WORTH_A_PROCESS)
    size = max(games // (jobs * _BATCHES_A_JOB), 1)
    batches = [range(n, min(n + size, games)) for n in range(0, games, size)]
    tallies, done = [], 0
    for batch, tally in run_all(_play, (simulation, seed), batches, jobs, worker):
        if isinstance(tally, Stopped):
            raise tally
        tallies.append(tally)
        on_progress(done := done + len(batch), games)
    return worker.call(_sum_up, simulation, seed, tallies, request.tables)


def frequency_of(workspace: Workspace, document: Document, name: str) -> str:
    """In the worker: a quick estimate for one map, such as `D:4-9, in about 3% of games`."""
    from levdes.engine.mapstat.explain import chances_of

    return str(chances_of(workspace.open(document), name))


def _load(
    workspace: Workspace, files: tuple[Path, ...], game: str | None, era: str | None, jobs: int
) -> Simulation:
    from levdes.service.mapstat_games import Simulation

    return Simulation(workspace, files, game, era, jobs)


def _play(simulation: Simulation, seed: int, games: range) -> Tally:
    return simulation.play(seed, games)


def _sum_up(simulation: Simulation, seed: int, parts: list[Tally], tables: bool) -> MapstatResult:
    return simulation.sum_up(seed, parts, tables)
