"""Natives for the types of event, the event objects, and listening for them."""

from typing import Any

from levdes.engine.bitboard import Cell
from levdes.engine.lua.binding import lua_class, native, whole
from levdes.engine.lua.events import BITS, GLOBAL, POSITIONAL, Event, names_of
from levdes.engine.lua.live import LiveMarker, markers_of
from levdes.engine.lua.play import Play
from levdes.engine.roll.result import Item, Monster

lua_class(Event, "event")

_SUBJECT = 1
"""The index that every event gives for its item or monster."""


@native("dgn.dgn_event_type")
def event_type(play: Play, *kinds: Any) -> tuple[int | str, ...]:
    """Turns names into numbers, and numbers into names. A map's wrapper puts the map first."""
    return tuple(
        BITS.get(kind, 0) if isinstance(kind, str) else [*names_of(whole(kind)), "none"][0]
        for kind in kinds
        if isinstance(kind, str | int | float)
    )


def _mask(kind: Any) -> int:
    return whole(kind) if isinstance(kind, int | float) else BITS.get(str(kind), 0)


@native("dgn.dgn_event_is_global")
def is_global(play: Play, kind: Any) -> bool:
    return bool(_mask(kind) & GLOBAL)


@native("dgn.dgn_event_is_position")
def is_positional(play: Play, kind: Any) -> bool:
    return bool(_mask(kind) & POSITIONAL)


@native("dgn.register_listener")
def register_listener(play: Play, mask: int, live: LiveMarker, x: int = 0, y: int = 0) -> None:
    if (x, y) == (0, 0):
        live.level_wide |= mask
    elif play.level:
        live.on_cells[x, y] = live.on_cells.get((x, y), 0) | mask
        live.terrain[x, y] = play.level.feature_at(x, y)


@native("dgn.remove_listener")
def remove_listener(play: Play, live: LiveMarker, x: int = 0, y: int = 0) -> None:
    if (x, y) == (0, 0):
        live.level_wide = 0
    else:
        live.on_cells.pop((x, y), None)


@native("event:type")
def type_of(play: Play, event: Event) -> int:
    return event.bit


@native("event:pos", "event:dest")
def position(play: Play, event: Event) -> Cell:
    return event.cell


@native("event:ticks")
def ticks(play: Play, event: Event) -> int:
    return event.ticks


@native("event:arg1")
def first_argument(play: Play, event: Event) -> int:
    return _SUBJECT if event.subject else 0


@native("event:arg2")
def second_argument(play: Play, event: Event) -> int:
    return 0


@native("dgn.item_from_index", "dgn.mons_from_index", "dgn.mons_from_mid")
def subject(play: Play, index: int) -> Item | Monster | None:
    return markers_of(play).subject if index == _SUBJECT else None
