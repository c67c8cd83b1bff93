"""The character that a map's Lua sees through `you.*`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Player:
    race: str = "Human"
    job: str = "Fighter"
    level: int = 1
    god: str = "No God"
