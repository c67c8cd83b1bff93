"""Will a map be placed? Levels are built with it picked, and the tries that keep it counted."""

from dataclasses import dataclass
from typing import NamedTuple

from levdes.core.dice import Seed
from levdes.core.errors import InputError
from levdes.engine.game.model.places import describe_places
from levdes.engine.mapstat.fates import Fates
from levdes.process.worker import Stopped, Worker, run_all
from levdes.service.document import Document
from levdes.service.map_choice import MapChoice, caveats, matching
from levdes.service.progress_report import OnProgress, unwatched
from levdes.service.workspace import WORKSPACE, Workspace

_TASK_TRIES = 5
_WORTH_A_PROCESS = 20
"""Tries: a second worker takes about as long as these to load the game's maps."""


@dataclass(frozen=True, slots=True)
class PlacementRequest:
    documents: tuple[Document, ...]
    maps: tuple[str, ...] = ()
    place: str | None = None
    seed: str = "1"
    tries: int = 100
    jobs: int = 1


@dataclass(frozen=True, slots=True)
class LostTries:
    kind: str
    reason: str
    tries: int
    rate: float
    seed: str
    place: str
    example: str


@dataclass(frozen=True, slots=True)
class MapPlacement:
    name: str
    file: str
    where: str
    kept: int
    rate: float
    accepted: int
    losses: list[LostTries]
    approximate: list[str]


@dataclass(frozen=True, slots=True)
class PlacementResult:
    """The names of these fields are the keys of its JSON."""

    game: str
    tries: int
    seed: str
    maps: list[MapPlacement]
    errors: list[str]


class _Subject(NamedTuple):
    document: int
    name: str


def run_placement(
    worker: Worker, request: PlacementRequest, on_progress: OnProgress = unwatched
) -> PlacementResult:
    """Raises Stopped. Each try has its own seed, whichever worker makes it."""
    subjects = worker.call(_choose, WORKSPACE, request)
    starts = range(0, request.tries, _TASK_TRIES)
    batches = [range(start, min(start + _TASK_TRIES, request.tries)) for start in starts]
    tasks = [(subject, batch) for subject in subjects for batch in batches]
    done, total = 0, len(subjects) * request.tries
    jobs = min(request.jobs, 1 + total // _WORTH_A_PROCESS)
    fates = {subject: Fates() for subject in subjects}
    for (subject, batch), part in run_all(_build, (WORKSPACE, request), tasks, jobs, worker):
        if isinstance(part, Stopped):
            raise part
        fates[subject].add(part)
        on_progress(done := done + len(batch), total)
    return worker.call(_sum_up, WORKSPACE, request, fates)


def fates_of(workspace: Workspace, document: Document, name: str, tries: range) -> Fates | None:
    """In the worker: some tries for one map. None without a game, whose layouts would decide."""
    request = PlacementRequest((document,))
    has_game = workspace.open(document).game.dat
    return _build(workspace, request, (_Subject(0, name), tries)) if has_game else None


def _choose(workspace: Workspace, request: PlacementRequest) -> list[_Subject]:
    """Refuses a bad request."""
    Seed.parse(request.seed)
    subjects = []
    for index, document in enumerate(request.documents):
        if len(request.documents) == 1 or workspace.open(document).file.maps:
            roller, names, _ = MapChoice(document, (), request.place).open(workspace)
            subjects += [_Subject(index, n) for n in names if "dummy" not in roller.summary(n).tags]
    if not subjects:
        raise InputError("there are no maps to build levels for")
    wanted = set(matching(request.maps, [subject.name for subject in subjects]))
    return [subject for subject in subjects if subject.name in wanted]


def _build(workspace: Workspace, request: PlacementRequest, task: tuple[_Subject, range]) -> Fates:
    from levdes.engine.level.place_vault import BrokenMap
    from levdes.engine.mapstat.keeping import build_around

    subject, tries = task
    roller = workspace.open(request.documents[subject.document])
    place = roller.game.place(request.place) if request.place else None
    try:
        return build_around(roller, subject.name, Seed.parse(request.seed), tries, place)
    except BrokenMap as broken:
        raise Stopped(f"{broken.problem.file}: {broken}") from None


def _sum_up(
    workspace: Workspace, request: PlacementRequest, fates: dict[_Subject, Fates]
) -> PlacementResult:
    maps, errors = [], []
    for (index, name), own in fates.items():
        document = request.documents[index]
        roller = workspace.open(document)
        losses = [
            LostTries(
                kind=loss.kind,
                reason=loss.reason,
                tries=loss.tries,
                rate=loss.tries / own.tries,
                seed=str(Seed(loss.seed, Seed.parse(request.seed).forced)),
                place=str(loss.place),
                example=loss.example,
            )
            for loss in own.commonest_first
        ]
        where, rough = describe_places(own.places, roller.game.branches), sorted(own.approximate)
        rough += [] if roller.game.dat else ["the game's layouts and maps"]
        rate = own.kept / own.tries
        maps.append(
            MapPlacement(name, document.name, where, own.kept, rate, own.accepted, losses, rough)
        )
        errors += caveats(roller, [name])
        errors += [
            f"{document.name}: {loss.example}" for loss in losses if loss.kind == "map-error"
        ]
    errors = list(dict.fromkeys(errors))
    return PlacementResult(roller.game.label, request.tries, request.seed, maps, errors)
