"""Which type of layout a level gets. The game's layout maps set the odds, but are not run."""

from collections.abc import Sequence

from levdes.engine.level.picking import pick
from levdes.engine.roll.selection import Query, suits_layout, tag_value
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import RollContext

PICKS = 30

_FIXED = {"Abyss": "abyss", "Lab": "labyrinth"}
_BY_BRANCH = {
    "Orc Slime Hive Spider": ("caves",),
    "Lair Geh Coc": ("caves", "rooms", "open"),
    "Swamp": ("swamp",),
    "Shoals Shoal": ("shoals",),
    "Dis Vault": ("city",),
    "Vaults": ("vaults",),
    "Pan Tar Zot": ("divisions", "open", "caves"),
}
_ELSEWHERE = ("rooms", "rooms", "rooms", "rooms", "city", "open", "caves", "cross")


def choose_layout(ctx: RollContext, tags: Sequence[frozenset[str]]) -> tuple[str, Summary | None]:
    """A type that suits maps with these tags, and the game's map that was drawn for it."""
    branch = ctx.state.place.branch
    if branch in _FIXED:
        return _FIXED[branch], None

    def suits(layout: str) -> bool:
        return all(suits_layout(each, layout) for each in tags)

    found = None
    for _ in range(PICKS):
        found = pick(ctx, Query("tag", ctx.state.place, "layout", rolls_chances=True))
        layout = tag_value(found.tags, "layout_type_") if found else ""
        if not found or not layout:
            break
        if suits(layout):
            return layout, found
        found = None
    usual = next((kinds for key, kinds in _BY_BRANCH.items() if branch in key.split()), _ELSEWHERE)
    asked_for = [layout for each in tags if (layout := tag_value(each, "layout_"))]
    fitting = [*filter(suits, usual)] or asked_for or [*filter(suits, _ELSEWHERE)] or usual
    # Before 0.7 the game's layout maps are only a few among the layouts that it has built in.
    return ctx.dice.pick(fitting), found if ctx.game.builder_traits.chance_is_a_step else None
