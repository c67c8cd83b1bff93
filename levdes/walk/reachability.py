"""What can be reached from where the @ stands, and what the rest would take."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from levdes.core.bitboard import Cell
from levdes.engine.state.level import BOARD, INSIDE, holds
from levdes.engine.state.terrain_sets import cells_where, flyable, of_kind
from levdes.walk.moves import landing_cells
from levdes.walk.state import Walk

REACHED, SEALED = "reached", "unreachable"
NEEDS = (REACHED, "flight", "digging", "teleport", SEALED)
"""From the least to the most. A cell has the first that gets there."""

_GOALS = {
    "stairs up": ("stair_up", "hatch_up"),
    "stairs down": ("stair_down", "hatch_down"),
    "branches": ("branch_entry",),
    "portals": ("portal_entry",),
    "exits": ("branch_exit", "portal_exit"),
    "transporters": ("transporter",),
    "altars": ("altar",),
    "shops": ("shop",),
}


@dataclass(frozen=True, slots=True)
class Verdict:
    needs: Mapping[str, int]
    """The open cells, as a bitboard for each of `NEEDS`."""
    goals: Mapping[str, int]
    """The cells of each kind of goal that the level has."""

    def need_at(self, cell: Cell) -> str | None:
        return next((need for need, cells in self.needs.items() if holds(cells, cell)), None)

    def tally(self, cells: int) -> Counter[str]:
        """How many of some cells have each need. What lies in a wall is unreachable."""
        counts = Counter({need: (part & cells).bit_count() for need, part in self.needs.items()})
        counts[SEALED] += cells.bit_count() - counts.total()
        return +counts


def judge(walk: Walk) -> Verdict:
    """Doors count as open, secret ones too, and transporters are followed."""
    level, game = walk.level, walk.game
    here = BOARD.bit(walk.position)
    open_ground = flyable(level, game) & INSIDE
    diggable = level.where(walk.rules.diggable.__contains__) & INSIDE
    reached = _flood(walk, here, _crossable(walk) | here)
    flown = _flood(walk, reached, open_ground | here)
    dug = _flood(walk, flown, open_ground | diggable | here)
    landed = _flood(walk, landing_cells(walk), open_ground)
    needs, left = {}, open_ground | here
    for need, cells in zip(NEEDS, (reached, flown, dug, landed, left), strict=True):
        needs[need], left = cells & left, left & ~cells
    goals = {title: of_kind(level, game, *kinds) for title, kinds in _GOALS.items()}
    focus = level.vault(level.focus)
    goals["map's exits"] = BOARD.bits(focus.exits if focus else ())
    goals["loot"] = BOARD.bits(level.items)
    return Verdict(needs, {title: cells for title, cells in goals.items() if cells})


def zones(walk: Walk) -> list[int]:
    """The parts of the level that the gait does not join, the largest first."""
    return sorted(BOARD.zones(_crossable(walk)), key=int.bit_count, reverse=True)


def _crossable(walk: Walk) -> int:
    return cells_where(walk.level, walk.game, walk.can_cross) & INSIDE


def _flood(walk: Walk, start: int, passable: int) -> int:
    reached = BOARD.flood(start, passable)
    while True:
        pads = walk.level.transporters.items()
        landings = BOARD.bits(to for at, to in pads if holds(reached, at)) & passable & ~reached
        if not landings:
            return reached
        reached |= BOARD.flood(landings, passable)
