"""Notes what a piece of work looks up outside its own map, so that its result can be kept.

Whatever reads another map, or a file's whole text, must note a topic first, and must do so also
when it has the answer from an earlier call. `engine/dependencies/inputs.py` answers the topics.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, wraps
from typing import TypeVar, TypeVarTuple

R = TypeVar("R")
Ts = TypeVarTuple("Ts")

Topic = tuple[str, ...]
"""A kind and its arguments, such as `("tag", "layout")`."""

_recordings: list[set[Topic]] = []


def note(*topic: str) -> None:
    if _recordings:
        _recordings[-1].add(topic)


@contextmanager
def recording() -> Iterator[set[Topic]]:
    """The topics that are noted meanwhile. An outer recording does not get them."""
    _recordings.append(set())
    try:
        yield _recordings[-1]
    finally:
        _recordings.pop()


def memoised(maxsize: int) -> Callable[[Callable[[*Ts], R]], Callable[[*Ts], R]]:
    """As `lru_cache`, but each call notes the topics that the first one did."""

    def decorate(function: Callable[[*Ts], R]) -> Callable[[*Ts], R]:
        @lru_cache(maxsize)
        def first(*arguments: *Ts) -> tuple[R, set[Topic]]:
            with recording() as topics:
                return function(*arguments), topics

        @wraps(function)
        def each(*arguments: *Ts) -> R:
            result, topics = first(*arguments)
            if _recordings:
                _recordings[-1] |= topics
            return result

        return each

    return decorate
