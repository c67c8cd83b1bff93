"""The character that a map's Lua sees through `you.*`, and what is assumed of their game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from levdes.core.errors import InputError
from levdes.engine.roll.questions import plain

_OTHER_NAMES = {"species": "race", "level": "xl", "job": "class", "branch": "br_exists"}


class Assumption(NamedTuple):
    """An answer to one of a map's questions, in the author's words."""

    name: str
    value: str
    for_veto: bool = False
    """Whether levdes chose it, because the map vetoes itself otherwise."""

    @classmethod
    def parse(cls, text: str) -> "Assumption":
        """`NAME=VALUE`. The name may keep its module, as in `you.race`. Raises InputError."""
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise InputError(f"'{text}' assumes nothing: write NAME=VALUE, such as race=Felid")
        head, dot, rest = re.sub(r"^(you|dgn|crawl|items)\.|\(\)$", "", name).partition(".")
        return cls(_OTHER_NAMES.get(head.lower(), head) + dot + rest, value)

    def __str__(self) -> str:
        return f"{self.name}={self.value}"


@dataclass(frozen=True, slots=True)
class Player:
    race: str = "Human"
    job: str = "Fighter"
    level: int = 1
    god: str = "No God"
    assumptions: tuple[Assumption, ...] = ()

    def assuming(self, added: Sequence[Assumption]) -> "Player":
        """A later assumption replaces an earlier one of the same name."""
        by_name = {plain(each.name): each for each in (*self.assumptions, *added)}
        player = replace(self, assumptions=tuple(by_name.values()))
        # The builder's picks and walk mode go by these two as well.
        for name, value, _ in added:
            if plain(name) == "race":
                player = replace(player, race=plain(value).title())
            elif plain(name) == "xl" and re.fullmatch("[0-9]{1,2}", value):
                player = replace(player, level=int(value))
        return player

    def without(self, name: str) -> "Player":
        kept = (each for each in self.assumptions if plain(each.name) != name)
        return replace(self, assumptions=tuple(kept))

    def assumption(self, name: str) -> Assumption | None:
        if not self.assumptions:
            return None
        return next((each for each in self.assumptions if plain(each.name) == plain(name)), None)
