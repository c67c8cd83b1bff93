"""One try at building a level. It ends in a finished level or in a veto."""

from enum import IntEnum

from levdes.core.origin import NOWHERE
from levdes.engine.level import (
    connectivity,
    finishing,
    place_stairs,
    place_vault,
    room_vaults,
    traps,
)
from levdes.engine.level.digging import join_zones
from levdes.engine.level.focus import Focus
from levdes.engine.level.lay_out import draw_layout, lay_out
from levdes.engine.level.layouts.pieces import WHOLE
from levdes.engine.level.layouts.simple import own_layout
from levdes.engine.level.position import find_spot, portal_places
from levdes.engine.level.sequence import DRAWN_PORTALS, OTHER_GAMES, BuildSequence, VaultRequest
from levdes.engine.level.tele_closets import mark_closets
from levdes.engine.level.transporters import make_transporters
from levdes.engine.level.write_vault import Placement
from levdes.engine.roll.result import Monster, Roll
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.monsters import parse_monsters
from levdes.engine.state.builder_state import DungeonPlan
from levdes.engine.state.level import BOARD, INSIDE, Level, Role, Veto

_STAIRLESS = ("Abyss", "Lab")
_FOCUS_FIRST = ("Abyss", "Lab", "Port")
_LABYRINTH_DISTANCE = 24
_PRIMARY_PICKS = 10


class Fallback(IntEnum):
    """How far the builder has backed down, after failing to place the map that it was asked for."""

    NONE = 0
    NO_RANDOM_MAPS = 1
    OPEN_GROUND = 2
    PLACED_FIRST = 3


