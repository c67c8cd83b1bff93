"""The one source of chance. It can record its choices, and replay them with some forced."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, MutableSequence, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import gcd
from random import Random
from typing import Any, Literal, TypeVar

from levdes.core.bitboard import Cell
from levdes.core.errors import InputError

T = TypeVar("T")

ChoiceKind = Literal[
    "subst",
    "nsubst",
    "shuffle",
    "subvault",
    "lua",
    "feature",
    "monster",
    "item",
    "game",
    "player",
    "other",
]

_SEED = re.compile(r"(\d{1,19})(?::(\d{1,9}=\d{1,12}(?:,\d{1,9}=\d{1,12})*))?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Seed:
    """A number, and forced choices: `7:3=1,9=0` makes choice 3 take option 1, and so on."""

    number: int
    forced: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "Seed":
        match = _SEED.fullmatch(text.strip())
        if not match:
            raise InputError(f"'{text}' is not a seed: give a number, or a seed that check printed")
        pairs = (pair.split("=") for pair in match[2].split(",")) if match[2] else ()
        return cls(int(match[1]), {int(index): int(option) for index, option in pairs})

    def __str__(self) -> str:
        if not self.forced:
            return str(self.number)
        forced = ",".join(f"{index}={option}" for index, option in sorted(self.forced.items()))
        return f"{self.number}:{forced}"

    def plus(self, steps: int) -> "Seed":
        """A later seed of a series. Forced choices belong to the first roll alone."""
        return Seed(self.number + steps) if steps else self


@dataclass(slots=True)
class Choice:
    """One decision among `size` options."""

    index: int
    kind: ChoiceKind
    map: str
    line: int
    attempt: int
    """Which try at passing validation made it, from 0."""
    size: int
    weights: Sequence[int] | None
    """None where all options are equally likely."""
    options: Sequence[Any] | None
    """What the options stand for: glyphs, cells, names. None for plain numbers."""
    cell: Cell | None
    """The one cell that this decides, if there is one."""
    taken: int

    def odds(self, option: int) -> float:
        return self.weights[option] / sum(self.weights) if self.weights else 1 / self.size


Steer = Callable[[Choice], int | None]
"""Sees a choice with what the dice drew, and may name another option."""


@lru_cache(maxsize=4096)
def _byte_tables(weights: tuple[int, ...], faces: bytes) -> tuple[bytes, bytes] | None:
    """Tables that turn random bytes into faces and drop those that would skew the odds."""
    unit = gcd(*weights)
    if sum(weights) // unit > 256:
        return None
    once = b"".join(bytes([face]) * (w // unit) for face, w in zip(faces, weights, strict=True))
    fair = once * (256 // len(once))
    return fair.ljust(256, b"\0"), bytes(range(len(fair), 256))


class Dice:
    """A stream of numbered choices. Forcing one never changes what the others draw."""

    def __init__(
        self, seed: Seed | int, *, record: bool = False, steer: Steer | None = None
    ) -> None:
        forced = {} if isinstance(seed, int) else dict(seed.forced)
        self.number, self._forced = seed if isinstance(seed, int) else seed.number, forced
        self._steer = steer
        self.watched = record or steer is not None or bool(forced)
        """False lets a caller skip describing its choices."""
        self._stream: Random | None = None
        self.choices: list[Choice] = []
        self.drawn = False
        """Whether any choice was made. If not, every seed gives this result."""
        self.map, self.line, self.attempt = "", 0, 0

    @property
    def seed(self) -> Seed:
        """The seed that replays all that has been drawn and steered so far."""
        return Seed(self.number, dict(self._forced))

    def _started(self) -> Random:
        """Seeding takes as long as a hundred draws, and many dice are never thrown."""
        self._stream, self.drawn = Random(self.number), True
        return self._stream

    def below(
        self,
        size: int,
        kind: ChoiceKind = "other",
        options: Sequence[Any] | None = None,
        cell: Cell | None = None,
    ) -> int:
        """A number from 0 up to, but not including, `size`; 0 if there is no choice."""
        if size <= 1:
            return 0
        taken = int((self._stream or self._started()).random() * size)
        return self._settle(kind, size, None, options, cell, taken) if self.watched else taken

    def weighted(
        self,
        weights: Sequence[int],
        kind: ChoiceKind = "other",
        options: Sequence[Any] | None = None,
        cell: Cell | None = None,
    ) -> int:
        """An index, by weight. The weights must not all be 0."""
        if len(weights) == 1:
            return 0
        bounds = list(accumulate(weights))
        taken = bisect_right(bounds, (self._stream or self._started()).random() * bounds[-1])
        if self.watched:
            return self._settle(kind, len(weights), weights, options, cell, taken)
        return taken

    def weighted_many(self, weights: Sequence[int], count: int) -> list[int]:
        """As `weighted` so many times over, for dice that are not watched."""
        bounds, random = list(accumulate(weights)), (self._stream or self._started()).random
        total = bounds[-1]
        return [bisect_right(bounds, random() * total) for _ in range(count)]

    def chance(self, times: int, out_of: int, kind: ChoiceKind = "other") -> bool:
        if times <= 0 or times >= out_of:
            return times > 0
        return self.weighted((out_of - times, times), kind) == 1

    def between(self, low: int, high: int, kind: ChoiceKind = "other") -> int:
        """A number from `low` to `high`, both included."""
        return low + self.below(high - low + 1, kind)

    def pick(self, options: Sequence[T], kind: ChoiceKind = "other") -> T:
        return options[self.below(len(options), kind, options)]

    def assume(self, answers: Sequence[str], usual: int, kind: ChoiceKind) -> int:
        """What an earlier part of the game decided: the usual answer, unless another is forced."""
        return self._settle(kind, len(answers), None, answers, None, usual)

    def shuffle(self, items: MutableSequence[T], kind: ChoiceKind = "other") -> None:
        for first in range(len(items) - 1):
            left = list(items[first:]) if self.watched else None
            other = first + self.below(len(items) - first, kind, left)
            items[first], items[other] = items[other], items[first]

    def glyphs(
        self, faces: bytes, weights: tuple[int, ...], count: int, cells: Sequence[Cell] = ()
    ) -> bytes:
        """One weighted choice among distinct glyphs for each of `count` cells, drawn in bulk."""
        if len(faces) == 1 or not count:
            return faces * count
        stream = self._stream or self._started()
        if tables := _byte_tables(weights, faces):
            drawn = b""
            while len(drawn) < count:
                drawn += stream.randbytes(count + count // 4 + 2).translate(*tables)
            drawn = drawn[:count]
        else:
            drawn = bytes(stream.choices(faces, weights, k=count))
        if not self.watched:
            return drawn
        options, size = faces.decode("latin-1"), len(faces)
        settle, taken = self._settle, zip(cells, map(faces.index, drawn), strict=True)
        return bytes([faces[settle("subst", size, weights, options, *each)] for each in taken])

    def _settle(
        self,
        kind: ChoiceKind,
        size: int,
        weights: Sequence[int] | None,
        options: Sequence[Any] | None,
        cell: Cell | None,
        taken: int,
    ) -> int:
        index = len(self.choices)
        choice = Choice(
            index, kind, self.map, self.line, self.attempt, size, weights, options, cell, taken
        )
        wanted = self._forced.get(index)
        if wanted is None and self._steer:
            wanted = self._steer(choice)
        self.choices.append(choice)
        if wanted is None or wanted == taken:
            return taken
        # A stale seed must never make a roll that the game could not.
        if 0 <= wanted < size and (not weights or weights[wanted]):
            choice.taken = self._forced[index] = wanted
        return choice.taken
