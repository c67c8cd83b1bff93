"""What the hints on monsters and loot share: who is at large in a map, and how it ranks.

The search of a check follows what shapes terrain, and its rolls are no fair sample of monsters or
items. So a hint uses them only to tell whether it is worth making rolls of its own.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from levdes.core.bitboard import selector
from levdes.core.dice import Dice, Seed
from levdes.core.origin import Origin
from levdes.engine.checks.facts.checked_map import CheckedMap
from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.contents.sorts import sort_of
from levdes.engine.contents.store import ContentsIndex
from levdes.engine.dependencies.batches import in_this_process
from levdes.engine.game.model.places import Place
from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.monster_odds import pool_of
from levdes.engine.roll.result import Monster, Roll
from levdes.engine.specs.monsters import MonsterSpec
from levdes.engine.threat.figures import Peers
from levdes.engine.threat.peers import peers_of
from levdes.engine.threat.tiers import ceilings

_FAIR_ROLLS, _MOST_REPLAYED = 24, 8
_PEERS_SAMPLED, _FEWEST_PEERS = 40, 10


class Stray(NamedTuple):
    """A monster at large that is beyond an `8`, at the place where an `8` draws least."""

    monster: Monster
    drawn: Drawn
    xp: int
    place: Place
    limit: int
    """The most XP that an `8` can draw there."""


def sort(map_rolls: MapRolls) -> str:
    """Nothing too for a map whose rolls cannot be trusted."""
    return sort_of(map_rolls.checked.summary, map_rolls.checked.game) if map_rolls.built else ""


def shallowest(checked: CheckedMap) -> Place:
    return min(checked.places, key=checked.game.absolute_depth)


def fair_rolls(checked: CheckedMap) -> Iterator[Roll]:
    """At the map's shallowest place."""
    for seed in range(_FAIR_ROLLS):
        dice = Dice(seed)
        roll = checked.roller.roll(checked.name, dice, shallowest(checked), looks=False)
        if not (roll.error or roll.approximate):
            yield roll
        if not dice.drawn:
            return


def geometry(roll: Roll, checked: CheckedMap) -> RollGeometry:
    return RollGeometry(roll, checked.game.place(roll.place), checked)


def at_large(roll: Roll, checked: CheckedMap) -> int:
    """The cells that a player can come to by land or air, with no runed door or transporter."""
    found = geometry(roll, checked)
    runed = bytes(code for code, name in enumerate(roll.palette) if name.startswith("runed_"))
    passable = found.flyable & ~roll.board.select(roll.ground, selector(runed))
    return roll.board.flood(found.start & passable, passable)


def strays(map_rolls: MapRolls) -> Iterator[Stray]:
    checked = map_rolls.checked
    if not checked.game.source:
        return
    # A map that never asks where it is was rolled at one place, which stands for all.
    anywhere = len({roll.place for roll in map_rolls.rolls}) == 1
    by_place: dict[str, list[tuple[int, Place]]] = {}
    for name in {roll.place for roll in map_rolls.built}:
        places = (place for place in checked.places if anywhere or str(place) == name)
        by_place[name] = [(tops[-1], p) for p in places if (tops := ceilings(p, checked.game))]
    ranked = [roll for roll in map_rolls.built if by_place[roll.place]]
    ranked.sort(key=lambda roll: min(by_place[roll.place]))
    unlike: dict[object, Roll] = {}
    for roll in ranked:
        lines = tuple((step.origin.line, step.argument) for step in roll.steps)
        unlike.setdefault((frozenset(roll.glyphs), lines), roll)
    for number, roll in enumerate(unlike.values()):
        (limit, place), free = min(by_place[roll.place]), None
        for monster in _candidates(roll, checked) if number < _MOST_REPLAYED else roll.monsters:
            drawn = _fixed(monster.spec, place, checked)
            if drawn and drawn.xp and drawn.xp > limit:
                free = at_large(roll, checked) if free is None else free
                if free & roll.board.bit((monster.x, monster.y)):
                    yield Stray(monster, drawn, drawn.xp, place, limit)


def _candidates(roll: Roll, checked: CheckedMap) -> Iterator[Monster]:
    """Its monsters, and the alternatives that each cell passed over."""
    yield from roll.monsters
    if not any("mons" in step.action and "/" in step.argument for step in roll.steps):
        return
    dice = Dice(Seed.parse(roll.seed), record=True)
    again = checked.roller.roll(checked.name, dice, checked.game.place(roll.place), looks=False)
    for choice in dice.choices:
        specs = [spec for spec in choice.options or () if isinstance(spec, MonsterSpec)]
        if specs and choice.cell:
            origin = Origin(roll.file, choice.line)
            yield from (Monster(*choice.cell, spec, origin) for spec in specs)
        elif specs:  # one choice for all the cells of a glyph
            taken = (m for m in again.monsters if m.spec is specs[choice.taken])
            yield from (replace(monster, spec=spec) for monster in taken for spec in specs)


def _fixed(spec: MonsterSpec, place: Place, checked: CheckedMap) -> Drawn | None:
    """Uniques are meant to stand out, and are left aside with the peaceful and the rooted."""
    kind = checked.game.monster(spec.name)
    if not kind or kind.unique or kind.stationary or spec.attitude != "hostile":
        return None
    return (
        None
        if spec.is_left_to_the_game
        else next(iter(pool_of(spec, place, checked.game).odds), None)
    )


def sampled_peers(checked: CheckedMap) -> Peers | None:
    """Rolling them is slow the first time, so ask only about a map that stands out."""
    index = ContentsIndex(checked.game, in_this_process(checked.roller.loaded.stopwatch))
    peers = peers_of(checked.summary, shallowest(checked), checked.game, index, _PEERS_SAMPLED)
    return peers if len(peers.maps) >= _FEWEST_PEERS else None
