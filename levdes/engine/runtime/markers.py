"""Runs the Lua of a level's markers, and brings them the events that they listen for."""

from collections.abc import Collection
from dataclasses import replace
from math import isfinite
from typing import Any

from levdes.core.bitboard import Cell
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.roll.result import Item, Marker, Monster
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.lua_library import HERE
from levdes.engine.runtime.notes import UNKNOWABLE, Notes
from levdes.engine.state.events import BITS, TICKS_PER_TURN, Event
from levdes.engine.state.live_markers import LiveMarker
from levdes.engine.state.visit import located


class Markers:
    """Those of the current level. It holds them as plain data, and this adds what is alive."""

    def __init__(self, ctx: RollContext) -> None:
        self.ctx, self._kept = ctx, ctx.state.markers

    @property
    def _placed(self) -> dict[Cell, tuple[Marker, ...]]:
        if level := self.ctx.state.level:
            return level.markers
        self.ctx.notes.asked.add(UNKNOWABLE)
        return {}

    def at(self, cell: Cell) -> list[LiveMarker]:
        for marker in self._placed.get(cell, ()):
            if id(marker) not in self._kept.by_id:
                self._kept.by_id[id(marker)] = LiveMarker(marker)
        return [self._kept.by_id[id(marker)] for marker in self._placed.get(cell, ())]

    def all(self) -> list[LiveMarker]:
        """In reading order, as the game finds them."""
        cells = sorted(self._placed, key=lambda cell: cell[::-1])
        return [live for cell in cells for live in self.at(cell)]

    def add(self, marker: Marker) -> None:
        cell = marker.x, marker.y
        self._placed[cell] = (*self._placed.get(cell, ()), marker)

    def remove(self, live: LiveMarker) -> None:
        others = tuple(m for m in self._placed.pop(live.cell, ()) if m is not live.marker)
        if others:
            self._placed[live.cell] = others
        self._kept.by_id.pop(id(live.marker), None)

    def move(self, live: LiveMarker, cell: Cell) -> None:
        self.remove(live)
        live.marker = replace(live.marker, x=cell[0], y=cell[1])
        self.add(live.marker)
        self._kept.by_id[id(live.marker)] = live

    def _is_placed(self, live: LiveMarker) -> bool:
        return id(live.marker) in self._kept.by_id

    def property_of(self, live: LiveMarker, name: str) -> str:
        """Asking may have effects: it is how a toll is paid."""
        value = self._call(live, "send", "property", live, name)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            return ""
        return from_bytes(value) if isinstance(value, str) else f"{value:.14g}"

    def property_at(self, cell: Cell, name: str) -> str:
        return next(filter(None, (self.property_of(live, name) for live in self.at(cell))), "")

    def having(self, name: str, value: str) -> list[LiveMarker]:
        """Those with a property, and with this value for it if one is given."""
        found = ((live, self.property_of(live, name)) for live in self.all())
        return [live for live, actual in found if actual and value in ("", actual)]

    def activate(self) -> None:
        """Let the markers that are new to the level begin to listen."""
        fresh = [live for live in self.all() if not live.active]
        for live in fresh:
            live.active = True
            self._call(live, "send", "activate", live, True)
        for live in fresh:
            if self.property_of(live, "post_activate_remove"):
                self.remove(live)

    def fire(self, event: Event) -> bool:
        """Whether any marker heard it."""
        listeners = [live for live in self.all() if live.hears(event)]
        for live in listeners:
            self._deliver(live, event)
        return bool(listeners)

    def notice(self, in_view: Collection[Cell]) -> bool:
        """Tell of the listened cells that are in view or have changed. Whether any marker heard."""
        heard, level = False, self.ctx.state.level
        for live in self.all():
            for cell in list(live.on_cells):
                events = [Event("player_los", cell)] if cell in in_view else []
                if level and live.terrain[cell] != (now := level.feature_at(*cell)):
                    live.terrain[cell] = now
                    events.append(Event("feat_change", cell))
                for event in filter(live.hears, events):
                    heard = True
                    self._deliver(live, event)
        return heard

    def force(self, live: LiveMarker) -> None:
        """Make a trigger act now, whatever it waits for."""
        if live.failure:
            self._say(f"levdes cannot run this trigger: {live.failure}", "error")
            return
        ticks = max(int(self._ticks_left(live)), TICKS_PER_TURN)
        for kind in live.awaited:
            cell = next((c for c, mask in live.on_cells.items() if mask & BITS[kind]), live.cell)
            event = Event(kind, cell, ticks, self._likely_subject(kind, cell))
            if self._is_placed(live) and not self._call(live, "force", live, event):
                self._deliver(live, event)

    def _likely_subject(self, kind: str, cell: Cell) -> Item | Monster | None:
        level = self.ctx.state.level
        if not level:
            return None
        if kind == "item_pickup":
            return next(iter(level.items.get(cell, ())), None)
        monsters: list[Monster] = list(level.monsters.values()) if kind == "monster_dies" else []
        return min(monsters, key=lambda m: abs(m.x - cell[0]) + abs(m.y - cell[1]), default=None)

    def trigger_cells(self) -> set[Cell]:
        return {live.cell for live in self.all() if live.is_trigger}

    def countdowns(self) -> list[int]:
        """The turns that each timed portal has left."""
        if not self.ctx.state.visit.asking:
            timers = (live for live in self.all() if "dur" in live.marker.properties)
            ticks = map(self._ticks_left, timers)
            self._kept.countdowns = [-int(-left // TICKS_PER_TURN) for left in ticks if left]
        return self._kept.countdowns

    def evaluate(self, code: str) -> None:
        """Run a line for the console, and say what came of it."""
        lacked = len(self.ctx.notes.approximate)
        try:
            self._say(from_bytes(self.ctx.call(self._helpers.evaluate, code)[0]), "text")
        except LuaError as error:
            self._say(error.message.removeprefix("string:1: "), "error")
        self._admit_gaps(lacked, "That")

    def _ticks_left(self, live: LiveMarker) -> float:
        left = self._call(live, "ticks_left")
        return float(left) if isinstance(left, int | float) and isfinite(left) else 0

    def _deliver(self, live: LiveMarker, event: Event) -> None:
        if self._is_placed(live):
            self._kept.subject = event.subject
            # Lua keeps a handle for each object that it is given, so equal events share one.
            self._call(live, "send", "event", live, self._kept.events.setdefault(event, event))

    @property
    def _helpers(self) -> Any:
        functions = self.ctx.state.lua.functions
        if "markers" not in functions:
            functions["markers"] = self.ctx.evaluate((HERE / "markers.lua").read_text("latin-1"))[0]
        return functions["markers"]

    def _call(self, live: LiveMarker, helper: str, *arguments: Any) -> Any:
        """As in the game, a marker's error is told and play goes on."""
        ctx, marker = self.ctx.with_own_notes(), live.marker
        if marker.handle is None or live.failure or ctx.state.visit.asking:
            return None
        lacked = len(self.ctx.notes.approximate)
        try:
            results = ctx.call(
                self._helpers[helper], ctx.state.lua.marker_tables[marker.handle], *arguments
            )
        except LuaError as error:
            results = ()
            self._switch_off(live, error, ctx.notes)
        finally:
            self.ctx.notes.add(ctx.notes)
        for problem in ctx.notes.problems:
            self._say(located(problem), problem.severity)
        if not live.failure:
            self._admit_gaps(lacked, f"The marker of line {marker.origin.line}")
        return results[0] if results else None

    def _switch_off(self, live: LiveMarker, error: LuaError, notes: Notes) -> None:
        """An error that may come of something that levdes lacks is not the author's."""
        if not (error.origin and error.origin.file):
            error.origin = live.marker.origin
        finding = self.ctx.finding(error)
        if lacked := ", ".join(notes.approximate):
            live.failure = located(replace(finding, message=f"it needs {lacked}"))
            self._say(f"levdes cannot run a marker, so it is now off: {live.failure}", "warning")
        else:
            live.failure = located(finding)
            self._say(f"A marker's Lua failed, and it is now off: {live.failure}", "error")

    def _admit_gaps(self, known: int, user: str) -> None:
        if len(self.ctx.notes.approximate) > known:
            names = ", ".join(list(self.ctx.notes.approximate)[known:])
            self._say(f"{user} uses {names}, which levdes cannot run.", "warning")

    def _say(self, text: str, role: str) -> None:
        self.ctx.state.visit.say(text, role)
