"""Picks a level's layout, as the game does. Nothing is drawn here."""

from collections.abc import Callable, Sequence

from levdes.engine.level.layouts.early import pick_early_layout
from levdes.engine.level.layouts.pieces import LayoutChoice
from levdes.engine.level.layouts.simple import own_layout
from levdes.engine.level.layouts.spider import draw_spider_nest
from levdes.engine.level.picking import pick
from levdes.engine.roll.selection import Query, suits_layout, tag_value
from levdes.engine.roll.summary import Summary
from levdes.engine.runtime.context import RollContext
from levdes.engine.versions.layout_traits import layout_traits

Primary = tuple[frozenset[str], str]
"""The tags and the ORIENT of the vault that a level is built around."""

PICKS = 90
"""After so many, the game takes a layout that does not suit."""

_ALWAYS_OWN = {"Abyss": "abyss", "Lab": "labyrinth"}
_OWN_BY_BRANCH = {
    "Orc Slime Hive Spider": ("caves",),
    "Lair Geh Coc": ("caves", "rooms", "open"),
    "Swamp": ("swamp",),
    "Shoals Shoal": ("shoals",),
    "Dis Vault": ("city",),
    "Vaults": ("vaults",),
    "Pan Tar Zot": ("rooms", "open", "caves"),
}
_OWN_ELSEWHERE = ("rooms", "rooms", "rooms", "rooms", "city", "open", "caves")


def pick_layout(
    ctx: RollContext, primary: Primary | None = None, suits: Sequence[frozenset[str]] = ()
) -> LayoutChoice:
    """One that the primary vault can use, and also maps with the tags in `suits`."""
    place, game = ctx.state.place, ctx.game
    tags = [*suits, *([primary[0]] if primary else [])]

    def fits(kind: str) -> bool:
        return all(suits_layout(each, kind) for each in tags)

    if place.branch in _ALWAYS_OWN:
        return own_layout(_ALWAYS_OWN[place.branch])
    if game.dat and primary and place.branch == "Spider":
        return LayoutChoice("", None, (draw_spider_nest,))
    if game.dat and not layout_traits(game.release).by_tag:
        around = primary[0] if primary else None
        for _ in range(PICKS):
            layout = pick_early_layout(game, place, around, ctx.maps.named, ctx.dice)
            if fits(layout.kind):
                break
        return layout
    if found := _pick_map(ctx, primary, fits):
        return LayoutChoice(kind_of(found), found)
    branches = _OWN_BY_BRANCH.items()
    usual = next((kinds for key, kinds in branches if place.branch in key.split()), _OWN_ELSEWHERE)
    asked_for = [kind for each in tags if (kind := tag_value(each, "layout_"))]
    fitting = [*filter(fits, usual)] or asked_for or [*filter(fits, _OWN_ELSEWHERE)] or usual
    return own_layout(ctx.dice.pick(fitting))


def kind_of(layout: Summary) -> str:
    return tag_value(layout.tags, "layout_type_")


def _pick_map(
    ctx: RollContext, primary: Primary | None, fits: Callable[[str], bool]
) -> Summary | None:
    def draw(tag: str) -> Summary | None:
        return pick(ctx, Query("tag", ctx.state.place, tag, rolls_chances=True))

    if primary and primary[1] == "centre" and (found := draw("central")):
        return found
    last = None
    for _ in range(PICKS):
        if not (found := draw("layout")):
            break
        if not (primary and "no_primary_vault" in found.tags):
            last = found
            if fits(kind_of(found)):
                break
    return last
