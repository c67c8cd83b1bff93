"""A branch's end lacks the gem that the other maps for that spot have.

The builder does not add a gem, so a game that gets this map, or this roll of it, has none in the
branch. The Dungeon's gem lies by the entrance to the Depths, and that of the Depths by Zot's.

    PLACE: Snake:$
    KITEM: R = jade gem
    SUBST: R = R.

Attach the gem to a glyph that every roll has. A map that chooses in Lua whether to define the gem
is taken to mean it. A checkout is needed, to say which gem is whose.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from levdes.core.dice import Dice
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.geometry import BRANCH_ENTRY, RollGeometry
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.model.places import Place
from levdes.engine.roll.result import Roll
from levdes.engine.roll.summary import Summary

_PEERS_ROLLED = 5


def find(geometry: RollGeometry) -> Iterator[Fault]:
    checked, place = geometry.checked, geometry.place
    gem = next((gem for gem, home in geometry.game.gems.items() if home == place.branch), None)
    if not gem or not checked.is_last_level(place) or not checked.stands_alone:
        return
    if _holds(geometry.roll, gem) or not _peers_hold(checked, place, _entry_tag(geometry), gem):
        return
    if step := next((step for step in geometry.roll.steps if gem in step.argument.lower()), None):
        message = f"the map defines the {gem}, but this roll has none"
        fix = "Attach the gem to a glyph that every roll has."
        yield Fault(message, fix, at=checked.position_of(step.origin))
    else:
        yield Fault(_undefined(gem, place), f"Draw an R, with KITEM: R = {gem}.")


def chosen_in_lua(map_rolls: MapRolls) -> Iterator[str]:
    for roll in map_rolls.built:
        for gem in map_rolls.checked.game.gems.keys() & {item.spec.name for item in roll.items}:
            yield _undefined(gem, roll.place)


def _undefined(gem: str, place: Place | str) -> str:
    return f"the map has no {gem}, as the others for this spot on {place} have"


def _holds(roll: Roll, gem: str) -> bool:
    real = (item.spec for item in roll.items if ("mimic", "") not in item.spec.modifiers)
    return any(spec.name == gem for spec in real)


def _entry_tag(geometry: RollGeometry) -> str | None:
    """The tag of the maps that hold the same branch entrance as this roll."""
    cells = geometry.board.cells(geometry.where(BRANCH_ENTRY) & ~geometry.mimics)
    features = {geometry.roll.feature_at(*cell) for cell in cells}
    entered = (b for b in geometry.game.branches.values() if b.entry_feature in features)
    here = (b for b in entered if b.entry_depths == (geometry.place.depth,))
    return next((f"{branch.name.lower()}_entry" for branch in here), None)


@lru_cache(maxsize=4)
def _peers_hold(checked: CheckedMap, place: Place, entry_tag: str | None, gem: str) -> bool:
    """Whether most of a few maps that could stand in this one's stead have the gem."""
    roller, game = checked.roller, checked.game
    by_place = checked.summary.place.allows(place, game)

    def hold(maps: Iterable[Summary]) -> bool:
        peers = (
            m for m in maps if (m.place.allows(place, game) if by_place else entry_tag in m.tags)
        )
        names = sorted(p.name for p in peers if p.name != checked.name and p.weight(place, game))
        rolls = [roller.roll(name, Dice(0), place, looks=False) for name in names[:_PEERS_ROLLED]]
        built = [roll for roll in rolls if roll.glyphs and not roll.error and not roll.vetoed]
        return 2 * sum(_holds(roll, gem) for roll in built) > len(built)

    # The whole game takes seconds to load, so the file's own maps are asked first.
    return bool(by_place or entry_tag) and (
        hold(roller.catalog.own()) or hold(roller.catalog.all())
    )


RULE = Rule("missing-gem", "logic", "warning", __doc__, in_roll=find, excused=chosen_in_lua)
