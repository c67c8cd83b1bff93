"""Natives for the types of event, the event objects, and listening for them."""

from typing import Any

from levdes.core.bitboard import Cell
from levdes.engine.lua.binding import lua_class, native, whole
from levdes.engine.roll.result import Item, Monster
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.events import BITS, GLOBAL, POSITIONAL, Event, names_of
from levdes.engine.state.live_markers import LiveMarker

lua_class(Event, "event")

_SUBJECT = 1
"""The index that every event gives for its item or monster."""


@native("dgn.dgn_event_type")
def event_type(ctx: RollContext, *kinds: Any) -> tuple[int | str, ...]:
    """Turns names into numbers, and numbers into names. A map's wrapper puts the map first."""
    return tuple(
        BITS.get(kind, 0) if isinstance(kind, str) else [*names_of(whole(kind)), "none"][0]
        for kind in kinds
        if isinstance(kind, str | int | float)
    )


def _mask(kind: Any) -> int:
    return whole(kind) if isinstance(kind, int | float) else BITS.get(str(kind), 0)


@native("dgn.dgn_event_is_global")
def is_global(ctx: RollContext, kind: Any) -> bool:
    return bool(_mask(kind) & GLOBAL)


@native("dgn.dgn_event_is_position")
def is_positional(ctx: RollContext, kind: Any) -> bool:
    return bool(_mask(kind) & POSITIONAL)


@native("dgn.register_listener")
def register_listener(
    ctx: RollContext, mask: int, live: LiveMarker, x: int = 0, y: int = 0
) -> None:
    if (x, y) == (0, 0):
        live.level_wide |= mask
    elif ctx.state.level:
        live.on_cells[x, y] = live.on_cells.get((x, y), 0) | mask
        live.terrain[x, y] = ctx.state.level.feature_at(x, y)


@native("dgn.remove_listener")
def remove_listener(ctx: RollContext, live: LiveMarker, x: int = 0, y: int = 0) -> None:
    if (x, y) == (0, 0):
        live.level_wide = 0
    else:
        live.on_cells.pop((x, y), None)


@native("event:type")
def type_of(ctx: RollContext, event: Event) -> int:
    return event.bit


@native("event:pos", "event:dest")
def position(ctx: RollContext, event: Event) -> Cell:
    return event.cell


@native("event:ticks")
def ticks(ctx: RollContext, event: Event) -> int:
    return event.ticks


@native("event:arg1")
def first_argument(ctx: RollContext, event: Event) -> int:
    return _SUBJECT if event.subject else 0


@native("event:arg2")
def second_argument(ctx: RollContext, event: Event) -> int:
    return 0


@native("dgn.item_from_index", "dgn.mons_from_index", "dgn.mons_from_mid")
def subject(ctx: RollContext, index: int) -> Item | Monster | None:
    return ctx.state.markers.subject if index == _SUBJECT else None
