"""A game's selection of maps, with nothing built."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from levdes.core.findings import Finding
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.attempt import Fallback, LevelAttempt
from levdes.engine.level.choose_layout import pick_layout
from levdes.engine.level.dungeon_plan import plan_game
from levdes.engine.level.open_ground import own_veto
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_stairs import must_be_connected
from levdes.engine.level.place_vault import BrokenMap, layout_after, run_later
from levdes.engine.level.sequence import (
    TRIES_WITHOUT_RANDOM_MAPS,
    BuildSequence,
    VaultRequest,
    builders_tag,
)
from levdes.engine.level.write_vault import is_overwritable
from levdes.engine.mapstat.space import LevelSpace
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import Detail, RollContext
from levdes.engine.runtime.roll_map import build
from levdes.engine.state.builder_state import DungeonPlan
from levdes.engine.state.level import Role, Veto
from levdes.engine.state.maps_in_play import Maps

OLD_PORTALS = Place("Port", 1)
MOST_ROLLS = 60
"""On one level. With room for all, a map that places itself would never stop."""
PAN_LEVELS_SEEN = 5
"""A game has one level of Pandemonium, which stands for a typical one."""
_WALLS = frozenset(b"xXcvbmnotGIwl")
_GAME_WORK, _LEVEL_WORK, _ROLL_WORK = 5, 2, 20


@dataclass
class Tally:
    games: int = 0
    games_with: Counter[str] = field(default_factory=Counter)
    """By map, the games that have it at least once."""
    uses: Counter[tuple[str, Place]] = field(default_factory=Counter)
    errors: set[Finding] = field(default_factory=set)
    """Those of the counted maps that were rolled."""
    losses: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By counted map and reason, the times that it was picked and did not stay."""
    work: int = 0
    """Roughly in tenths of a millisecond, and the same on every machine."""

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.games_with += other.games_with
        self.uses += other.uses
        self.errors |= other.errors
        self.losses += other.losses
        self.work += other.work


class Interest:
    """The maps that are counted, and those that must be rolled because they may bring one in."""

    def __init__(
        self, maps: Maps, wanted: Collection[Summary], game: Game, rolls_all: bool = False
    ) -> None:
        """`rolls_all` has every counted map rolled, to see whether the builder would veto it."""
        self._rolls_all = rolls_all
        self._walled: dict[Summary, float] = {}
        self._maps, self.names = maps, frozenset(summary.name for summary in wanted)
        self._files = {summary.file for summary in wanted}
        self._tags = {tag for summary in wanted for tag in summary.tags}
        hosts = [summary for summary in maps.all() if summary.subvault_tags]
        hosted = {tag for host in hosts for tag in host.subvault_tags}
        while more := [host for host in hosts if not self._tags.isdisjoint(host.subvault_tags)]:
            hosts = [host for host in hosts if host not in more]
            self._tags.update(tag for host in more for tag in host.tags)
        by_tag = (s for s in wanted if not s.place and (not s.depths or "unrand" in s.tags))
        self._any_left_to_lua = any(
            s.tags.isdisjoint(hosted) and not builders_tag(s, game) for s in by_tag
        )
        self._known: dict[Summary, bool] = {}
        self._placers: dict[str, bool] = {}

    def must_roll(self, summary: Summary) -> bool:
        if summary not in self._known:
            self._known[summary] = self._matters(summary)
        return self._known[summary]

    def is_host(self, summary: Summary) -> bool:
        """Whether a counted map may be among its subvaults."""
        return not self._tags.isdisjoint(summary.subvault_tags)

    def walled(self, summary: Summary) -> float:
        """The share of a map's edge that the builder's zones cannot cross, going by its rows."""
        if "transparent" not in summary.tags:
            return 1
        if summary not in self._walled:
            found = self._maps.source(summary.name)
            rows = [row.glyphs.strip() for row in found[1].rows] if found else []
            edge = b"".join([*rows[:1], *rows[-1:], *(row[:1] + row[-1:] for row in rows[1:-1])])
            self._walled[summary] = sum(glyph in _WALLS for glyph in edge) / max(len(edge), 1)
        return self._walled[summary]

    def _matters(self, summary: Summary) -> bool:
        if any(problem.severity == "error" for problem in summary.problems):
            return False
        if self.is_host(summary):
            return True
        found = self._maps.source(summary.name)
        if not found:
            return False
        file, source = found
        if summary.name in self.names and (self._rolls_all or source.lua("veto")):
            return True
        if summary.place and not summary.width and self._any_left_to_lua:
            return True  # it makes the whole level, maybe through the game's library
        if file.path not in self._placers:
            # A prelude's helper may do the placing, so the whole file is searched.
            names_one = file.path in self._files or any(f'"{t}"' in file.text for t in self._tags)
            self._placers[file.path] = names_one and (
                "place_map" in file.text or "dst" in file.text
            )
        return self._placers[file.path] and bool(source.lua() or source.headers("MARKER"))


