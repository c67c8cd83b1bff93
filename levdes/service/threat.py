"""A map's XP, monsters and loot: at its place, at its other places, and beside its peers."""

from collections.abc import Iterator
from dataclasses import replace

from levdes.core.dice import Seed
from levdes.engine.contents.store import ContentsIndex, Progress
from levdes.engine.maps.roller import Roller
from levdes.engine.maps.tally import Stats
from levdes.engine.threat.assess import at_every_place, threat_of
from levdes.engine.threat.figures import Threat
from levdes.engine.threat.peers import peers_of
from levdes.service.batch_workers import BatchWorkers


def threat_in_stages(
    roller: Roller,
    stats: Stats,
    seed: Seed,
    every_place: bool,
    peers_progress: Progress | None = None,
    jobs: int = 1,
) -> Iterator[Threat]:
    """In a worker. Each result adds to the last. Peers are found only with `peers_progress`."""
    place = roller.game.place(stats.place)
    yield (threat := threat_of(roller, stats.name, place, stats.threat))
    if every_place:
        yield (threat := at_every_place(threat, roller, stats.name, seed))
    if peers_progress and roller.game.dat:
        with BatchWorkers(jobs) as workers:
            index = ContentsIndex(roller.game, (), workers.run, peers_progress)
            peers = peers_of(roller.summary(stats.name), place, roller.game, index)
        yield replace(threat, peers=peers)
