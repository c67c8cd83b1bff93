"""The threat panel's figures, made in a worker of their own and shown as they come."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from levdes.core.dice import Seed
from levdes.engine.threat.figures import Threat
from levdes.preview.request import ChosenMap
from levdes.process.latest import Dispatch, Job, LatestJobRunner, politely
from levdes.process.worker import progress
from levdes.service.workspace import WORKSPACE, Workspace

_BATCH, _MOST_ROLLS = 20, 500
_CPU_SECONDS = 0.7


@dataclass(frozen=True)
class ThreatPage:
    threat: Threat | None = None
    status: str = "Counting…"
    finished: bool = False


class ThreatWatcher:
    """The work goes on when the panel is closed, so the peers are ready the next time."""

    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._runner: LatestJobRunner | None = None
        self._chosen: ChosenMap | None = None
        self._outdated = False
        self.page = ThreatPage()
        self.changed: Callable[[], None] = lambda: None

    @property
    def busy(self) -> bool:
        return self._chosen is not None and not self.page.finished

    def begin(self, chosen: ChosenMap) -> None:
        def deliver(page: ThreatPage | Exception) -> None:
            if chosen is self._chosen:
                if isinstance(page, Exception):
                    page = replace(self.page, status=str(page), finished=True)
                self.page = page
                self.changed()

        def answer(page: ThreatPage | Exception) -> None:
            self._dispatch(deliver, page)

        if chosen != self._chosen or self._outdated:
            self._chosen, self.page, self._outdated = chosen, ThreatPage(), False
            self._runner = self._runner or LatestJobRunner(stays=False)
            self._runner.submit(
                Job(politely, (threat_page, WORKSPACE, chosen), answer, answer, answer)
            )

    def forget(self) -> None:
        """The next `begin` counts again, even for the same map."""
        self._outdated = True

    def close(self) -> None:
        if self._runner:
            self._runner.close()


def _search_in_words(unit: str, done: int, total: int) -> str:
    """The game's files are read first, and then the peers are rolled, some dozens at a time."""
    if unit == "maps":
        return f"Rolling its peers: {done} of {total}…"
    return f"Finding its peers: {done} of {total} {unit}…" if done < total else "Rolling its peers…"


def threat_page(workspace: Workspace, chosen: ChosenMap) -> ThreatPage:
    """In the worker. It reports the page each time that it grows."""
    from levdes.engine.maps.tally import Stats, tally
    from levdes.service.threat import threat_in_stages

    def searching(unit: str, done: int, total: int) -> None:
        progress(replace(page, status=_search_in_words(unit, done, total)))

    roller, place = chosen.open(workspace)
    stats, until = Stats(chosen.name, chosen.place), time.process_time() + _CPU_SECONDS
    while stats.rolls < _MOST_ROLLS and (not stats.rolls or time.process_time() < until):
        stats.add(tally(roller, chosen.name, Seed(1 + stats.rolls), place, _BATCH))
    page = ThreatPage(status="Every roll of this map fails.")
    for threat in threat_in_stages(roller, stats, Seed(1), True, searching) if stats.built else ():
        page = ThreatPage(
            threat, "" if threat.peers or not roller.game.dat else "Finding its peers…"
        )
        progress(page)
    return replace(page, finished=True)
