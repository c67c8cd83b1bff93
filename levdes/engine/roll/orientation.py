"""How a vault is mirrored and turned on its way into a level."""

from dataclasses import dataclass

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice

LONGEST_TURNABLE = 70

_BOTH = (False, True)
_COMPASS = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
}


@dataclass(frozen=True, slots=True)
class Orientation:
    """The mirrors act first, then the quarter turn. Sizes are those of the map as written."""

    left_right: bool = False
    top_bottom: bool = False
    turn: int = 0
    """1 for clockwise, -1 for anticlockwise."""

    def size(self, width: int, height: int) -> tuple[int, int]:
        return (height, width) if self.turn else (width, height)

    def apply(self, cell: Cell, width: int, height: int) -> Cell:
        x = width - 1 - cell[0] if self.left_right else cell[0]
        y = height - 1 - cell[1] if self.top_bottom else cell[1]
        if self.turn:
            return (height - 1 - y, x) if self.turn > 0 else (y, width - 1 - x)
        return x, y

    def undo(self, cell: Cell, width: int, height: int) -> Cell:
        x, y = cell
        if self.turn:
            x, y = (y, height - 1 - x) if self.turn > 0 else (width - 1 - y, x)
        return (width - 1 - x if self.left_right else x, height - 1 - y if self.top_bottom else y)

    def rows(self, grid: bytes, width: int) -> list[bytes]:
        """The rows of a flat grid, once it is mirrored and turned."""
        if not grid:
            return []
        rows = [grid[start : start + width] for start in range(0, len(grid), width)]
        if self.left_right:
            rows = [row[::-1] for row in rows]
        if self.top_bottom:
            rows.reverse()
        if not self.turn:
            return rows
        flat = b"".join(rows)
        columns = [flat[x::width] for x in range(width)]
        return [column[::-1] for column in columns] if self.turn > 0 else columns[::-1]

    def then(self, other: "Orientation") -> "Orientation":
        """The one orientation that does what this and then the other do."""
        probes = [(0, 0), (1, 0)]
        moved = [other.apply(self.apply(cell, 3, 3), 3, 3) for cell in probes]
        every = (Orientation(a, b, turn) for a in _BOTH for b in _BOTH for turn in (0, 1))
        return next(each for each in every if [each.apply(c, 3, 3) for c in probes] == moved)

    def side(self, orient: str) -> Cell | None:
        """Where an edge or corner ORIENT ends up, as a step from the centre of the level."""
        if orient not in _COMPASS:
            return None
        dx, dy = _COMPASS[orient]
        x, y = self.apply((dx + 1, dy + 1), 3, 3)
        return x - 1, y - 1

    def __str__(self) -> str:
        changes = [
            "mirrored left to right" * self.left_right,
            "mirrored top to bottom" * self.top_bottom,
            {0: "", 1: "turned clockwise", -1: "turned anticlockwise"}[self.turn],
        ]
        return ", ".join(filter(None, changes)) or "as written"


def roll_orientation(tags: frozenset[str], width: int, height: int, dice: Dice) -> Orientation:
    """Three even chances, each of which a tag can forbid."""
    left_right = dice.chance(1, 2) and "no_hmirror" not in tags
    top_bottom = dice.chance(1, 2) and "no_vmirror" not in tags
    turn = dice.pick((0, 0, 1, -1))
    if "no_rotate" in tags or max(width, height) > LONGEST_TURNABLE:
        turn = 0
    return Orientation(left_right, top_bottom, turn)
