"""One roll's geometry, as bitboards: who can get where, on foot and by air."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import TypeVar

from levdes.core.bitboard import selector
from levdes.engine.checks.facts.alike_rolls import TELEPORT_BANS, ground_of, shared
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.vetoes import Vetoed, vetoes_of
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.game.model.terrain import Feature
from levdes.engine.level.exits import marked_exits, open_sides
from levdes.engine.level.tele_closets import marks_closets
from levdes.engine.roll.result import OUTSIDE, Item, Marker, Monster, Roll
from levdes.engine.state.terrain_sets import mimics

T = TypeVar("T", Monster, Item)

# A letter for each sort of terrain that the rules tell apart.
BLANK, WALL, DOOR, FLOOR, LIQUID = b" ", b"#", b"+", b".", b"~"
STAIR_UP, STAIR_DOWN, HATCH, EXIT, ESCAPE_TRAP = b"u", b"d", b"h", b"e", b"t"
BRANCH_ENTRY, PORTAL, ALTAR, SHOP, ARCH = b"b", b"p", b"a", b"s", b"A"
STAIRS = STAIR_UP + STAIR_DOWN
GOALS = STAIRS + EXIT + BRANCH_ENTRY + PORTAL + ALTAR + SHOP
_OPEN = GOALS + FLOOR + HATCH + ESCAPE_TRAP + ARCH

_SORTS = {
    "deep_water": LIQUID,
    "lava": LIQUID,
    "stair_up": STAIR_UP,
    "stair_down": STAIR_DOWN,
    "hatch_up": HATCH,
    "hatch_down": HATCH,
    "branch_exit": EXIT,
    "portal_exit": EXIT,
    "branch_entry": BRANCH_ENTRY,
    "portal_entry": PORTAL,
    "altar": ALTAR,
    "shop": SHOP,
    "arch": ARCH,
}
_ESCAPES = ("teleport", "shaft", "dispersal", "golubria")


def _sort_of(name: str, game: Game) -> bytes:
    feature = game.feature(name)
    if name == OUTSIDE:
        return BLANK
    if feature.solid:
        return DOOR if feature.walkable else WALL
    if name.startswith("transit_") or name == "abyssal_stair":
        return EXIT
    if feature.kind == "trap" and any(word in name for word in _ESCAPES):
        return ESCAPE_TRAP
    return _SORTS.get(feature.kind, FLOOR)


@lru_cache(maxsize=512)
def _sorts(palette: tuple[str, ...], game: Game) -> bytes:
    return b"".join(_sort_of(name, game) for name in palette).ljust(256)


class RollGeometry:
    def __init__(self, roll: Roll, place: Place, checked: CheckedMap) -> None:
        self.roll, self.place, self.checked, self.game = roll, place, checked, checked.game
        self.board = roll.board
        self.branch = self.game.branch(place.branch)
        self.encompass = roll.orient == "encompass"
        self.in_portal = self.encompass and self._is_entered_at_an_arch()
        """Whether this is a whole level outside the dungeon."""
        self.facts = checked.facts_of((ground_of(roll, self.game), self.in_portal))

    def _is_entered_at_an_arch(self) -> bool:
        has_gate = self.branch and (self.branch.entry_feature or not self.game.era.portal_branches)
        return bool(has_gate) and self.checked.is_portal_vault(self.place)

    @shared
    def _sorts(self) -> bytes:
        return self.roll.ground.translate(_sorts(self.roll.palette, self.game))

    @shared
    def mimics(self) -> int:
        return mimics(self.roll)

    @shared
    def walkable(self) -> int:
        cells = self.where(_OPEN + DOOR) | self.mimics
        # The game builds both ends of a transporter over whatever their glyphs stand for.
        for start, end in self.transporters:
            cells |= start | end
        return cells

    def where(self, sorts: bytes) -> int:
        """The cells with any of these sorts of terrain."""
        cells: int | None = self.facts.get(sorts)
        if cells is None:
            is_absent = sorts.translate(None, self._sorts) == sorts
            cells = 0 if is_absent else self.board.select(self._sorts, selector(sorts))
            self.facts[sorts] = cells
        return cells

    def glyphs(self, glyphs: bytes) -> int:
        return self.board.select(self.roll.glyphs, selector(glyphs))

    def masked(self, flag: str) -> int:
        return self.roll.masks.get(flag, 0)

    @shared
    def flyable(self) -> int:
        return self.walkable | self.where(LIQUID)

    @shared
    def rim(self) -> int:
        """The cells that touch the rest of the level."""
        if self.encompass:
            return 0
        blank = self.where(BLANK)
        # Old games dig to an `@` wherever it is.
        dug = 0 if self.game.era.exits_beside_space else self.glyphs(b"@")
        return (open_sides(self.roll) | self.board.grow(blank) | dug) & ~blank

    @shared
    def entrances(self) -> int:
        """The cells that the builder will join to the level because the map says so."""
        return marked_exits(self.roll, self.game) & self.rim & self.walkable

    @property
    def lost_hatches(self) -> int:
        """The hatches that become floor: for some years, those in a portal vault."""
        game, branch = self.game, self.branch
        if not game.builder_traits.portal_hatches_become_floor:
            return 0
        has_gate = branch and (branch.exit_feature or "").startswith("exit_")
        return self.where(HATCH) if has_gate and self.checked.is_portal_vault(self.place) else 0

    @shared
    def ways_out(self) -> int:
        """The cells from which a player can leave the level."""
        traps = self.roll.features.items()
        escapes = (cell for cell, spec in traps if any(word in spec.trap for word in _ESCAPES))
        return self.where(STAIRS + HATCH + EXIT + ESCAPE_TRAP) | self.board.bits(escapes)

    @shared
    def no_teleport(self) -> int:
        cells = self.masked("allow_tele_closets")
        for ban in TELEPORT_BANS:
            cells |= self.roll.properties.get(ban, 0)
        exempt = self.roll.tags.intersection([*TELEPORT_BANS, "allow_tele_closets"])
        return self.board.all if exempt else cells

    @shared
    def landings(self) -> int:
        """Where a teleport may put a player who cannot fly."""
        return self.where(_OPEN) & ~self.no_teleport

    def named_cells(self, field: str) -> dict[str, list[Marker]]:
        """The markers that have this property, by its value."""
        found = defaultdict(list)
        for marker in self.roll.markers:
            if (name := marker.properties.get(field)) is not None:
                found[str(name)].append(marker)
        return found

    @shared
    def transporters(self) -> list[tuple[int, int]]:
        """Each transporter's cell and its destination's."""
        ends = self.named_cells("_transporter_dest_name")
        return [
            (self.bit(start), self.bit(end))
            for name, starts in self.named_cells("_transporter_name").items()
            for start in starts
            for end in ends.get(name, ())
        ]

    def bit(self, marker: Marker) -> int:
        return self.board.bit((marker.x, marker.y))

    @shared
    def may_change(self) -> bool:
        """Whether something in the map could open a way during play."""
        harmless = ("cloud_type", "dst", "floor")  # fog machines and portals
        return self.checked.changes_terrain or any(
            marker.triggers and not any(field in marker.properties for field in harmless)
            for marker in self.roll.markers
        )

    def reached_from(self, start: int, passable: int) -> int:
        return self._spread(start, passable, self.transporters)

    def leading_to(self, end: int, passable: int) -> int:
        return self._spread(end, passable, [(to, start) for start, to in self.transporters])

    def _spread(self, start: int, passable: int, jumps: list[tuple[int, int]]) -> int:
        reached = 0
        while start:
            reached |= self.board.flood(start, passable & ~reached)
            start = 0
            for here, there in jumps:
                start |= there & passable & ~reached if here & reached else 0
        return reached

    @shared
    def havens(self) -> int:
        """The cells where a player is not stuck, or is no worse off than on arriving."""
        arrival = self.where(ARCH) if self.in_portal else 0
        return self.rim | self.ways_out | arrival

    @shared
    def stranded(self) -> int:
        """The cells that lead nowhere on foot."""
        return self.walkable & ~self.leading_to(self.havens, self.walkable)

    @shared
    def stranded_in_flight(self) -> int:
        if self.flyable == self.walkable:
            return self.stranded
        return self.flyable & ~self.leading_to(self.havens, self.flyable)

    @shared
    def start(self) -> int:
        """Where a player comes from: outside, the arch, or the zone with the most stairs."""
        if not self.encompass:
            return self.rim
        if self.in_portal and (arches := self.where(ARCH)):
            return arches
        stairs = self.where(STAIRS + EXIT)
        zones = self.zones(stairs)
        return max(zones, key=lambda z: ((z & stairs).bit_count(), z.bit_count()), default=0)

    @shared
    def reached(self) -> int:
        return self.reached_from(self.start, self.walkable)

    def zones(self, cells: int, passable: int | None = None) -> list[int]:
        """The zones that hold these cells; on foot, unless `passable` says otherwise."""
        passable = self.walkable if passable is None else passable
        cells &= passable
        found: list[int] | None = self.facts.get((cells, passable)) if cells else []
        if found is None:
            found = self.facts[cells, passable] = []
            while cells:
                found.append(self.board.flood(cells & -cells, passable))
                cells &= ~found[-1]
        return found

    @shared
    def is_sealed(self) -> bool:
        """Whether a vault has floor, but nothing open on its edge."""
        return bool(self.walkable and not self.encompass and not self.rim & self.flyable)

    @property
    def starting_stair(self) -> int:
        """Where the game begins, in an arrival vault."""
        arrival = self.game.era.arrival_tag in self.roll.tags
        return self.glyphs(b"{") & self.walkable if arrival else 0

    @cached_property
    def runes(self) -> int:
        if not (runes := [i for i in self.roll.items if "rune of zot" in i.spec.name.lower()]):
            return 0
        return self.board.bits((i.x, i.y) for i in runes if ("mimic", "") not in i.spec.modifiers)

    @cached_property
    def _subvaults(self) -> list[int]:
        return [subvault.bits(self.board) for subvault in self.roll.subvaults]

    @property
    def inlaid(self) -> int:
        """The cells that subvaults filled."""
        return reduce(or_, self._subvaults, 0)

    def off_the_floor(self, things: Sequence[T]) -> Iterator[tuple[T, Feature, int]]:
        """The monsters or items in a wall, deep water or lava, each with its terrain and cell."""
        sorts, width, unfit = self._sorts, self.roll.width, LIQUID + WALL
        for thing in things:
            if sorts[index := thing.y * width + thing.x] in unfit:
                yield thing, self.game.feature(self.roll.feature_at(thing.x, thing.y)), 1 << index

    def closets(self, landings: int, passable: int) -> list[int]:
        """The zones of these stranded cells that are this map's to answer for."""
        if not landings or not self.checked.teleports_at(self.place):
            return []
        if self.encompass and not self.havens:
            return []
        # A zone within one subvault, walls and all, is reported on that map.
        return [
            zone
            for zone in self.zones(landings, passable)
            if all(self.board.grow(zone) & ~cells for cells in self._subvaults)
        ]

    @property
    def game_marks_closets(self) -> bool:
        """Whether the builder itself will keep teleports out of any closet here."""
        return bool(self.branch) and marks_closets(self.game, self.place)

    @cached_property
    def vetoes(self) -> list[Vetoed]:
        """What the builder would throw the level away for, on any ground."""
        return vetoes_of(self.roll, self.place, self.checked, self.facts)
