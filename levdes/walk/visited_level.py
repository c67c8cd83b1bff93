"""A level that has been entered, with what the walker knows of it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from levdes.core.bitboard import Cell
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.roll.result import OUTSIDE
from levdes.engine.state.level import Level
from levdes.walk.routes import beside


class Conjured(NamedTuple):
    """What lies behind a portal that a wizard made."""

    place: Place
    map: str | None = None
    dst: str = ""


@dataclass(eq=False)
class VisitedLevel:
    level: Level
    title: str
    """The name of the place, for the status line."""
    tag: str | None = None
    """The `dst` of the old portal that led here."""
    bare: bool = False
    """It is one roll on its own, with no level around it."""
    excuse: str = ""
    """Why it is bare, if a whole level was asked for."""
    parent: str = ""
    """If it is a bare subvault, a map that may hold it."""
    memory: Level = field(init=False)
    """The level as it was last seen, and `unseen` elsewhere."""
    explored: set[Cell] = field(default_factory=set)
    """The cells that have been in view, which magic mapping does not add to."""
    hatches: dict[Cell, Cell] = field(default_factory=dict)
    """Where each hatch that has been taken comes out."""
    portals: dict[Cell, Conjured] = field(default_factory=dict)
    locked: set[Cell] = field(default_factory=set)
    """The doors that a marker has kept shut."""
    forced_mappable: bool = False
    left_on_turn: int | None = None

    def __post_init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.memory = Level(self.level.place, palette=[OUTSIDE])
        self.explored.clear()

    def see(self, cell: Cell, game: Game) -> None:
        self.reveal(cell, game)
        self.explored.add(cell)

    def reveal(self, cell: Cell, game: Game) -> None:
        self.map(cell, game)
        _mirror(self.level.monsters, self.memory.monsters, cell)
        _mirror(self.level.items, self.memory.items, cell)

    def map(self, cell: Cell, game: Game) -> None:
        """Learn a cell's terrain, as far as it shows."""
        self.memory.set_feature(cell, self._appearance(cell, game))
        _mirror(self.level.colours, self.memory.colours, cell)

    def _appearance(self, cell: Cell, game: Game) -> str:
        name = self.level.feature_at(*cell)
        if name == "secret_door":
            around = (self.level.feature_at(*other) for other in beside(cell))
            walls = (n for n in around if n.endswith("_wall") and game.feature(n).opaque)
            return next(walls, "rock_wall")
        return "floor" if name == "undiscovered_trap" else name


def _mirror(source: dict[Cell, Any], copy: dict[Cell, Any], cell: Cell) -> None:
    if cell in source:
        copy[cell] = source[cell]
    else:
        copy.pop(cell, None)