class _AttemptOn(LevelAttempt):
    """A level that is really built, on a first map that has been picked."""

    def __init__(self, primary: VaultRequest, simulated: "SimulatedLevel") -> None:
        super().__init__(simulated.ctx, simulated.plan, simulated.portal, None, Fallback.NONE)
        self._primary = primary

    def choose_primary(self) -> VaultRequest:
        return self._primary


class SimulatedLevel(BuildSequence):
    """One level."""

    def __init__(
        self,
        ctx: RollContext,
        plan: DungeonPlan,
        portal: str | None,
        interest: Interest,
        random_maps: bool,
    ) -> None:
        super().__init__(ctx, plan, portal, random_maps)
        self._interest, self._layout = interest, ""
        self.names: list[str] = []
        self.destinations: list[str] = []
        """The tags that its old portals lead to."""
        self.errors: set[Finding] = set()
        self.losses: list[tuple[str, str]] = []
        self.rolls = 0
        self._primary: VaultRequest | None = None
        self._space = LevelSpace(ctx.game, ctx.state.place, ctx.dice)
        self._entrances: set[str] = set()

    @property
    def layout(self) -> str:
        return self._layout

    def run(self) -> None:
        primary = self._primary = super().choose_primary()
        if not (primary and self._is_its_own_ground(primary.map)):
            super().run()
            return
        self.rolls += MOST_ROLLS
        self.ctx.state.level, attempt = None, _AttemptOn(primary, self)
        try:
            attempt.build()
        except BrokenMap as broken:
            self._fail(primary.map, broken.problem)
            raise Veto(str(broken)) from None
        finally:
            self.ctx.state.level = None
        for vault in attempt.level.vaults:
            self.names += [vault.name, *(subvault.name for subvault in vault.roll.subvaults)]

    def choose_primary(self) -> VaultRequest | None:
        return self._primary

    def _is_its_own_ground(self, summary: Summary) -> bool:
        """Only building such a level shows what room its maps have, and whether it is vetoed."""
        is_ground = is_overwritable(summary.tags) and "layout" not in summary.tags
        is_tested = must_be_connected(self.place, self.game)
        return is_ground and is_tested and self._interest.must_roll(summary)

    def start(self, primary: VaultRequest | None) -> None:
        if primary and not self.put(primary) and self.random_maps:
            raise Veto(f"{primary.map.name} could not be placed")
        if not self._layout:
            self._lay_out(primary.map if primary else None)

    def _lay_out(self, primary: Summary | None) -> None:
        layout = pick_layout(self.ctx, (primary.tags, primary.orient) if primary else None)
        self._space.add_layout()
        if layout.map and self._interest.is_host(layout.map):
            self._count(self.ctx, layout.map, "layout")
        elif layout.map:
            self.ctx.state.used.add(layout.map.name, layout.map.tags)
            self.names.append(layout.map.name)
        self._layout = layout.kind
        if layout.kind == "vaults":
            self.put_rooms()

    def put(self, request: VaultRequest) -> bool:
        if not self._find_room(request.map, request.role):
            return False
        ctx = self.ctx.with_parameters(request.parameters)
        if not self._count(ctx, request.map, request.role):
            return False
        self._entrances.update([request.stair] if request.stair else [])
        return True

    def has(self, feature: str) -> bool:
        return feature in self._entrances

    def put_feature(self, feature: str) -> None:
        self._entrances.add(feature)

    def put_minotaur(self) -> None:
        """He is no map."""

    def _find_room(self, summary: Summary, role: Role) -> bool:
        """Raises Veto if the map cuts the level in two."""
        if not summary.width or "overwrite_floor_cell" in summary.tags:
            return True
        # The Vaults make room for their rooms, and other maps may lie over an overwritable one.
        if self._layout != "encompass" and (role == "room" or is_overwritable(summary.tags)):
            return True
        if self._layout == "encompass" or not self._space.claim(summary, role == "primary"):
            self._lose(summary, "there was no room for it")
            return False
        is_tested = summary.orient != "encompass" and self.place.branch != "Abyss"
        walled = self._interest.walled(summary) if is_tested else 0
        if walled and self._space.cuts_the_level(summary, walled, self._layout, role == "primary"):
            raise Veto(f"{summary.name} cut the level in two")
        return True

    def _lose(self, summary: Summary, reason: str) -> None:
        if summary.name in self._interest.names:
            self.losses.append((summary.name, reason))

    def _count(self, ctx: RollContext, summary: Summary, role: Role) -> bool:
        builder = ctx.state.builder
        ctx.state.level, builder.children = None, []
        rolls = (
            self.rolls < MOST_ROLLS
            and self._interest.must_roll(summary)
            and not self._is_deep_in_a_ziggurat
        )
        roll = build(ctx, summary.name) if rolls else None
        self.rolls += rolls
        if roll and roll.error:
            self._fail(summary, roll.error)
            return False
        if roll and role != "room" and (veto := own_veto(roll, role, self.place, self.game)):
            self._lose(summary, f"the level was vetoed, as {veto.message}")
            raise Veto(veto.message)
        ctx.state.used.add(summary.name, summary.tags)
        self.names.append(summary.name)
        self._layout = layout_after(summary.tags, summary.orient, self._layout)
        if roll:
            self.names += [subvault.name for subvault in roll.subvaults]
            marked = (marker.properties.get("dst") for marker in roll.markers)
            self.destinations += [tag for tag in marked if isinstance(tag, str)]
            if error := run_later(ctx, summary.name, "post_place"):
                self._fail(summary, error)
            for child in builder.children:
                # Old games let a child clobber what is there, and so do maps that fill a level.
                clobbers = self._layout == "encompass" or not self.game.era.hooks
                if clobbers or self._find_room(child, "child"):
                    self._count(ctx, child, "child")
        return True

    def _fail(self, summary: Summary, error: Finding) -> None:
        """A map that overruns its limit would do so in every game, so it ends the simulation."""
        if error.rule == "limit-exceeded":
            raise BrokenMap(summary.name, error)
        if error.severity == "error" and summary.name in self._interest.names:
            self.errors.add(replace(error, seed=None, place=None))

    @property
    def _is_deep_in_a_ziggurat(self) -> bool:
        """Its levels are all drawn by one slow map, and few players see many of them."""
        return self.place.branch == "Zig" and self.place.depth > 1


