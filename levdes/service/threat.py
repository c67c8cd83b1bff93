"""A map's XP, monsters and loot: at its place, at its other places, and beside its peers."""

from collections.abc import Iterator

from levdes.core.dice import Seed
from levdes.engine.contents.store import ContentsIndex, Progress
from levdes.engine.dependencies.batches import Runner
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.engine.maps.tally import Stats
from levdes.engine.threat.assess import at_every_place, threat_of
from levdes.engine.threat.figures import Peers, Threat
from levdes.engine.threat.peers import peers_of


def threat_in_stages(
    roller: Roller, stats: Stats, seed: Seed, every_place: bool
) -> Iterator[Threat]:
    """In a worker. Each result adds to the last."""
    yield (threat := threat_of(roller, stats.name, roller.game.place(stats.place), stats.threat))
    if every_place:
        yield at_every_place(threat, roller, stats.name, seed)


def find_peers(
    roller: Roller, name: str, place: Place, runner: Runner, progress: Progress
) -> Peers | None:
    """In a worker. None without a game."""
    if not roller.game.dat:
        return None
    index = ContentsIndex(roller.game, runner, (), progress)
    return peers_of(roller.summary(name), place, roller.game, index)