class LevelAttempt(BuildSequence):
    def __init__(
        self,
        ctx: RollContext,
        plan: DungeonPlan,
        portal: str | None,
        focus: Focus | None,
        fallback: Fallback,
        insists: bool = True,
    ) -> None:
        """Unless it `insists`, it goes on without a focus that finds no room, as the game does."""
        super().__init__(ctx, plan, portal, random_maps=not fallback)
        self.level = ctx.state.level = Level(
            ctx.state.place, focus=focus.summary.name if focus else None
        )
        self._focus, self._fallback = focus, fallback
        self._insists = insists
        self._forced_layout = focus.summary if focus and focus.is_layout else None
        self.left_out: Veto | None = None
        """Why it went on without the focus."""
        self.rolled: tuple[VaultRequest, Roll] | None = None
        """The focus, or the map that holds it."""
        self._waiting: tuple[VaultRequest, Roll] | None = None
        """The focus, once rolled and until it is placed."""
        self._zones: list[int] = []
        self._vaults_at_start = 0
        """The zones and the vaults that the level had once it was laid out."""

    @property
    def layout(self) -> str:
        return self.level.layout

    def build(self) -> None:
        if self._focus and not self._forced_layout:
            self._roll_focus(self._focus)
        self.run()
        if self.place.branch in _STAIRLESS:
            join_zones(self.level, self.game, self.dice)
            self._add_way_out()
        if self.place.branch == "Lab":
            self._add_labyrinth_arch()
        if any(vault.roll.tags & OTHER_GAMES for vault in self.level.vaults) or self.is_old_portal:
            make_transporters(self.level)
            return
        traps.place_traps(self.level, self.game, self.dice)
        make_transporters(self.level)
        if self.place.branch not in _STAIRLESS:
            grew = len(self.level.vaults) > self._vaults_at_start
            connectivity.verify(self.level, self.game, self.dice, self._zones if grew else [])

    def is_to_blame(self, veto: Veto) -> bool:
        """Whether a veto has to do with the focus."""
        if not self.rolled:
            return True
        roll = self.rolled[1]
        if veto.map == roll.name or roll.orient == "encompass":
            return True
        return bool(veto.cells & BOARD.grow(self.level.footprint(roll.name)))

    def reach(self, role: Role) -> None:
        if self._waiting and self._waiting[0].role == role:
            self._put_focus()

    def after_vaults(self) -> None:
        finishing.after_vaults(self.level, self.game, self.dice)
        place_stairs.spread_slime_stairs(self.level, self.game, self.dice)

    def finish(self) -> None:
        """What is left once nothing can veto the level, or once it is to be shown regardless."""
        level, game = self.level, self.game
        mark_closets(level, game)
        place_stairs.fix_branch_stairs(level, game, self.dice)
        finishing.after_checks(level, game, self.dice)

    def choose_primary(self) -> VaultRequest | None:
        if not (self._waiting or self._forced_layout):
            return super().choose_primary()
        role = self._waiting[0].role if self._waiting else "layout"
        if self._waiting and role == "primary":
            return self._waiting[0]
        is_alone = self._forced_layout and "no_primary_vault" in self._forced_layout.tags
        is_last = self._fallback == Fallback.PLACED_FIRST
        # Some layouts draw only around a first map.
        if role == "room" or is_alone or (is_last if self._forced_layout else self._fallback):
            return None
        for _ in range(_PRIMARY_PICKS):
            primary = super().choose_primary()
            # Of the later maps, only those with a CHANCE are picked on a level that one map fills.
            if not primary or primary.map.orient != "encompass" or role == "chance":
                return primary
        return None

    def start(self, primary: VaultRequest | None) -> None:
        if primary:
            self._start_with(primary)
        elif self._focus or not self.branch.portal or self.place.branch in DRAWN_PORTALS:
            self._complete_ground(None)
        else:
            wanted = f"has the tag '{self.portal}'" if self.portal else f"is made for {self.place}"
            raise Veto(f"no map that can be used {wanted}")
        finishing.after_layout(self.level, self.game, self.dice)
        self._vaults_at_start = len(self.level.vaults)
        self._zones = connectivity.zones(self.level, self.game)
        if self.place.branch == "Pan" and len(self._zones) > 1 and self.rules.one_zone_levels:
            raise Veto(f"{self.place} must be one zone, and has {len(self._zones)}", "one-zone")
        if self._waiting and (self._waiting[0].role == "room" or self.place.branch in _FOCUS_FIRST):
            self._put_focus()

    def put(self, request: VaultRequest) -> bool:
        if request.role == "room" and self.rules.special_rooms:
            return self._put_special_room(request)
        roll = place_vault.roll_map(self.ctx.with_parameters(request.parameters), request.map.name)
        return bool(roll and self._put_roll(request, roll))

    def has(self, feature: str) -> bool:
        return bool(self.level.cells_of(feature))

    def put_feature(self, feature: str) -> None:
        level = self.level
        within = portal_places(level, self.game) or INSIDE
        cell = place_stairs.add_feature(level, feature, self.dice, within)
        level.masks["vault"] = level.mask("vault") | BOARD.bit(cell)

    def put_minotaur(self) -> None:
        cell = place_stairs.add_feature(
            self.level, self.branch.exit_feature or place_stairs.HATCH_UP, self.dice
        )
        spec = parse_monsters("patrolling minotaur", self.game).value[0].options[0]
        self.level.monsters[cell] = Monster(*cell, spec, NOWHERE)

    def _roll_focus(self, focus: Focus) -> None:
        """Before all else, so that it is the roll of a fresh game."""
        request, roll = focus.roll()
        if self._fallback == Fallback.PLACED_FIRST and request.role != "room":
            request = request._replace(role="primary")
        if request.role == "primary":
            request = request._replace(parameters=("",), altars=self.plan.altars)
        self.ctx.state.used.add(roll.name, roll.tags)
        self._waiting = self.rolled = request, roll
        if roll.error and not self._insists:
            if roll.error.severity == "error":
                raise place_vault.BrokenMap(roll.name, roll.error)
            self._waiting = None
            self._leave_out(request, Veto(roll.error.message, "turned-down", map=roll.name))

    def _leave_out(self, request: VaultRequest, reason: Veto) -> None:
        if self._insists or request.role == "primary":
            raise reason
        self.left_out = reason

    def _put_focus(self) -> None:
        if not self._waiting:
            return
        (request, roll), self._waiting = self._waiting, None
        if request.role == "room" and self.rules.special_rooms:
            placed = self._put_special_room(request)
        else:
            placed = self._put_roll(request, roll)
        if not placed:
            self._lack_room(request, roll)

    def _lack_room(self, request: VaultRequest, roll: Roll) -> None:
        message = f"there is no room for {roll.name} ({roll.width}x{roll.height})"
        self._leave_out(request, Veto(message, "no-room", map=roll.name))

    def _start_with(self, request: VaultRequest) -> None:
        ctx, level = self.ctx.with_parameters(request.parameters), self.level
        roll: Roll | None
        if self._waiting and self._waiting[0].role == "primary":
            roll, self._waiting = self._waiting[1], None
        elif not (roll := place_vault.roll_map(ctx, request.map.name)):
            raise Veto(
                f"{request.map.name} turned itself down", "turned-down", map=request.map.name
            )
        # A minivault would look for open ground, and there is none yet.
        centre = None if roll.orient else WHOLE.centre
        if not (spot := find_spot(level, self.game, roll, self.dice, centre, collide=False)):
            message = f"{roll.name} is {roll.width}x{roll.height}, and does not fit on a level"
            raise Veto(message, "no-room", map=roll.name)
        vault = place_vault.write(ctx, roll, spot, "primary")
        place_vault.supply(self.ctx, vault, request.altars, request.stair)
        if self.layout != "encompass":
            self._complete_ground(roll)
        place_vault.require_connected(ctx, vault, place_vault.connect(ctx, vault))
        place_vault.settle(ctx, vault)

    def _lay_out(self, primary: Roll | None) -> None:
        if self._fallback == Fallback.OPEN_GROUND and self._waiting:
            draw_layout(self.ctx, own_layout("vaults"))
            self._put_focus()
            return
        request, roll = self._waiting or (None, None)
        is_room = request and request.role == "room" and not self.rules.special_rooms
        room, suits = roll if is_room else None, [roll.tags] if roll else []
        if lay_out(self.ctx, primary, suits, self._forced_layout, room):
            if request and room:
                self._waiting = None
                if not self.level.vault(room.name):
                    self._lack_room(request, room)
        elif self.layout == "vaults":
            self._put_focus()  # the rooms would leave no gap for it
            self.put_rooms()

    def _complete_ground(self, primary: Roll | None) -> None:
        """A layout, unless a map has drawn one, and the stairs that are missing."""
        level = self.level
        if not self.layout:
            self._lay_out(primary)
        if not place_stairs.free_floor(level):
            return
        if self.is_old_portal:
            self._add_way_out()
        elif self.place.branch not in _STAIRLESS:
            place_stairs.add_missing_stairs(level, self.game, self.dice)
            finishing.close_swamp(level, self.game)
        arched = self.branch.portal and self.place.branch not in ("Pan", "Lab")
        if arched and not self.has("stone_arch"):
            place_stairs.add_feature(level, "stone_arch", self.dice)

    def _add_labyrinth_arch(self) -> None:
        """The player starts in the maze itself, far from the way out."""
        level = self.level
        near = level.cells_of(
            self.branch.exit_feature or "", place_stairs.HATCH_UP, *place_stairs.UP
        )
        for _ in range(_LABYRINTH_DISTANCE):
            near = BOARD.grow(near)
        maze = level.cells_of("floor") & ~level.mask("vault")
        if maze:
            place_stairs.add_feature(level, "stone_arch", self.dice, maze & ~near or maze)

    def _add_way_out(self) -> None:
        """Unless a map has brought one."""
        way_out = self.branch.exit_feature
        # A labyrinth's stair or hatch up becomes its exit later.
        future = (place_stairs.HATCH_UP, *place_stairs.UP) if self.place.branch == "Lab" else ()
        if way_out and self.layout != "encompass" and not self.level.cells_of(way_out, *future):
            place_stairs.add_feature(self.level, way_out, self.dice)

    def _put_roll(self, request: VaultRequest, roll: Roll) -> bool:
        if request.role == "room":
            vault = room_vaults.place_room(self.level, self.game, roll, self.dice)
        else:
            vault = place_vault.set_down(self.ctx, roll, request.role)
        if vault:
            place_vault.supply(self.ctx, vault, request.altars, request.stair)
            place_vault.settle(self.ctx.with_parameters(request.parameters), vault)
        return vault is not None

    def _put_special_room(self, request: VaultRequest) -> bool:
        """An old game builds the room, and the map's Lua fills it."""
        inside = room_vaults.build_special_room(self.level, self.game, self.dice)
        if not inside:
            return False
        builder = self.ctx.state.builder
        builder.room = inside
        try:
            roll = place_vault.roll_map(self.ctx, request.map.name)
        finally:
            builder.room = None
        if roll:
            place_vault.settle(self.ctx, place_vault.write(self.ctx, roll, Placement(0, 0), "room"))
        return roll is not None
