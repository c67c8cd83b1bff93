"""What to call a cell of a roll."""

from collections.abc import Sequence

from levdes.core.bitboard import Cell
from levdes.engine.roll.result import OUTSIDE, Roll
from levdes.engine.roll.transporter_ends import transporter_ends


def terrain_label(name: str) -> str:
    return "outside the vault" if name == OUTSIDE else name.replace("_", " ")


def ground_label(roll: Roll, cell: Cell) -> str:
    if end := transporter_ends(roll).get(cell):
        return terrain_label(end)
    spec = roll.features.get(cell)
    return spec.label if spec and not spec.glyph else terrain_label(roll.feature_at(*cell))


def describe_cell(roll: Roll, cell: Cell, things: Sequence[str]) -> str:
    """Such as `orc, club on floor`."""
    ground = ground_label(roll, cell)
    return f"{', '.join(things)} on {ground}" if things else ground
