"""A game's selection of maps, with nothing built."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from levdes.core.findings import Finding
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.dungeon_plan import plan_game
from levdes.engine.level.picking import selector_of
from levdes.engine.level.place_vault import BrokenMap, layout_after, run_later
from levdes.engine.level.sequence import BuildSequence, VaultRequest, builders_tag
from levdes.engine.level.write_vault import is_overwritable
from levdes.engine.mapstat.space import LevelSpace
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import Detail, RollContext
from levdes.engine.runtime.roll_map import build
from levdes.engine.state.builder_state import DungeonPlan
from levdes.engine.state.maps_in_play import Maps

OLD_PORTALS = Place("Port", 1)
MOST_ROLLS = 60
"""On one level. With room for all, a map that places itself would never stop."""
_GAME_WORK, _LEVEL_WORK, _ROLL_WORK = 5, 2, 20


@dataclass
class Tally:
    games: int = 0
    games_with: Counter[str] = field(default_factory=Counter)
    """By map, the games that have it at least once."""
    uses: Counter[tuple[str, Place]] = field(default_factory=Counter)
    errors: set[Finding] = field(default_factory=set)
    """Those of the counted maps that were rolled."""
    work: int = 0
    """Roughly in tenths of a millisecond, and the same on every machine."""

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.games_with += other.games_with
        self.uses += other.uses
        self.errors |= other.errors
        self.work += other.work


class Interest:
    """The maps that are counted, and those that must be rolled because they may bring one in."""

    def __init__(self, maps: Maps, wanted: Collection[Summary], game: Game) -> None:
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

    def _matters(self, summary: Summary) -> bool:
        if any(problem.severity == "error" for problem in summary.problems):
            return False
        if self.is_host(summary):
            return True
        found = self._maps.source(summary.name)
        if not found:
            return False
        file, source = found
        if summary.name in self.names and source.lua("veto"):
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


class SimulatedLevel(BuildSequence):
    """One level."""

    def __init__(
        self, ctx: RollContext, plan: DungeonPlan, portal: str | None, interest: Interest
    ) -> None:
        super().__init__(ctx, plan, portal)
        self._interest, self._layout = interest, ""
        self.names: list[str] = []
        self.destinations: list[str] = []
        """The tags that its old portals lead to."""
        self.errors: set[Finding] = set()
        self.rolls = 0
        self._space = LevelSpace(ctx.dice)
        self._entrances: set[str] = set()

    @property
    def layout(self) -> str:
        return self._layout

    def start(self, primary: VaultRequest | None) -> None:
        if primary:
            self.put(primary)
        if not self._layout:
            self.lay_out(*([primary.map.tags] if primary else []))

    def draw(self, layout: str, stands_for: Summary | None) -> None:
        self._layout = layout
        self._space.add_stairs()
        if stands_for and self._interest.is_host(stands_for):
            self._count(self.ctx, stands_for)
            self._layout = layout
        elif stands_for:
            self.ctx.state.used.add(stands_for.name, stands_for.tags)
            self.names.append(stands_for.name)

    def put(self, request: VaultRequest) -> bool:
        if not self._has_room_for(request):
            return False
        if not self._count(self.ctx.with_parameters(request.parameters), request.map):
            return False
        self._entrances.update([request.stair] if request.stair else [])
        return True

    def has(self, feature: str) -> bool:
        return feature in self._entrances

    def put_feature(self, feature: str) -> None:
        self._entrances.add(feature)

    def put_minotaur(self) -> None:
        """He is no map."""

    def _has_room_for(self, request: VaultRequest) -> bool:
        summary = request.map
        if not summary.width or "overwrite_floor_cell" in summary.tags:
            return True
        if self._layout == "encompass":
            return False
        # The Vaults make room for their rooms, and other maps may lie over an overwritable one.
        exempt = request.role == "room" or is_overwritable(summary.tags)
        return exempt or self._space.claim(summary)

    def _count(self, ctx: RollContext, summary: Summary) -> bool:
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
                self._count(ctx, child)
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


def count_game(ctx: RollContext, interest: Interest, tally: Tally, levels: Sequence[Place]) -> None:
    """Select the maps of those of these levels that one game has, and add them to a tally."""
    # Only a traced roll keeps its markers, which say where an old portal leads.
    ctx = replace(ctx, detail=Detail(looks=False, steps=not ctx.game.era.portal_branches))
    ctx.state.builder.whole_game = True
    plan = plan_game(selector_of(ctx), ctx.maps, ctx.dice)
    present = (place for place in levels if plan.includes(ctx.game.branches[place.branch]))
    visits: list[tuple[Place, str | None]] = [(p, None) for p in present if p != OLD_PORTALS]
    uses = []
    for place, portal in visits:
        ctx.state.place = place
        ctx.state.used.start_level(place.branch)
        simulated = SimulatedLevel(ctx, plan, portal, interest)
        simulated.run()
        uses += [(name, place) for name in simulated.names if name in interest.names]
        tally.errors |= simulated.errors
        tally.work += _LEVEL_WORK + _ROLL_WORK * simulated.rolls
        if not ctx.game.era.portal_branches:
            portals = dict.fromkeys((OLD_PORTALS, tag) for tag in simulated.destinations)
            visits += [visit for visit in portals if visit not in visits]
    tally.games += 1
    tally.work += _GAME_WORK
    tally.uses.update(uses)
    tally.games_with.update({name for name, _ in uses})
