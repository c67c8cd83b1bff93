"""What every spec parser returns or raises. Offsets count from the start of the parsed text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

DEFAULT_WEIGHT = 10


class SpecError(Exception):
    """A value that the game refuses."""

    def __init__(self, message: str, offset: int = 0, rule: str = "bad-spec") -> None:
        super().__init__(message, offset, rule)
        self.message, self.offset, self.rule = message, offset, rule

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class UnknownName:
    """A name that is on none of the game's lists. Parsing goes on as if it were."""

    kind: str
    name: str
    offset: int
    certain: bool
    """Whether the game's full list is at hand, so that the game is sure to refuse it."""
    suggestion: str | None = None
    fault: str = ""
    """What is wrong, if it is not just the name."""
    dropped: bool = False
    """Whether the game leaves this alternative out and carries on, so that it is not `certain`."""

    @property
    def message(self) -> str:
        fault = self.fault or f"unknown {self.kind} '{self.name}'"
        outcome = ", so the game silently drops this choice" if self.dropped else ""
        advice = f"; did you mean '{self.suggestion}'?" if self.suggestion else ""
        return fault + outcome + advice


@dataclass(frozen=True, slots=True)
class Weighted(Generic[T]):
    """Alternatives. There is at least one, and every weight is above 0."""

    options: tuple[T, ...]
    weights: tuple[int, ...]
    fixed: bool = False
    """Whether one choice serves all cells."""

    @classmethod
    def of(cls, pairs: Iterable[tuple[T, int]], default: T, fixed: bool = False) -> "Weighted[T]":
        """The options that can be drawn, or `default` if there are none."""
        kept = [pair for pair in pairs if pair[1] > 0] or [(default, DEFAULT_WEIGHT)]
        return cls(tuple(pair[0] for pair in kept), tuple(pair[1] for pair in kept), fixed)


@dataclass(frozen=True, slots=True)
class Parsed(Generic[T]):
    value: T
    unknown: tuple[UnknownName, ...] = ()
