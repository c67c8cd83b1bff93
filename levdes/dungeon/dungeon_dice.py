"""Chance. Each dungeon has dice of its own, so that editing one does not reshuffle the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from levdes.core.errors import InputError
from levdes.dungeon.model import SpecialLevel

_SEED = re.compile(r"[0-9]{1,20}(:[0-9]{1,3}(\.[0-9]{1,3})+)*")


class DungeonDice:
    def __init__(self, stream: str, forced: Sequence[int] = ()) -> None:
        self._random = Random(stream)
        self._forced = list(reversed(forced))

    def below(self, count: int) -> int:
        if count == 1:
            return 0
        return self._forced.pop() % count if self._forced else self._random.randrange(count)

    def chance(self, percent: int) -> bool:
        if percent in (0, 100):
            return percent == 100
        return self._forced.pop() == 0 if self._forced else self._random.randrange(100) < percent

    def pick_depth(self, level: SpecialLevel, count: int) -> int:
        return self.below(count)


class FirstChoice(DungeonDice):
    """For questions whose answer does not depend on luck."""

    def __init__(self) -> None:
        pass

    def below(self, count: int) -> int:
        return 0

    def chance(self, percent: int) -> bool:
        return percent > 0


@dataclass(frozen=True, slots=True)
class DungeonSeed:
    """A number, then for a rare game the first choices of some dungeons: `1:0.3.0` forces 3, 0
    in dungeon 0."""

    number: int
    forced: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def parse(cls, text: str) -> "DungeonSeed":
        if not _SEED.fullmatch(text):
            raise InputError(f"'{text}' is not a seed: give a number, or the seed of a finding")
        number, *forced = text.split(":")
        return cls(int(number), tuple(tuple(map(int, each.split("."))) for each in forced))

    def __str__(self) -> str:
        return ":".join([str(self.number), *(".".join(map(str, each)) for each in self.forced)])

    def plus(self, steps: int) -> "DungeonSeed":
        return DungeonSeed(self.number + steps) if steps else self

    def dice(self, dungeon_number: int, dungeon_name: str) -> DungeonDice:
        forced = next((each[1:] for each in self.forced if each[0] == dungeon_number), ())
        return DungeonDice(f"{self.number} {dungeon_name!a}", forced)
