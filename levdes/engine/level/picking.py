"""The level that a game is building, and picking a map for it."""

from levdes.core.topics import recording
from levdes.engine.roll.selection import Query, Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.level import INSIDE, Level

_SPECIES_CODES = {"Gargoyle": "gr", "Merfolk": "mf", "Demigod": "dg", "Demonspawn": "ds"}


def level_of(ctx: RollContext) -> Level:
    if ctx.state.level is None:
        ctx.state.level = ctx.state.builder.scratch = Level(ctx.state.place)
        ctx.state.level.fill(INSIDE, "floor")
    return ctx.state.level


def on_scratch(ctx: RollContext) -> bool:
    return level_of(ctx) is ctx.state.builder.scratch


def selector_of(ctx: RollContext, tags: str = "") -> Selector:
    """One that knows at least the maps with these tags; with none, all maps."""
    known = ctx.maps.selectors
    tags = "" if ctx.state.builder.whole_game else tags
    if tags not in known:
        with recording():  # the selector notes what is really asked of it
            known[tags] = Selector(ctx.maps.subvaults(tags) if tags else ctx.maps.all(), ctx.game)
    return known[tags]


def is_usable(ctx: RollContext, summary: Summary) -> bool:
    return (
        ctx.state.used.allows(summary)
        and summary.name not in ctx.state.builder.withheld
        and f"no_species_{_species_code(ctx.state.player.race)}" not in summary.tags
    )


def pick(ctx: RollContext, query: Query) -> Summary | None:
    """Drawing a `dummy` is drawing nothing."""
    selector = selector_of(ctx, query.tags)
    found = selector.pick(query, lambda summary: is_usable(ctx, summary), ctx.dice)
    return None if not found or "dummy" in found.tags else found


def _species_code(race: str) -> str:
    first, _, second = race.lower().partition(" ")
    return _SPECIES_CODES.get(race) or (first[:1] + second[:1] if second else first[:2])
