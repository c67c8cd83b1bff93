"""What the game knows of a map from loading it, before any roll."""

from dataclasses import dataclass

from levdes.core.findings import Finding
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.specs.base import DEFAULT_WEIGHT
from levdes.engine.specs.depths import Depths, Odds, odds_at


@dataclass(frozen=True, slots=True)
class SubvaultMask:
    """The cells that a parent offers a subvault: `.` for those it may fill, else a blank."""

    width: int
    height: int
    cells: bytes


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Summary:
    name: str
    file: str
    line: int
    tags: frozenset[str] = frozenset()
    depths: Depths = Depths()  # noqa: RUF009
    """Its DEPTH, else the file's default-depth."""
    place: Depths = Depths()  # noqa: RUF009
    weights: tuple[Odds, ...] = ()
    chances: tuple[Odds, ...] = ()
    orient: str = ""
    """Empty for a minivault."""
    width: int = 0
    height: int = 0
    subvault_tags: tuple[str, ...] = ()
    boxes: tuple[SubvaultMask | None, ...] = ()
    """For each of `subvault_tags`, the room it had at load time, if its key was on the map."""
    needs_box: bool = False
    """It has no rows of its own, and draws itself to fit its parent."""
    setup: str = ""
    """Lua that stands in for an earlier part of the game, where the map fails without it."""
    problems: tuple[Finding, ...] = ()
    approximate: tuple[str, ...] = ()

    @property
    def heaviest(self) -> int:
        """Its highest weight anywhere."""
        return max((odds.value for odds in self.weights), default=DEFAULT_WEIGHT)

    def weight(self, place: Place, game: Game) -> int:
        return odds_at(self.weights, place, game, DEFAULT_WEIGHT)
