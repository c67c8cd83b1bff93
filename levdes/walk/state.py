"""A walk in progress: the @, the levels it has been to, and the passing of turns."""

from collections.abc import Callable
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.dice import Seed
from levdes.engine.game.model.places import Place
from levdes.engine.game.model.terrain import Feature
from levdes.engine.level.place_stairs import branch_of
from levdes.engine.maps.roller import Roller
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.markers import Markers
from levdes.engine.state.clouds import Cloud, age_clouds
from levdes.engine.state.events import TICKS_PER_TURN, Event
from levdes.engine.state.level import BOARD, INSIDE, Level, holds, on_level
from levdes.engine.state.terrain_sets import cells_where
from levdes.walk.console import Console
from levdes.walk.keys import Keys
from levdes.walk.preferences import GAITS, WalkOptions
from levdes.walk.routes import distance
from levdes.walk.sight import CLEAR, HALF, OPAQUE, visible_from
from levdes.walk.visited_level import VisitedLevel


class Entrance(NamedTuple):
    floor: VisitedLevel
    cell: Cell


class Walk:
    """It is also the `Visitor` that markers' Lua knows as `you`."""

    def __init__(
        self,
        roller: Roller,
        ctx: RollContext,
        console: Console,
        floor: VisitedLevel,
        seed: Seed,
        options: WalkOptions,
        keys: Keys,
    ) -> None:
        self.roller, self.ctx, self.console, self.options = roller, ctx, console, options
        self.game, self.keys = roller.game, keys
        self.rules = self.game.walk_traits
        self.markers = Markers(ctx)
        self.floor = floor
        self.seed = seed
        """Of the map under test."""
        self.position: Cell = (0, 0)
        self.in_view: set[Cell] = set()
        self.floors: dict[Place, VisitedLevel] = {}
        """The levels that can be come back to. Those behind portals are not among them."""
        self.branch_entrances: dict[str, Entrance] = {}
        self.portal_entrances: list[Entrance] = []
        """The way back from each portal that has been entered and not yet left."""
        self.turn = self.gold = self.runes = 0
        self.taking_stairs = False
        ctx.state.enter(floor.level)
        self.visit = ctx.state.visit
        self.visit.begin(self)

    @property
    def level(self) -> Level:
        return self.floor.level

    @property
    def known(self) -> Level:
        """The level as it is shown."""
        return self.floor.memory if self.options.line_of_sight else self.level

    @property
    def clouds(self) -> dict[Cell, Cloud]:
        return self.ctx.state.clouds

    @property
    def excluded(self) -> int:
        """The cells that a map of an old game keeps travel and exploring off."""
        return self.level.properties.get("force_exclude", 0)

    def feature(self, cell: Cell) -> Feature:
        return self.game.feature(self.level.feature_at(*cell))

    def can_cross(self, feature: Feature) -> bool:
        """Whether the gait allows it, once any door is open."""
        return feature.walkable or feature.kind in GAITS[self.options.gait]

    def can_stand(self, cell: Cell) -> bool:
        feature = self.feature(cell)
        return holds(INSIDE, cell) and not feature.solid and self.can_cross(feature)

    def has_flag(self, flag: str) -> bool:
        """A level's or its branch's. A wizard can lift those that stop mapping."""
        innate = self.rules.branch_flags.get(self.level.place.branch, ())
        lifted = self.floor.forced_mappable and flag != "no_tele_control"
        return not lifted and (flag in innate or flag in self.level.flags)

    def enter(self, floor: VisitedLevel, cell: Cell) -> None:
        if floor is not self.floor:
            self.floor.left_on_turn = self.turn
        if not self._is_behind_a_portal(floor):
            self.floors[floor.level.place] = floor
            self.portal_entrances.clear()
        elif not self._is_behind_a_portal(self.floor):
            self.portal_entrances = [Entrance(self.floor, self.position)]
        self.floor, self.position = floor, cell
        self.ctx.state.enter(floor.level)
        self.in_view = self._visible()
        self.markers.activate()
        self.markers.fire(Event("entering_level"))
        if floor.left_on_turn is not None:
            self._pass_time(self.turn - floor.left_on_turn)
        self.markers.fire(Event("entered_level"))
        self.look_around()

    def _is_behind_a_portal(self, floor: VisitedLevel) -> bool:
        return branch_of(floor.level.place, self.game).portal

    def move_to(self, cell: Cell) -> None:
        self.position = cell
        self.in_view = self._visible()
        self.markers.fire(Event("player_move", cell))

    def step_aside(self, onto: Callable[[Feature], bool]) -> None:
        """Go to the nearest cell of some kind, at once and whatever is in the way."""
        cells = BOARD.cells(cells_where(self.level, self.game, onto) & INSIDE)
        here = self.position
        self.position = min(cells, key=lambda cell: distance(cell, here), default=here)

    def end_turn(self) -> None:
        self.turn += 1
        self._pass_time(1)
        self.look_around()

    def _pass_time(self, turns: int) -> None:
        age_clouds(self.clouds, turns)
        self.markers.fire(Event("turn", ticks=turns * TICKS_PER_TURN))

    def look_around(self) -> None:
        if self.feature(self.position).solid:
            self.step_aside(lambda feature: feature.walkable and not feature.solid)
        self.in_view = self._visible()
        if self.markers.notice(self.in_view):
            self.in_view = self._visible()
        if self.has_flag("not_mappable"):
            self.floor.forget()
        self.floor.memory.settings = self.level.settings
        for cell in self.in_view:
            self.floor.see(cell, self.game)

    def _visible(self) -> set[Cell]:
        level, clouds = self.level, {cell for cell, cloud in self.clouds.items() if cloud.opaque}
        by_name = {name: self._opacity(name) for name in level.palette}

        def opacity(cell: Cell) -> int:
            return by_name.get(level.feature_at(*cell), OPAQUE) + HALF * (cell in clouds)

        return set(filter(on_level, visible_from(self.position, self.rules.sight, opacity)))

    def _opacity(self, name: str) -> int:
        if name in self.rules.hazy:
            return HALF
        return OPAQUE if self.game.feature(name).opaque else CLEAR

    def sees(self, cell: Cell) -> bool:
        return cell in self.in_view

    def say(self, text: str, role: str = "text") -> None:
        self.console.say(text, role)

    def confirm(self, question: str) -> bool:
        return self.console.confirm(question)

    def overrules(self, cell: Cell, veto: str) -> bool | None:
        """None if no marker of a cell objects; else whether the wizard goes ahead anyway."""
        if self.markers.property_at(cell, veto) != "veto":
            return None
        self.say(self.markers.property_at(cell, "veto_reason") or "A marker here forbids it.")
        return self.confirm("Go ahead anyway, as a wizard?")
