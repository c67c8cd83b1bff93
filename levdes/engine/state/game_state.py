"""One game in progress: all that lasts from one map to the next."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from levdes.core.bitboard import Cell
from levdes.engine.game.model.places import Place
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.questions import Asked
from levdes.engine.state.lua_memory import LuaMemory
from levdes.engine.state.player import Player
from levdes.engine.state.usage import Used
from levdes.engine.state.visit import Visit

if TYPE_CHECKING:  # a roll by itself needs none of these, and they are slow to import
    from levdes.engine.state.builder_state import BuilderState
    from levdes.engine.state.clouds import Cloud
    from levdes.engine.state.level import Level
    from levdes.engine.state.live_markers import LiveMarkers


@dataclass(slots=True)
class Assumed:
    """What an earlier part of a real game would have settled. Asking twice gets one answer."""

    parameters: dict[str, list[str]] = field(default_factory=dict)
    """What the builder told each map."""
    portal_tags: dict[str, str] = field(default_factory=dict)
    """By map."""
    asked: dict[str, Asked] = field(default_factory=dict)
    """The latest answer to each question, by its name."""
    settled: set[str] = field(default_factory=set)
    """The questions whose answers a seed has had its say in."""
    unset_fields: set[str] = field(default_factory=set)
    """Those of `dgn.persist` that a map has read before anything set them."""

    def request(self, name: str) -> tuple[str, ...] | None:
        """The tags that a map is taken to be chosen by, if its Lua asked for them."""
        given = self.parameters.get(name)
        return None if given is None else tuple(" ".join(given).split())


class GameState:
    """Every roll starts a game, so the parts that most rolls never touch are made at first use."""

    def __init__(self, place: Place, player: Player) -> None:
        self.place, self.player = place, player
        self.level: Level | None = None
        """The one being built or walked."""
        self.used = Used()
        self.built: dict[str, Draft] = {}
        """The latest finished draft of each map, whose hooks and epilogue may yet run."""
        self.assumed = Assumed()
        self._clouds: tuple[Level | None, dict[Cell, Cloud]] = None, {}

    def enter(self, level: Level) -> None:
        self.level, self.place = level, level.place

    @property
    def clouds(self) -> dict[Cell, Cloud]:
        """A level that has been left loses its clouds."""
        if self._clouds[0] is not self.level:
            self._clouds = self.level, {}
        return self._clouds[1]

    @cached_property
    def lua(self) -> LuaMemory:
        return LuaMemory()

    @cached_property
    def builder(self) -> BuilderState:
        from levdes.engine.state.builder_state import BuilderState

        return BuilderState()

    @cached_property
    def markers(self) -> LiveMarkers:
        from levdes.engine.state.live_markers import LiveMarkers

        return LiveMarkers()

    @cached_property
    def visit(self) -> Visit:
        return Visit()
