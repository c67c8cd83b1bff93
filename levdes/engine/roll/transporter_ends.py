"""The features that the builder makes of a roll's transporter markers, once it is placed."""

from levdes.core.bitboard import Cell
from levdes.engine.roll.result import Roll

_FEATURES = {"_transporter_dest_name": "transporter_landing", "_transporter_name": "transporter"}
"""By a marker's property. On one cell, the later wins."""


def transporter_ends(roll: Roll) -> dict[Cell, str]:
    return {
        (marker.x, marker.y): feature
        for key, feature in _FEATURES.items()
        for marker in roll.markers
        if marker.properties.get(key)
    }
