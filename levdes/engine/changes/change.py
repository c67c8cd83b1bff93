"""One difference between two versions of a map: plain data that can cross to another process."""

from dataclasses import dataclass
from typing import Literal, get_args

from levdes.core.bitboard import Cell
from levdes.core.dice import Seed

Aspect = Literal["placement", "terrain", "monsters", "xp", "loot", "markers", "looks"]
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
Figure = float | str | None


@dataclass(frozen=True, slots=True)
class MapChange:
    what: Aspect
    message: str
    before: Figure = None
    """A mean for each roll, or what a header said."""
    after: Figure = None
    where: str = ""
    """The places, or the player, for which it holds. Empty if it holds for all."""


@dataclass(frozen=True, slots=True)
class Example:
    """A roll that shows the changes."""

    place: str
    seed: Seed
    cells: frozenset[Cell] = frozenset()
    """Those that changed, in this version's own coordinates."""


@dataclass(frozen=True, slots=True)
class Comparison:
    changes: tuple[MapChange, ...] = ()
    rolls: int = 0
    """Of each version."""
    exact: bool = True
    """Whether every variant was rolled, so that nothing rests on a sample."""
    notes: tuple[str, ...] = ()
    approximate: tuple[str, ...] = ()
    old_example: Example | None = None
    new_example: Example | None = None
    shift: Cell = (0, 0)
    """Added to a cell of the old map, it gives the same cell of the new."""
