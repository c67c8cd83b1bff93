"""What `mapstat` found. The names of these fields are the keys of its JSON."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SeenMap:
    name: str
    file: str
    rate: float
    """The share of games that have it."""
    per_game: float
    where: str
    places: dict[str, int]


@dataclass(frozen=True, slots=True)
class UnseenMap:
    name: str
    file: str
    reason: str
    certain: bool
    """Whether no game can have it."""


@dataclass(frozen=True, slots=True)
class PickOdds:
    maps: dict[str, float]
    others: float
    """The odds of the game's other maps, summed up."""


@dataclass(frozen=True, slots=True)
class LevelPicks:
    place: str
    tables: dict[str, PickOdds]


@dataclass(frozen=True, slots=True)
class MapstatResult:
    game: str
    games: int
    seed: str
    maps: list[SeenMap]
    never: list[UnseenMap]
    levels: list[LevelPicks]
    errors: list[str]
