"""A transporter has no destination, or a destination is unused or doubled.

The game vetoes the level unless each name in `transp_loc` has exactly one `transp_dest_loc`, and
the other way about. Several transporters may share a destination, but a destination cannot share
a cell with a transporter.

    MARKER: P = lua:transp_loc("in")
    MARKER: Q = lua:transp_dest_loc("inn")

Make the names agree, and see that each glyph is on the map when its MARKER line runs.
"""

from collections.abc import Iterator

from levdes.core.errors import did_you_mean
from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if not geometry.roll.markers or geometry.checked.is_piece:
        return
    starts = geometry.named_cells("_transporter_name")
    ends = geometry.named_cells("_transporter_dest_name")
    for name, markers in (starts | ends).items():
        if name not in ends:
            fault = (
                f"transporter '{name}' has no destination{did_you_mean(name, ends.keys() - starts)}"
            )
        elif name not in starts:
            fault = f"no transporter leads to '{name}'"
        elif len(markers) > 1:
            fault = f"transporter '{name}' has more than one destination"
        else:
            continue
        cells = geometry.board.bits((marker.x, marker.y) for marker in markers)
        fix = "Give each transp_loc name exactly one cell with that transp_dest_loc."
        yield Fault(f"the game will veto the level: {fault}", fix, cells)
    landings = geometry.board.bits(
        (marker.x, marker.y) for each in ends.values() for marker in each
    )
    for start, _ in geometry.transporters:
        if start & landings:
            message = "a transporter shares its cell with a destination, which can replace it"
            yield Fault(message, "Give the destination a cell of its own.", start)


RULE = Rule("lone-transporter", "disconnected", "warning", __doc__, in_roll=find)
