"""The order in which the game picks the maps of one level.

The builder places what is picked. `mapstat` only counts it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.dungeon_plan import TEMPLE, god_of, temple_sizes
from levdes.engine.level.picking import is_usable, pick, selector_of
from levdes.engine.level.place_stairs import HATCH_UP, UP
from levdes.engine.roll.selection import Query, tag_value
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.builder_state import DungeonPlan
from levdes.engine.state.level import Role, Veto

DRAWN_PORTALS = ("Abyss", "Pan", "Lab")
"""These have layouts. Any other portal leads to one map that fills its level."""
PAN_LORDS = ("mnoleg", "lom_lobon", "cerebov", "gloorx_vloq")
OTHER_GAMES = frozenset({"sprint", "tutorial", "arena"})
ROOMS = {"vaults_room": (50, 6), "vaults_empty": (40, 12), "vaults_hard": (10, 1)}
"""The rooms of the Vaults by tag: each kind's weight, and the most that a level has."""
RARE_ROOMS = {
    "vaults_ghost": 10,
    "vaults_wizlab": 5,
    "vaults_desolation": 5,
    "vaults_necropolis": 3,
    "vaults_gulch": 6,
}
"""Those that a level has one of, with a chance in a hundred."""
ROOMS_A_LEVEL = 10
MOST_EXTRAS = 30
TRIES_WITHOUT_RANDOM_MAPS = 5

_ROOMY = ("basic", "rooms")
"""The layouts that can have a special room."""
_PICKED_TAGS = ("layout", "pan", "abyss", "minotaur", "lab", "special_room", "place_unique")
_PICKED_PREFIXES = ("temple_", "vaults_", "abyss_")


def builders_tag(summary: Summary, game: Game) -> str:
    """A tag that the builder itself picks maps by, if the map has one."""
    entrances = {f"{branch.lower()}_entry" for branch in game.branches}
    gateways = {gateway.tag for gateway in game.builder_traits.gateways}
    known = {game.era.arrival_tag, *PAN_LORDS, *_PICKED_TAGS, *entrances, *gateways}
    tags = (tag for tag in summary.tags if tag in known or tag.startswith(_PICKED_PREFIXES))
    return min(tags, default="")


class VaultRequest(NamedTuple):
    """A picked map, and what the builder supplies it with."""

    map: Summary
    role: Role
    parameters: tuple[str, ...] = ()
    altars: Sequence[str] = ()
    """For its `B` glyphs."""
    stair: str | None = None
    """For an old map's `O`."""


