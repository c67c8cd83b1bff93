"""The XP, monsters and loot of many rolls of one map at one place."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields
from functools import partial
from typing import NamedTuple

from levdes.engine.roll.drawn import Drawn

_TAIL = 0.05


class Distribution(NamedTuple):
    mean: float
    low: int
    high: int
    """Nine rolls in ten are from `low` to `high`."""

    @classmethod
    def of(cls, rolls_by_value: Counter[int]) -> "Distribution":
        values = sorted(rolls_by_value.elements()) or [0]
        cut = int(len(values) * _TAIL)
        return cls(sum(values) / len(values), values[cut], values[-1 - cut])


@dataclass(slots=True)
class ThreatTally:
    """Totals over `rolls` rolls, unless said otherwise."""

    rolls: int = 0
    xp: Counter[int] = field(default_factory=Counter)
    """How many rolls had each sum. So too for `crowd` and `pieces`."""
    crowd: Counter[int] = field(default_factory=Counter)
    """Monsters, less plants and others that are known to give no XP."""
    pieces: Counter[int] = field(default_factory=Counter)
    """Of loot."""
    good_pieces: int = 0
    drawn: Counter[Drawn] = field(default_factory=Counter)
    """With no checkout, the kinds that the map names."""
    holding: Counter[Drawn] = field(default_factory=Counter)
    """How many rolls had any."""
    unknown: Counter[str] = field(default_factory=Counter)
    """The random monsters and bands that levdes could not draw."""
    monster_specs: Counter[str] = field(default_factory=Counter)
    item_specs: Counter[str] = field(default_factory=Counter)
    classes: Counter[str] = field(default_factory=Counter)
    qualities: Counter[str] = field(default_factory=Counter)
    equipment: dict[str, float] = field(default_factory=partial(defaultdict, float))
    """What the map gives its monsters, each alternative by its odds."""
    seeds: dict[Drawn, str] = field(default_factory=dict)
    """The first roll that had each."""

    @property
    def kinds(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for drawn, count in self.drawn.items():
            totals[drawn.article + drawn.kind] += count
        return totals

    def add(self, other: "ThreatTally") -> None:
        self.rolls += other.rolls
        self.good_pieces += other.good_pieces
        for name in (each.name for each in fields(self)):
            if isinstance(counts := getattr(self, name), Counter):
                counts.update(getattr(other, name))
        for label, total in other.equipment.items():
            self.equipment[label] += total
        self.seeds = other.seeds | self.seeds
