"""What became of the tries at levels for which a map was picked."""

from dataclasses import dataclass, field, replace

from levdes.engine.game.model.places import Place


@dataclass(frozen=True, slots=True)
class Loss:
    """The tries that lost the map for one reason, and the first of them."""

    kind: str
    reason: str
    example: str
    seed: int
    place: Place
    tries: int = 1


@dataclass(slots=True)
class Fates:
    tries: int = 0
    kept: int = 0
    accepted: int = 0
    """The tries that no veto ended, with or without the map."""
    losses: dict[str, Loss] = field(default_factory=dict)
    """By reason."""
    places: set[Place] = field(default_factory=set)
    approximate: set[str] = field(default_factory=set)

    def add(self, other: "Fates") -> None:
        self.tries += other.tries
        self.kept += other.kept
        self.accepted += other.accepted
        self.places |= other.places
        self.approximate |= other.approximate
        for loss in other.losses.values():
            self.lose(loss)

    def lose(self, loss: Loss) -> None:
        if known := self.losses.get(loss.reason):
            first = min(known, loss, key=lambda each: each.seed)
            loss = replace(first, tries=known.tries + loss.tries)
        self.losses[loss.reason] = loss

    @property
    def commonest_first(self) -> list[Loss]:
        return sorted(self.losses.values(), key=lambda loss: (-loss.tries, loss.seed))
