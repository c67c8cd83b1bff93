"""One try at building a level. It ends in a finished level or in a veto."""

from enum import IntEnum

from levdes.engine.level import connectivity, finishing, masonry, rooms, stairs
from levdes.engine.level.digging import join_zones
from levdes.engine.level.focus import Focus
from levdes.engine.level.layouts.kinds import draw_layout
from levdes.engine.level.layouts.shapes import WHOLE
from levdes.engine.level.model import BOARD, INSIDE, Level, Veto
from levdes.engine.level.outline import Outline
from levdes.engine.level.position import portal_places, spots
from levdes.engine.level.programme import DRAWN_PORTALS, OTHER_GAMES, Order, Programme
from levdes.engine.level.stamping import Spot
from levdes.engine.level.workshop import Workshop
from levdes.engine.lua.play import NOWHERE, Play
from levdes.engine.roll.result import Monster, Roll
from levdes.engine.roll.summary import Summary
from levdes.engine.specs.monsters import parse_monsters

_STAIRLESS = ("Abyss", "Lab")
_LABYRINTH_DISTANCE = 24


class Concession(IntEnum):
    """How far the builder has backed down, after failing to place the map that it was asked for."""

    NONE = 0
    NO_RANDOM_MAPS = 1
    OPEN_GROUND = 2
    PLACED_FIRST = 3


