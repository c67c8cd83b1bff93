"""What a game settles before any level: where branches begin, and whose altars go where."""

from functools import lru_cache

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.roll.selection import Query, Selector
from levdes.engine.roll.summary import Summary
from levdes.engine.state.builder_state import DungeonPlan
from levdes.engine.state.maps_in_play import Maps

TEMPLE = Place("Temple", 1)
USUAL_TEMPLE_SIZES = (6, 21)
"""For a Temple of which neither the tags nor the rows say how many altars it has."""

_NOT_IN_TEMPLES = {"lugonu", "beogh", "jiyva", "ignis", "ecumenical", "pakellas"}
_OLD_SPELLINGS = {"feawn": "fedhas", "chronos": "cheibriados"}


def all_levels(game: Game) -> list[Place]:
    branches = (branch for branch in game.branches.values() if not branch.removed)
    return [Place(b.name, depth) for b in branches for depth in range(1, b.levels + 1)]


def god_of(altar: str) -> str:
    """The god's name as tags spell it."""
    return altar.removeprefix("altar_").replace("the_", "").replace("shining", "the_shining")


def temple_sizes(summary: Summary) -> list[int]:
    sizes = (tag.removeprefix("temple_altars_") for tag in summary.tags)
    return sorted(int(size) for size in sizes if size.isascii() and size.isdigit())


def plan_game(selector: Selector, maps: Maps, dice: Dice) -> DungeonPlan:
    game, plan = selector.game, DungeonPlan()
    missing = {dice.pick(rivals) for rivals in game.builder_traits.rival_branches}
    for branch in game.branches.values():
        if branch.parent and branch.entry_depths and not branch.removed:
            entrance = Place(branch.parent, dice.pick(branch.entry_depths))
            if branch.name not in missing:
                plan.entrances[branch.name] = entrance
    plan.altars = list(_temple_altars(game))
    dice.shuffle(plan.altars)
    sized = _temple_by_size(selector, dice) if game.builder_traits.temple_by_size else None
    plan.temple, plan.temple_size = sized or _temple_by_weight(selector, maps, dice)
    if depths := game.builder_traits.overflow_depths:
        for altars in _small_temples(selector, plan.altars[plan.temple_size :], dice):
            plan.overflow.setdefault(dice.pick(depths), []).append(altars)
    return plan


def _temple_by_size(selector: Selector, dice: Dice) -> tuple[Summary, int] | None:
    """From 6 to 22 altars, and most often about 13. One game in a hundred has a rare Temple."""

    def tagged(tag: str, rare: bool) -> Summary | None:
        query = Query("tag", TEMPLE, tag, any_depth=True)
        return selector.pick(query, lambda each: ("temple_rare" in each.tags) == rare, dice)

    if dice.chance(1, 100) and (temple := tagged("temple_rare", True)):
        return temple, max(temple_sizes(temple), default=0)
    throws = dice.below(9), dice.below(9)
    size = max(5 + max(throws), 6) if dice.chance(1, 2) else 14 + min(throws)
    temple = tagged(f"temple_altars_{size}", False)
    return (temple, size) if temple else None


def _temple_by_weight(selector: Selector, maps: Maps, dice: Dice) -> tuple[Summary | None, int]:
    temple = selector.pick(Query("place", TEMPLE, mini=False), lambda _: True, dice)
    sizes = (temple_sizes(temple) or _drawn_altars(temple, maps)) if temple else []
    return temple, dice.pick(sizes) if sizes else dice.between(*USUAL_TEMPLE_SIZES)


def _drawn_altars(temple: Summary, maps: Maps) -> list[int]:
    """How many `B` its rows have, if any: rolling it would cost more than a whole mapstat game."""
    found = maps.source(temple.name)
    count = sum(row.glyphs.count(b"B") for row in found[1].rows) if found else 0
    return [count] if count else []


@lru_cache(maxsize=8)
def _temple_altars(game: Game) -> tuple[str, ...]:
    gods = [name.removeprefix("altar_") for name in game.features if name.startswith("altar_")]
    gods = [
        god for god in gods if god not in _NOT_IN_TEMPLES and _OLD_SPELLINGS.get(god) not in gods
    ]
    return tuple(f"altar_{god}" for god in gods)


def _small_temples(selector: Selector, altars: list[str], dice: Dice) -> list[tuple[str, ...]]:
    """Most altars stand alone. Some share a map made for those very gods, or for any so many."""
    deepest = Place("D", selector.game.builder_traits.overflow_depths[-1])
    generic = {
        size: sum(
            selector.weight(m, deepest) for m in selector.tagged(f"temple_overflow_generic_{size}")
        )
        for size in range(2, len(altars) + 1)
    }
    temples = []
    for size in range(2, 6):
        for summary in selector.tagged(f"temple_overflow_{size}"):
            own = tuple(a for a in altars if f"temple_overflow_{god_of(a)}" in summary.tags)
            weight = selector.weight(summary, deepest)
            if len(own) == size and dice.chance(weight, weight + generic[size]):
                temples.append(own)
                altars = [altar for altar in altars if altar not in own]
    while altars:
        sizes = [size for size in generic if size <= len(altars) and generic[size]]
        shares = sizes and dice.chance(1, len(altars) + 1)
        size = sizes[dice.weighted([generic[size] for size in sizes])] if shares else 1
        temples.append(tuple(altars[:size]))
        altars = altars[size:]
    return temples
