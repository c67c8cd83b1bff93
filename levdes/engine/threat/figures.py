"""All that the threat panel and `stats` say of one map. It is light to import."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.threat_tally import Distribution, ThreatTally

Tier = Literal["ordinary", "9", "8", "beyond"]
TIERS: tuple[Tier, ...] = ("ordinary", "9", "8", "beyond")
Measure = Literal["xp", "loot", "good_loot"]


class Peer(NamedTuple):
    name: str
    file: str
    line: int
    xp: float
    loot: float
    good_loot: float

    def figure(self, measure: Measure) -> float:
        return {"xp": self.xp, "loot": self.loot, "good_loot": self.good_loot}[measure]


@dataclass(frozen=True)
class Peers:
    title: str
    """Such as `minivaults of D:4`."""
    maps: Sequence[Peer]
    count: int
    """How many there are, which is more than `maps` if those are a sample."""

    def share_below(self, measure: Measure, value: float) -> float:
        return sum(peer.figure(measure) < value for peer in self.maps) / max(len(self.maps), 1)

    def percentile(self, measure: Measure, share: float) -> float:
        figures = sorted(peer.figure(measure) for peer in self.maps) or [0.0]
        return figures[min(int(share * len(figures)), len(figures) - 1)]

    def nearest(self, measure: Measure, value: float) -> list[Peer]:
        return sorted(self.maps, key=lambda peer: (abs(peer.figure(measure) - value), peer.name))


class Worst(NamedTuple):
    monster: Drawn
    rate: float
    """The share of rolls that have it."""
    seed: str


class AtPlace(NamedTuple):
    place: str
    rolls: int
    xp: Distribution
    crowd: Distribution
    loot: Distribution
    tier: Tier | None
    """Of the worst monster that the map names itself."""


@dataclass(frozen=True)
class Threat:
    place: str
    tally: ThreatTally
    lacking: str
    """Why XP is not known, if it is not."""
    tiers: dict[Drawn, Tier | None]
    worst: Worst | None = None
    places: Sequence[AtPlace] = ()
    peers: Peers | None = None

    @property
    def xp(self) -> Distribution | None:
        return None if self.lacking or not self.tally.rolls else Distribution.of(self.tally.xp)

    @property
    def left_out(self) -> list[str]:
        """What is in the rolls but not in their XP."""
        unfixed = [drawn.label for drawn in self.tally.drawn if drawn.xp is None]
        return [] if self.lacking else sorted({*unfixed, *self.tally.unknown})

    @property
    def own_figures(self) -> dict[Measure, float]:
        """Those that can be set beside its peers'."""
        xp: dict[Measure, float] = {"xp": self.xp.mean} if self.xp else {}
        good = self.tally.good_pieces / max(self.tally.rolls, 1)
        return xp | {"loot": Distribution.of(self.tally.pieces).mean, "good_loot": good}

    @property
    def nearest_peers(self) -> list[Peer]:
        """By XP, or by loot for a map that has none."""
        measure: Measure = "xp" if self.own_figures.get("xp") else "loot"
        return self.peers.nearest(measure, self.own_figures[measure]) if self.peers else []
