"""Markers during play: what each listens for."""

from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from levdes.core.bitboard import Cell
from levdes.engine.roll.result import Item, Marker, Monster
from levdes.engine.state.events import BITS, GLOBAL, Event, names_of

_PLUMBING = BITS["player_climb"] | BITS["item_moved"]
"""Markers listen for these to keep house, and not to do anything that an author would test."""


@dataclass(eq=False)
class LiveMarker:
    marker: Marker
    active: bool = False
    level_wide: int = 0
    """The events that it hears wherever they happen."""
    on_cells: dict[Cell, int] = field(default_factory=dict)
    terrain: dict[Cell, str] = field(default_factory=dict)
    """What it last knew of the cells that it listens on, to tell when they change."""
    failure: str = ""
    """Why its Lua stopped. It then gets no more events."""

    @property
    def cell(self) -> Cell:
        return self.marker.x, self.marker.y

    @property
    def awaited(self) -> list[str]:
        return names_of(reduce(or_, self.on_cells.values(), self.level_wide) & ~_PLUMBING)

    @property
    def is_trigger(self) -> bool:
        return bool(self.failure or self.awaited)

    def hears(self, event: Event) -> bool:
        mask = self.level_wide if event.bit & GLOBAL else self.on_cells.get(event.cell, 0)
        return bool(mask & event.bit) and not self.failure


@dataclass(slots=True)
class LiveMarkers:
    by_id: dict[int, LiveMarker] = field(default_factory=dict)
    """By the `id` of the level's own marker."""
    subject: Item | Monster | None = None
    """What the event that is being handled is about."""
    events: dict[Event, Event] = field(default_factory=dict)
    countdowns: list[int] = field(default_factory=list)
