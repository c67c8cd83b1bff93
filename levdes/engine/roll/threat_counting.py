"""Adds rolls to a ThreatTally."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from levdes.engine.roll.drawn import Drawn
from levdes.engine.roll.loot import class_of, good_pieces_of, pieces_of, quality_of
from levdes.engine.roll.result import Roll
from levdes.engine.roll.threat_tally import ThreatTally
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monster_names import UNDEAD_KINDS
from levdes.engine.specs.monsters import MonsterSpec

T = TypeVar("T")

_ALTERING = ("hd:", "hp:", "exp:", "att:")
_IMPROVING = ("plus:", "level:", "charges:")


def count_threat(tally: ThreatTally, rolls: Sequence[Roll]) -> None:
    tally.rolls += len(rolls)
    monsters = [monster for roll in rolls for monster in roll.monsters]
    for spec, count in _counted([monster.spec for monster in monsters]):
        _count_monster_spec(tally, spec, count)
    for spec, count in _counted([m.spec for m in monsters if m.spec.band and m.followers is None]):
        tally.unknown[f"the band of {spec.name}"] += count
    for spec, count in _counted([monster.spec for monster in monsters if not monster.drawn]):
        if spec.random:
            tally.unknown[spec.name] += count
        else:
            tally.drawn[Drawn(spec.name, spec.base * (spec.name in UNDEAD_KINDS), None)] += count
    if any(monster.drawn for monster in monsters):
        for roll in rolls:
            _count_drawn(tally, roll)
    else:
        tally.xp.update(0 for _ in rolls)
        tally.crowd.update(len(roll.monsters) for roll in rolls)
    _count_items(tally, rolls)


def monster_in_full(spec: MonsterSpec) -> str:
    """Its label, with all that alters it in a fight."""
    notes = [key + value for key, value in spec.modifiers if key in _ALTERING]
    notes += [f"spells:{';'.join(spells)}" for spells in spec.spells]
    return " ".join([spec.label, *notes])


def item_in_full(spec: ItemSpec) -> str:
    return " ".join([spec.label, *(k + value for k, value in spec.modifiers if k in _IMPROVING)])


def _counted(specs: list[T]) -> Iterator[tuple[T, int]]:
    """Rolls share their specs, which are slow to hash."""
    by_id = dict(zip(map(id, specs), specs, strict=True))
    return ((by_id[key], count) for key, count in Counter(map(id, specs)).items())


def _count_drawn(tally: ThreatTally, roll: Roll) -> None:
    everyone = roll.everyone
    made = [monster.drawn for monster in everyone if monster.drawn]
    tally.drawn.update(made)
    tally.xp[sum(drawn.xp or 0 for drawn in made)] += 1
    tally.crowd[len(everyone) - sum(drawn.xp == 0 for drawn in made)] += 1
    for drawn in set(made):
        tally.holding[drawn] += 1
        tally.seeds.setdefault(drawn, roll.seed)


def _count_monster_spec(tally: ThreatTally, spec: MonsterSpec, count: int) -> None:
    tally.monster_specs[monster_in_full(spec)] += count
    for slot in spec.equipment:
        for item, weight in zip(slot.options, slot.weights, strict=True):
            if not item.nothing:
                tally.equipment[item_in_full(item)] += count * weight / sum(slot.weights)


def _count_items(tally: ThreatTally, rolls: Sequence[Roll]) -> None:
    pieces = {}
    for spec, count in _counted([item.spec for roll in rolls for item in roll.items]):
        tally.item_specs[item_in_full(spec)] += count
        tally.good_pieces += count * good_pieces_of(spec)
        pieces[id(spec)] = each = pieces_of(spec)
        if each:
            tally.classes[class_of(spec)] += count * each
            tally.qualities[quality_of(spec)] += count * each
    tally.pieces.update(sum([pieces[id(item.spec)] for item in roll.items]) for roll in rolls)
