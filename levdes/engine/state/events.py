"""The events of play that a marker can listen for, numbered as the game numbers them."""

from dataclasses import dataclass

from levdes.core.bitboard import Cell
from levdes.engine.roll.result import Item, Monster

TICKS_PER_TURN = 10

_NAMES = (
    "turn mons_move player_move leave_level entering_level entered_level player_los player_climb"
    " monster_dies item_pickup item_moved feat_change wall_hit door_opened door_closed hp_warning"
    " pressure_plate"
)
BITS = {name: 1 << index for index, name in enumerate(_NAMES.split())}

_GLOBAL = "turn leave_level entering_level entered_level monster_dies hp_warning"
GLOBAL = sum(BITS[name] for name in _GLOBAL.split())
"""Events that are heard all over the level. The rest are heard only on the cell they happen on."""
POSITIONAL = sum(BITS.values()) - GLOBAL - BITS["player_climb"]


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    cell: Cell = (0, 0)
    ticks: int = TICKS_PER_TURN
    subject: Item | Monster | None = None

    @property
    def bit(self) -> int:
        return BITS[self.kind]


def names_of(mask: int) -> list[str]:
    return [name for name, bit in BITS.items() if mask & bit]