class Site(Programme):
    def __init__(
        self,
        play: Play,
        outline: Outline,
        portal: str | None,
        focus: Focus | None,
        concession: Concession,
    ) -> None:
        super().__init__(play, outline, portal, random_maps=not concession)
        self.level = play.level = Level(play.place, focus=focus.summary.name if focus else None)
        self._focus, self._concession = focus, concession
        self._waiting: tuple[Order, Roll] | None = None
        """The focus, once rolled and until it is placed."""
        self._zones = self._founded_with = 0
        """The zones and the vaults that the level had once it was laid out."""

    @property
    def layout(self) -> str:
        return self.level.layout

    def build(self) -> None:
        if self._focus:
            self._roll_focus(self._focus)
        self.run()
        if self.place.branch in _STAIRLESS:
            join_zones(self.level, self.game, self.dice)
            self._add_way_out()
        if self.place.branch == "Lab":
            self._add_labyrinth_arch()
        other_game = any(vault.roll.tags & OTHER_GAMES for vault in self.level.vaults)
        if not (self.is_old_portal or other_game or self.place.branch in _STAIRLESS):
            grew = len(self.level.vaults) > self._founded_with
            connectivity.verify(self.level, self.game, self.dice, self._zones if grew else 0)
        finishing.make_transporters(self.level)

    def finish(self) -> None:
        """What is left once nothing can veto the level, or once it is to be shown regardless."""
        level, game = self.level, self.game
        finishing.fix_walls(level, game)
        stairs.fix_branch_stairs(level, game, self.dice)
        if not self.is_old_portal:
            finishing.fix_pools(level, game, self.dice)

    def choose_primary(self) -> Order | None:
        if not self._waiting:
            return super().choose_primary()
        order, roll = self._waiting
        if order.role == "primary":
            return order
        if order.role == "room" or self._concession:
            return None
        primary = super().choose_primary()
        # One that fills the level, or takes the same side of it, would leave the focus no room.
        rivals = ("encompass", roll.orient) if roll.orient != "float" else ("encompass",)
        return None if primary and primary.map.orient in rivals else primary

    def found(self, primary: Order | None) -> None:
        if primary:
            with masonry.given(self.play, primary.parameters):
                self._found_on(primary)
        elif self._focus or not self.branch.portal or self.place.branch in DRAWN_PORTALS:
            self._complete_ground()
        else:
            wanted = f"has the tag '{self.portal}'" if self.portal else f"is made for {self.place}"
            raise Veto(f"no map that can be used {wanted}")
        finishing.check_doors(self.level, self.game, self.dice)
        self._founded_with = len(self.level.vaults)
        self._zones = len(connectivity.zones(self.level, self.game))
        self._put_focus()

    def draw(self, layout: str, stands_for: Summary | None) -> None:
        level, room = self.level, self._waiting and self._waiting[0].role == "room"
        if room and not self.rules.special_rooms:
            layout, stands_for = "vaults", None
        level.layout = "vaults" if self._concession == Concession.OPEN_GROUND else layout
        draw_layout(level, self.game, self.dice)
        level.layout = layout
        if stands_for:
            self.play.used.add(stands_for.name, stands_for.tags)
        # In the Vaults a map must come before the rooms, which would leave no gap for it.
        if layout == "vaults" or self._concession == Concession.OPEN_GROUND:
            self._put_focus()

    def put(self, order: Order) -> bool:
        with masonry.given(self.play, order.parameters):
            if order.role == "room" and self.rules.special_rooms:
                return self._put_special_room(order)
            roll = masonry.roll_map(self.play, order.map.name)
            return bool(roll and self._put_roll(order, roll))

    def has(self, feature: str) -> bool:
        return bool(self.level.cells_of(feature))

    def put_feature(self, feature: str) -> None:
        level = self.level
        within = portal_places(level, self.game) or INSIDE
        cell = stairs.add_feature(level, feature, self.dice, within)
        level.masks["vault"] = level.mask("vault") | BOARD.bit(cell)

    def put_minotaur(self) -> None:
        cell = stairs.add_feature(
            self.level, self.branch.exit_feature or stairs.HATCH_UP, self.dice
        )
        spec = parse_monsters("patrolling minotaur", self.game).value[0].options[0]
        self.level.monsters[cell] = Monster(*cell, spec, NOWHERE)

    def _roll_focus(self, focus: Focus) -> None:
        """Before all else, so that it is the roll of a fresh game."""
        order, roll = focus.roll()
        if self._concession == Concession.PLACED_FIRST and order.role != "room":
            order = order._replace(role="primary")
        if order.role == "primary":
            order = order._replace(parameters=("",), altars=self.outline.altars)
        self.play.used.add(roll.name, roll.tags)
        self._waiting = order, roll

    def _put_focus(self) -> None:
        if not self._waiting:
            return
        (order, roll), self._waiting = self._waiting, None
        if order.role == "room" and self.rules.special_rooms:
            placed = self._put_special_room(order)
        else:
            placed = self._put_roll(order, roll)
        if not placed:
            raise Veto(f"there is no room for {roll.name} ({roll.width}x{roll.height})")

    def _found_on(self, order: Order) -> None:
        play, level = self.play, self.level
        roll: Roll | None
        if self._waiting and self._waiting[0].role == "primary":
            roll, self._waiting = self._waiting[1], None
        elif not (roll := masonry.roll_map(play, order.map.name)):
            raise Veto(f"{order.map.name} turned itself down")
        # A minivault would look for open ground, and there is none yet.
        centre = None if roll.orient else WHOLE.centre
        spot = next(spots(level, self.game, roll, self.dice, centre, collide=False), None)
        if not spot:
            raise Veto(f"{roll.name} is {roll.width}x{roll.height}, and does not fit on a level")
        vault = masonry.write(play, roll, spot, "primary")
        masonry.supply(self.play, vault, order.altars, order.stair)
        if self.layout != "encompass":
            self._complete_ground(roll.tags)
        masonry.require_connected(play, vault, masonry.connect(play, vault))
        masonry.settle(play, vault)

    def _complete_ground(self, *tags: frozenset[str]) -> None:
        """A layout, unless a map has drawn one, and the stairs that are missing."""
        level = self.level
        if not self.layout:
            self.lay_out(*tags, *([self._waiting[1].tags] if self._waiting else []))
        if not stairs.free_floor(level):
            return
        if self.is_old_portal:
            self._add_way_out()
        elif self.place.branch not in _STAIRLESS:
            stairs.add_missing_stairs(level, self.game, self.dice)
        arched = self.branch.portal and self.place.branch not in ("Pan", "Lab")
        if arched and not self.has("stone_arch"):
            stairs.add_feature(level, "stone_arch", self.dice)

    def _add_labyrinth_arch(self) -> None:
        """The player starts in the maze itself, far from the way out."""
        level = self.level
        near = level.cells_of(self.branch.exit_feature or "", stairs.HATCH_UP, *stairs.UP)
        for _ in range(_LABYRINTH_DISTANCE):
            near = BOARD.grow(near)
        maze = level.cells_of("floor") & ~level.mask("vault")
        if maze:
            stairs.add_feature(level, "stone_arch", self.dice, maze & ~near or maze)

    def _add_way_out(self) -> None:
        """Unless a map has brought one."""
        way_out = self.branch.exit_feature
        # A labyrinth's stair or hatch up becomes its exit later.
        future = (stairs.HATCH_UP, *stairs.UP) if self.place.branch == "Lab" else ()
        if way_out and self.layout != "encompass" and not self.level.cells_of(way_out, *future):
            stairs.add_feature(self.level, way_out, self.dice)

    def _put_roll(self, order: Order, roll: Roll) -> bool:
        if order.role == "room":
            vault = rooms.place_room(self.level, self.game, roll, self.dice)
        else:
            vault = masonry.set_down(self.play, roll, order.role)
        if vault:
            masonry.supply(self.play, vault, order.altars, order.stair)
            masonry.settle(self.play, vault)
        return vault is not None

    def _put_special_room(self, order: Order) -> bool:
        """An old game builds the room, and the map's Lua fills it."""
        inside = rooms.build_special_room(self.level, self.game, self.dice)
        if not inside:
            return False
        workshop = self.play.state(Workshop)
        left, top, width, height = inside
        workshop.room = left, top, left + width - 1, top + height - 1
        try:
            roll = masonry.roll_map(self.play, order.map.name)
        finally:
            workshop.room = None
        if roll:
            masonry.settle(self.play, masonry.write(self.play, roll, Spot(0, 0), "room"))
        return roll is not None