def _count_level(
    ctx: RollContext,
    place: Place,
    plan: DungeonPlan,
    portal: str | None,
    interest: Interest,
    tally: Tally,
) -> SimulatedLevel:
    """The first try that is not vetoed. If all are, the game has no such level."""
    rules = ctx.game.builder_traits
    ctx.state.place = place
    ctx.state.used.start_level(place.branch, rules.abyss_has_own_maps)
    used = ctx.state.used
    for left in reversed(range(rules.tries)):
        ctx.state.used = used.copy()
        simulated = SimulatedLevel(ctx, plan, portal, interest, left >= TRIES_WITHOUT_RANDOM_MAPS)
        try:
            simulated.run()
            return simulated
        except BrokenMap:
            raise
        except Veto:
            simulated.names = []
        finally:
            tally.errors |= simulated.errors
            tally.losses.update(simulated.losses)
            tally.work += _LEVEL_WORK + _ROLL_WORK * simulated.rolls
    ctx.state.used = used
    return simulated


def count_game(ctx: RollContext, interest: Interest, tally: Tally, levels: Sequence[Place]) -> None:
    """Select the maps of those of these levels that one game has, and add them to a tally."""
    # Only a traced roll keeps its markers, which say where an old portal leads.
    ctx = replace(ctx, detail=Detail(looks=False, steps=not ctx.game.era.portal_branches))
    ctx.state.builder.whole_game, ctx.state.used.pan_levels = True, PAN_LEVELS_SEEN
    plan = plan_game(selector_of(ctx), ctx.maps, ctx.dice)
    present = (place for place in levels if plan.includes(ctx.game.branches[place.branch]))
    visits: list[tuple[Place, str | None]] = [(p, None) for p in present if p != OLD_PORTALS]
    uses = []
    for place, portal in visits:
        simulated = _count_level(ctx, place, plan, portal, interest, tally)
        uses += [(name, place) for name in simulated.names if name in interest.names]
        if not ctx.game.era.portal_branches:
            portals = dict.fromkeys((OLD_PORTALS, tag) for tag in simulated.destinations)
            visits += [visit for visit in portals if visit not in visits]
    tally.games += 1
    tally.work += _GAME_WORK
    tally.uses.update(uses)
    tally.games_with.update({name for name, _ in uses})
