"""What outlasts one walk. Light to import: the app holds these between walks."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from levdes.core.bitboard import Cell
from levdes.engine.state.player import Player
from levdes.walk.keys import Keys

GAITS = {"walking": (), "swimming": ("deep_water",), "flying": ("deep_water", "lava")}
"""The kinds of terrain that each adds to where one can go."""
OVERLAYS = ("needs", "zones", "off")


@dataclass(slots=True)
class WalkOptions:
    gait: str = "walking"
    line_of_sight: bool = False
    overlay: str = OVERLAYS[0]
    drawn: bool = True
    """False shows random monsters as 0, 9 and 8."""
    bare: bool = False
    """Walk the map under test alone, with no level around it."""


@dataclass(frozen=True, slots=True)
class Stand:
    """How to take up a walk again after an edit."""

    options: WalkOptions = field(default_factory=WalkOptions)
    cells: Mapping[str, Cell] = field(default_factory=dict)
    """Where the @ stood, by the coordinates of each map as written. It may be outside them."""
    player: Player = field(default_factory=Player)
    keys: Keys = field(default_factory=Keys)
