"""Numbers and lists, as messages and pictures put them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

_MOST_LISTED = 4


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def spans(numbers: Iterable[int]) -> str:
    """Such as '2-4, 7'."""
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    ends = [[number for _, number in run] for _, run in runs]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in ends)


def listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def percentage(share: float) -> str:
    """Never rounded to 0% or 100%, which would be a promise."""
    if share in (0, 1) or 0.1 <= share < 0.995:
        return f"{share:.0%}"
    if share >= 0.995:
        return ">99%"
    return f"{share * 100:.2g}%" if share >= 1e-5 else "<0.001%"
