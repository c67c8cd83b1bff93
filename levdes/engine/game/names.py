"""Lists of names, each saying how far a miss in it can be trusted."""

from typing import Literal, NamedTuple

Coverage = Literal["full", "partial", "none"]


class NameList(NamedTuple):
    names: frozenset[str]  # in lower case
    coverage: Coverage  # "full" only if the game refuses whatever is not among them


NO_NAMES = NameList(frozenset(), "none")
