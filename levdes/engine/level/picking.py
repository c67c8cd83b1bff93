"""What the builder and the natives share within one game."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from levdes.core.rect import Rect
from levdes.engine.level.dungeon_plan import DungeonPlan
from levdes.engine.roll.selection import Query, Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import Maps, RollContext
from levdes.engine.state.level import INSIDE, Level

_SPECIES_CODES = {"Gargoyle": "gr", "Merfolk": "mf", "Demigod": "dg", "Demonspawn": "ds"}
_selectors: WeakKeyDictionary[Maps, dict[str, Selector]] = WeakKeyDictionary()


@dataclass
class BuilderState:
    scratch: Level | None = None
    """Bare floor that stands in for the level while a map is rolled by itself."""
    children: list[Summary] = field(default_factory=list)
    """The maps that were asked for on the scratch level. They are used up, but not rolled."""
    plan: DungeonPlan | None = None
    whole_game: bool = False
    """Whether all the game's maps are loaded anyway. One roll loads only those that it names."""
    withheld: set[str] = field(default_factory=set)
    """What no pick may take: the map that a level is built around, and those found broken."""
    room: Rect | None = None
    """The special room that is being filled."""
    last_error: str = ""


def level_of(ctx: RollContext) -> Level:
    if ctx.level is None:
        ctx.level = ctx.state(BuilderState).scratch = Level(ctx.place)
        ctx.level.fill(INSIDE, "floor")
    level: Level = ctx.level
    return level


def on_scratch(ctx: RollContext) -> bool:
    return level_of(ctx) is ctx.state(BuilderState).scratch


def selector_of(ctx: RollContext, tags: str = "") -> Selector:
    """One that knows at least the maps with these tags; with none, all maps."""
    known = _selectors.setdefault(ctx.maps, {})
    tags = "" if ctx.state(BuilderState).whole_game else tags
    if tags not in known:
        known[tags] = Selector(ctx.maps.subvaults(tags) if tags else ctx.maps.all(), ctx.game)
    return known[tags]


def is_usable(ctx: RollContext, summary: Summary) -> bool:
    return (
        ctx.used.allows(summary)
        and summary.name not in ctx.state(BuilderState).withheld
        and f"no_species_{_species_code(ctx.player.race)}" not in summary.tags
    )


def pick(ctx: RollContext, query: Query) -> Summary | None:
    """Drawing a `dummy` is drawing nothing."""
    selector = selector_of(ctx, query.tags)
    found = selector.pick(query, lambda summary: is_usable(ctx, summary), ctx.dice)
    return None if not found or "dummy" in found.tags else found


def _species_code(race: str) -> str:
    first, _, second = race.lower().partition(" ")
    return _SPECIES_CODES.get(race) or (first[:1] + second[:1] if second else first[:2])
