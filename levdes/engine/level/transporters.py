"""Turning the markers that name a transporter or its landing into the features."""

from levdes.core.bitboard import Cell
from levdes.engine.state.level import BOARD, Level, Veto


def make_transporters(level: Level) -> None:
    def veto(message: str, cell: Cell) -> Veto:
        return Veto(message, "transporter", BOARD.bit(cell))

    sources = _named(level, "_transporter_name")
    landings: dict[str, Cell] = {}
    for cell, name in _named(level, "_transporter_dest_name"):
        if landings.setdefault(name, cell) != cell:
            raise veto(f"the transporter destination '{name}' is in more than one place", cell)
    for cell, name in sources:
        if name not in landings:
            raise veto(f"the transporter '{name}' has no destination", cell)
        level.add_transporter(cell, landings[name])
    if unused := sorted(landings.keys() - {name for _, name in sources}):
        raise veto(f"no transporter leads to the destination '{unused[0]}'", landings[unused[0]])


def _named(level: Level, key: str) -> list[tuple[Cell, str]]:
    """The markers with this property that have not been made into features yet."""
    done = level.transporters if key == "_transporter_name" else level.transporters.values()
    markers = ((cell, m) for cell, all in level.markers.items() if cell not in done for m in all)
    return [(cell, str(m.properties[key])) for cell, m in markers if m.properties.get(key)]
