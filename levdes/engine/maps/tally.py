"""Tallies many rolls of one map: the odds of each cell, and what a roll holds on average."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from levdes.core.bitboard import Cell
from levdes.core.dice import Seed
from levdes.engine.roll.threat_tally import ThreatTally

if TYPE_CHECKING:  # the process that only adds up and prints `Stats` does not load the engine
    from levdes.engine.game.model.places import Place
    from levdes.engine.maps.roller import Roller
    from levdes.engine.roll.questions import Asked
    from levdes.engine.roll.result import Roll

_BATCH = 2000


@dataclass(slots=True)
class Stats:
    name: str
    place: str
    rolls: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    """Why rolls failed, as `file:line: message`."""
    glyphs: dict[Cell, Counter[str]] = field(default_factory=partial(defaultdict, Counter))
    monsters: Counter[str] = field(default_factory=Counter)
    """Totals, as are `items`."""
    items: Counter[str] = field(default_factory=Counter)
    approximate: dict[str, None] = field(default_factory=dict)
    threat: ThreatTally = field(default_factory=ThreatTally)
    assumed: dict[str, Asked] = field(default_factory=dict)
    """How the game differs from the usual one, by the name of each question."""

    @property
    def failed(self) -> int:
        return self.errors.total()

    @property
    def built(self) -> int:
        return self.rolls - self.failed

    def means(self, totals: Mapping[str, float]) -> dict[str, float]:
        """For each roll that was built, commonest first."""
        ranked = sorted(totals.items(), key=lambda entry: (-entry[1], entry[0]))
        return {name: total / self.built for name, total in ranked}

    def add(self, other: Stats) -> None:
        self.place = other.place
        self.rolls += other.rolls
        self.errors += other.errors
        self.monsters += other.monsters
        self.items += other.items
        self.threat.add(other.threat)
        self.approximate |= other.approximate
        self.assumed |= other.assumed
        for cell, counts in other.glyphs.items():
            self.glyphs[cell] += counts


def tally(roller: Roller, name: str, seed: Seed, place: Place | None, rolls: int) -> Stats:
    """Of the same rolls as `render --count` shows. It stops at one that passes a limit."""
    # Only a worker needs the runtime.
    from levdes.engine.maps.known_variants import KnownVariants
    from levdes.engine.maps.replay import Replayer

    place = place or roller.places(name)[0]
    stats, variants = Stats(name, str(place)), KnownVariants(Replayer(roller, name, place, rolls))
    batch: list[Roll] = []
    for number in range(rolls):
        roll = variants.roll(seed.plus(number))
        stats.rolls += 1
        if roll.approximate:
            stats.approximate.update(dict.fromkeys(roll.approximate))
        if roll.asked:
            stats.assumed |= {each.question.name: each for each in roll.assumed}
        if not roll.error:
            batch.append(roll)
        else:
            stats.errors[f"{roll.error.file}:{roll.error.line}: {roll.error.message}"] += 1
            if roll.error.rule == "limit-exceeded":
                break
        if len(batch) == _BATCH:
            _count(stats, batch)
            batch = []
    _count(stats, batch)
    return stats


def _count(stats: Stats, rolls: list[Roll]) -> None:
    from levdes.engine.roll.threat_counting import count_threat

    count_threat(stats.threat, rolls)
    stats.monsters.update([monster.spec.name for roll in rolls for monster in roll.monsters])
    stats.items.update([item.spec.name for roll in rolls for item in roll.items])
    by_size: dict[tuple[int, int], list[bytes]] = defaultdict(list)
    for roll in rolls:
        by_size[roll.width, roll.height].append(roll.glyphs)
    for (width, height), grids in by_size.items():
        joined, size = b"".join(grids), width * height
        for index in range(size):
            # One cell of every roll; each pass counts a glyph and drops it, at C speed.
            column, counts = joined[index::size], stats.glyphs[index % width, index // width]
            while column:
                rest = column.replace(column[:1], b"")
                counts[chr(column[0])] += len(column) - len(rest)
                column = rest