class BuildSequence(ABC):
    def __init__(
        self,
        ctx: RollContext,
        plan: DungeonPlan,
        portal: str | None = None,
        random_maps: bool = True,
    ) -> None:
        """`portal` is the tag that an old portal names its destination by."""
        self.ctx, self.plan, self.portal, self.random_maps = ctx, plan, portal, random_maps
        self.game, self.place, self.dice = ctx.game, ctx.state.place, ctx.dice
        self.rules, self.selector = ctx.game.builder_traits, selector_of(ctx)
        self.branch = ctx.game.branches[ctx.state.place.branch]

    @property
    @abstractmethod
    def layout(self) -> str:
        """The type of the level's layout, or nothing while it has none."""

    @abstractmethod
    def start(self, primary: VaultRequest | None) -> None:
        """Place the first map, if there is one. Unless it fills the level, lay the level out."""

    @abstractmethod
    def put(self, request: VaultRequest) -> bool:
        """Whether the map found room."""

    @abstractmethod
    def has(self, feature: str) -> bool: ...

    @abstractmethod
    def put_feature(self, feature: str) -> None: ...

    @abstractmethod
    def put_minotaur(self) -> None:
        """The end of a labyrinth that no map has given one."""

    def reach(self, role: Role) -> None:  # noqa: B027
        """Called before the maps of each role are picked."""

    def after_vaults(self) -> None:  # noqa: B027
        """Called once all maps are placed but the uniques."""

    def run(self) -> None:
        primary = self.choose_primary()
        self.start(primary)
        if self.place.branch == "Lab":
            self._put_labyrinth()
        elif self.place.branch == "Abyss":
            self._put_abyss()
        elif self.is_old_portal:
            return
        # Even an overwritable map that fills the level keeps the usual maps out.
        fills = primary and primary.map.orient == "encompass" and "layout" not in primary.map.tags
        picks = self.random_maps and self.place.branch != "Lab"
        roomy = self.layout != "encompass" and not fills
        if self.place.branch == "D":
            self._put_overflow_temples()
        self.reach("entrance")
        self._put_entrances(roomy and self.random_maps)
        self.reach("chance")
        if picks:
            self._put_chance_maps()
        self.reach("minivault")
        if picks and roomy:
            self._put_minivaults()
        self.reach("extra")
        if picks and roomy:
            self._put_extras()
        self.after_vaults()
        if picks:
            self._put_uniques()

    @property
    def is_old_portal(self) -> bool:
        return self.place.branch == "Port"

    def choose_primary(self) -> VaultRequest | None:
        plan, place = self.plan, self.place
        if place == TEMPLE and plan.temple and is_usable(self.ctx, plan.temple):
            size = f"temple_altars_{plan.temple_size}" * bool(temple_sizes(plan.temple))
            return VaultRequest(plan.temple, "primary", (size,), plan.altars)
        if place.branch == "Lab":
            return None
        found = self._by_setting() or self._pick("place", mini=False, extra=self._plain)
        if not found and place == Place("D", 1):
            found = self._tagged(self.game.era.arrival_tag, any_depth=True)
        if found:
            return VaultRequest(found, "primary", ("",))
        if self.branch.portal and (place.branch == "Abyss" or not self.game.era.portal_branches):
            return None
        if self.random_maps or self.branch.portal:
            found = self._pick("depth", mini=False, extra=self._plain, rolls_chances=True)
        # Outside the main dungeon, old games keep all but whole-level maps for later.
        late = not self.rules.extras_apart and place.branch != "D"
        fits = found and (not late or found.orient == "encompass")
        return VaultRequest(found, "primary") if found and fits else None

    def put_rooms(self) -> None:
        """Stands in for the game's layouts of the Vaults, where they are not run."""
        for name, place in self.plan.entrances.items():
            if place == self.place and not self.has(self.game.branches[name].entry_feature or ""):
                self._put_tagged(f"vaults_entry_{name.lower()}", "room")
        for tag, percent in RARE_ROOMS.items() if self.random_maps else ():
            if self.selector.tagged(tag) and self.dice.chance(percent, 100):
                self._put_tagged(tag, "room")
        left = {tag: most for tag, (_, most) in ROOMS.items()}
        for _ in range(ROOMS_A_LEVEL if self.random_maps else 0):
            kinds = [tag for tag in ROOMS if left[tag]]
            tag = kinds[self.dice.weighted([ROOMS[kind][0] for kind in kinds])]
            left[tag] -= self._put_tagged(tag, "room")

    @property
    def _plain(self) -> bool | None:
        """What to ask of the `extra` tag when any map that is not an extra would do."""
        return False if self.rules.extras_apart else None

    def _pick(self, by: Any, **query: Any) -> Summary | None:
        return pick(self.ctx, Query(by, self.place, layout=self.layout, **query))

    def _tagged(self, tags: str, any_depth: bool = False) -> Summary | None:
        old = not self.rules.chance_is_a_step
        return self._pick("tag", tags=tags, any_depth=any_depth, rolls_chances=old)

    def _put_tagged(self, tags: str, role: Role, stair: str | None = None) -> bool:
        found = self._tagged(tags)
        return bool(found and self.put(VaultRequest(found, role, stair=stair)))

    def _by_setting(self) -> Summary | None:
        """The maps that only the kind of level calls for."""
        if self.portal:
            return self._tagged(self.portal, any_depth=True)
        if self.place.branch != "Pan":
            return None
        lords = [lord for lord in PAN_LORDS if f"uniq_{lord}" not in self.ctx.state.used.game]
        seen = self.ctx.state.used.pan_levels
        odds = (seen, 19 + seen) if self.rules.portals_by_depth else (1, 4)
        if lords and self.dice.chance(*odds):
            return self._tagged(self.dice.pick(lords), any_depth=True)
        return None if self.rules.portals_by_depth else self._tagged("pan")

    def _put_labyrinth(self) -> None:
        def draw(tag: str, mini: bool) -> Summary | None:
            if self.rules.portals_by_depth:
                return self._pick("depth", mini=mini, rolls_chances=True)
            return self._tagged(tag, any_depth=True)

        if not any(map(self.has, (self.branch.exit_feature or "", HATCH_UP, *UP))):
            lair = draw("minotaur", mini=False)
            if not (lair and self.put(VaultRequest(lair, "minivault"))):
                self.put_minotaur()
        seen: set[Summary] = set()
        while (found := draw("lab", mini=True)) and found not in seen:
            seen.add(found)
            if not self.put(VaultRequest(found, "minivault")):
                break

    def _put_abyss(self) -> None:
        """The game adds these as the Abyss shifts. One piece of it has to stand for all."""
        if self.random_maps:
            if not self.rules.portals_by_depth:
                self._put_tagged("abyss", "extra")
            elif found := self._pick("depth", mini=False, rolls_chances=True):
                self.put(VaultRequest(found, "extra"))
            self._put_tagged("abyss_exit", "minivault")
            if self.place.depth >= 3 and self.dice.chance(1, 2):
                self._put_tagged("abyss_rune", "minivault")

    def _put_overflow_temples(self) -> None:
        for altars in self.plan.overflow.get(self.place.depth, ()) if self.random_maps else ():
            gods = [god_of(altar) for altar in altars]
            choices = [self.rules.generic_temple.format(len(gods))]
            if len(gods) > 1 or self.dice.chance(1, 2):
                if len(gods) == 1 and self.rules.altar_tag + gods[0] in self.ctx.state.used.game:
                    continue
                own = [f"temple_overflow_{god}" for god in gods]
                choices.insert(0, " ".join([self.rules.own_temple.format(len(gods)), *own]).strip())
            for tags in choices:
                if found := self._tagged(tags):
                    if not self.put(VaultRequest(found, "minivault", (tags,), altars)):
                        raise Veto("there is no room for the altars of this level", "no-room")
                    break

    def _put_entrances(self, with_maps: bool) -> None:
        wanted = [
            (self.game.branches[name].entry_feature, f"{name.lower()}_entry")
            for name, place in self.plan.entrances.items()
            if place == self.place and not self._is_entered_otherwise(name)
        ]
        for gateway in self.rules.gateways if self.place.branch == "D" else ():
            depth = self.place.depth
            if depth == gateway.always_at or (
                depth in gateway.depths and self.dice.chance(1, gateway.one_in)
            ):
                wanted.append((gateway.feature, gateway.tag))
        for feature, tag in wanted:
            if not feature or self.has(feature):
                continue
            if with_maps and self._put_tagged(tag, "entrance", feature):
                continue
            if with_maps and tag == "temple_entry" and self.rules.temple_needs_entry_map:
                self._put_least_temple_entry(feature)
            elif "portal" not in feature:  # a bare one has no marker to say where it leads
                self.put_feature(feature)

    def _put_least_temple_entry(self, feature: str) -> None:
        if not (least := self.ctx.maps.named("temple_entry_dummy")):
            self.put_feature(feature)
        elif not self.put(VaultRequest(least, "entrance", stair=feature)):
            raise Veto("there is no room for the entrance to the Temple", "no-room")

    def _is_entered_otherwise(self, branch: str) -> bool:
        """The hells have their gates from maps, or from the era's gateways."""
        return "Hell" in (branch, self.game.branches[branch].parent)

    def _put_chance_maps(self) -> None:
        if not self.rules.chance_is_a_step:
            return
        query = Query("chance", self.place, rolls_chances=True, layout=self.layout)
        maps = self.selector.chance_maps(query, lambda m: is_usable(self.ctx, m), self.dice)
        self.dice.shuffle(maps)
        for found in maps:
            if "dummy" in found.tags:
                continue
            if not (is_usable(self.ctx, found) and self.put(VaultRequest(found, "chance"))):
                group = tag_value(found.tags, "chance_")
                if group:
                    self._put_tagged(f"fallback_{group}", "chance")

    def _put_minivaults(self) -> None:
        if not self.game.era.portal_branches:
            self._put_old_specialities()
        if found := self._pick("place", mini=True):
            self.put(VaultRequest(found, "minivault"))
        for _ in range(MOST_EXTRAS):
            if found := self._pick("depth", mini=True, rolls_chances=True):
                self.put(VaultRequest(found, "minivault"))
            if not found or not self.selector.is_extra(found, self.place):
                break

    def _put_old_specialities(self) -> None:
        if self.layout == "shoals" and self.place.depth == self.branch.levels:
            for tag in ("shoal_rune_hut", *["shoal_hut"] * 6):
                self._put_tagged(tag, "minivault")
        elif self.rules.special_rooms and self.layout in _ROOMY and self.dice.chance(1, 5):
            self._put_tagged("special_room", "room")

    def _put_extras(self) -> None:
        extra = True if self.rules.extras_apart else None
        for _ in range(MOST_EXTRAS if self.place.branch != "D" else 0):
            found = self._pick("depth", mini=False, extra=extra, rolls_chances=True)
            if not found or found.orient == "encompass":
                break
            if not (
                self.put(VaultRequest(found, "extra")) and self.selector.is_extra(found, self.place)
            ):
                break

    def _put_uniques(self) -> None:
        """Half the levels have one, fewer where under five are left, and so on."""
        query = Query("tag", self.place, "place_unique", layout=self.layout)
        placed = 0
        while self.dice.chance(1, 2 + max(placed - 2, 0)):
            maps = self.selector.table(query).maps
            left = sum("dummy" not in m.tags and is_usable(self.ctx, m) for m in maps)
            if not self.dice.chance(left, 5) or not (found := self._tagged("place_unique")):
                break
            placed += self.put(VaultRequest(found, "extra"))
