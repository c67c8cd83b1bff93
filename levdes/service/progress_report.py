"""How a long use case tells its front end how far it is."""

from collections.abc import Callable

OnProgress = Callable[[int, int], None]
"""Takes how much is done, and how much there is in all."""


def unwatched(done: int, total: int) -> None:
    pass
