"""The threat panel's figures, made in a worker of their own and shown as they come."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from levdes.core.dice import Seed
from levdes.engine.threat.figures import Peers, Threat
from levdes.preview.background import BackgroundWork
from levdes.preview.index_work import to_go
from levdes.preview.request import ChosenMap
from levdes.process.latest import Dispatch, Job, LatestJobRunner, politely
from levdes.process.worker import progress
from levdes.service.workspace import WORKSPACE, Workspace

if TYPE_CHECKING:
    from levdes.engine.contents.store import Progress
    from levdes.engine.dependencies.batches import Runner

_BATCH, _MOST_ROLLS = 20, 500
_CPU_SECONDS = 0.7


@dataclass(frozen=True)
class ThreatPage:
    threat: Threat | None = None
    status: str = "Counting…"
    finished: bool = False


class ThreatWatcher:
    """The work goes on when the panel is closed, so the peers are ready the next time."""

    def __init__(self, dispatch: Dispatch, background: BackgroundWork) -> None:
        self._dispatch, self._background = dispatch, background
        self._runner: LatestJobRunner | None = None
        self._chosen: ChosenMap | None = None
        self._outdated = self._is_counted = False
        self.page = ThreatPage()
        self.changed: Callable[[], None] = lambda: None

    @property
    def busy(self) -> bool:
        return self._chosen is not None and not self.page.finished

    def begin(self, chosen: ChosenMap) -> None:
        def answer(page: ThreatPage | Exception) -> None:
            self._dispatch(self._show, chosen, page)

        def counted(page: ThreatPage) -> None:
            answer(page)
            self._dispatch(self._find_peers, chosen)

        if chosen != self._chosen or self._outdated:
            self._chosen, self.page, self._outdated = chosen, ThreatPage(), False
            self._is_counted = False
            self._runner = self._runner or LatestJobRunner(stays=False)
            self._runner.submit(
                Job(politely, (threat_page, WORKSPACE, chosen), counted, answer, answer)
            )
        elif self._is_counted:  # the search for its peers may have had to give way
            self._find_peers(self._chosen)

    def forget(self, *, count_again: bool) -> None:
        """The game has changed. Unless it counts again now, the next `begin` does."""
        self._outdated = True
        if count_again and self._chosen:
            self.begin(replace(self._chosen))  # a copy, so that answers to the old one are dropped

    def close(self) -> None:
        if self._runner:
            self._runner.close()

    def _find_peers(self, chosen: ChosenMap) -> None:
        def found(peers: Peers | None) -> None:
            threat = self.page.threat and replace(self.page.threat, peers=peers)
            self._show(chosen, ThreatPage(threat, "", finished=True))

        def searching(left: tuple[str, int]) -> None:
            self._show(chosen, replace(self.page, status=_search_in_words(*left)))

        if chosen is self._chosen and not self.page.finished:
            failed = partial(self._show, chosen)
            self._is_counted = True
            self._background.fill_index(Job(_peers, (WORKSPACE, chosen), found, failed, searching))

    def _show(self, chosen: ChosenMap, page: ThreatPage | Exception) -> None:
        if chosen is self._chosen:
            if isinstance(page, Exception):
                page = replace(self.page, status=str(page), finished=True)
            self.page = page
            self.changed()


def _search_in_words(unit: str, left: int) -> str:
    """The game's files are read first, and then the peers are rolled, some dozens at a time."""
    if not left:
        return "Rolling its peers…"
    return f"{'Rolling' if unit == 'maps' else 'Finding'} its peers: {to_go(unit, left)}…"


def threat_page(workspace: Workspace, chosen: ChosenMap) -> ThreatPage:
    """In the worker: all but the peers. It reports the page each time that it grows."""
    from levdes.engine.maps.tally import Stats, tally
    from levdes.service.threat import threat_in_stages

    roller, place = chosen.open(workspace)
    stats, until = Stats(chosen.name, chosen.place), time.process_time() + _CPU_SECONDS
    while stats.rolls < _MOST_ROLLS and (not stats.rolls or time.process_time() < until):
        stats.add(tally(roller, chosen.name, Seed(1 + stats.rolls), place, _BATCH))
    page = ThreatPage(status="Every roll of this map fails.")
    for threat in threat_in_stages(roller, stats, Seed(1), True) if stats.built else ():
        progress(page := ThreatPage(threat, "Finding its peers…" if roller.game.dat else ""))
    return replace(page, finished=not (page.threat and roller.game.dat))


def _peers(
    workspace: Workspace, chosen: ChosenMap, runner: "Runner", on_progress: "Progress"
) -> Peers | None:
    from levdes.service.threat import find_peers

    roller, place = chosen.open(workspace)
    return find_peers(roller, chosen.name, place, runner, on_progress)
