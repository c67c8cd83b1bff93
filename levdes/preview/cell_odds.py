"""What each cell of a map turns out to be, over many rolls."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil
from typing import TYPE_CHECKING, Literal

from levdes.core.bitboard import Cell
from levdes.core.stratified_dice import DECK, StratifiedDice
from levdes.engine.game.game import Game
from levdes.engine.roll.result import OUTSIDE, Roll
from levdes.preview.request import ChosenMap
from levdes.service.workspace import Workspace

if TYPE_CHECKING:
    from levdes.engine.checks.facts.geometry import RollGeometry

Heat = Literal["solid", "monster", "xp", "loot", "cut off"]
HEATS: tuple[Heat, ...] = ("solid", "monster", "xp", "loot", "cut off")

ROLLS = 1000
_CPU_SECONDS = 1.0


@dataclass(slots=True)
class CellOdds:
    """All counts are of the rolls that did not fail."""

    rolls: int = 0
    failed: int = 0
    terrain: dict[Cell, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    things: dict[Cell, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """Monsters and items, by their labels."""
    heat: dict[Heat, Counter[Cell]] = field(default_factory=lambda: defaultdict(Counter))
    monsters: Counter[str] = field(default_factory=Counter)
    items: Counter[str] = field(default_factory=Counter)
    xp: dict[Cell, float] = field(default_factory=lambda: defaultdict(float))
    """Summed over the rolls. A band's XP counts on its leader's cell."""

    @property
    def xp_limits(self) -> list[int]:
        """The most XP a roll for each of the five heats, which are a factor of three apart."""
        top = ceil(max(self.xp.values(), default=0) / max(self.rolls, 1))
        return [ceil(top / 3**step) for step in reversed(range(5))]

    def share(self, count: int) -> float:
        return count / self.rolls if self.rolls else 0


def cell_odds_of(workspace: Workspace, chosen: ChosenMap) -> CellOdds:
    """A map with no chance in it is rolled once, and a slow one for as long as time allows."""
    from levdes.engine.checks.facts import checked_map as checked
    from levdes.engine.checks.facts import geometry  # the app itself never needs them
    from levdes.engine.roll.monster_odds import mean_xp

    roller, place = chosen.open(workspace)
    source = roller.file.find(chosen.name)
    assert source
    context = checked.CheckedMap(roller, source)
    tally, even = _Tally(roller.game), StratifiedDice()
    started = time.process_time()
    for seed in range(ROLLS):
        dice = even.for_roll(seed)
        roll = roller.roll(chosen.name, dice, place, looks=False)
        for monster in roll.monsters if roller.game.source and not roll.error else ():
            if xp := mean_xp(monster.spec, place, roller.game, roll.random_monsters):
                tally.add_xp((monster.x, monster.y), xp)
        tally.add(
            roll,
            0
            if roll.error or not roll.glyphs
            else _cut_off(geometry.RollGeometry(roll, place, context)),
        )
        allowed = _CPU_SECONDS if (seed + 1) % DECK == 0 else 2 * _CPU_SECONDS  # to end a deck
        if not dice.drawn or time.process_time() - started > allowed:
            break
    return tally.finish()


def _cut_off(geometry: "RollGeometry") -> int:
    """The floor that a player on foot cannot get to."""
    return geometry.walkable & ~geometry.reached if geometry.start else geometry.stranded


class _Tally:
    """Grids are only collected while rolling, and counted a column of rolls at a time."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._odds = CellOdds()
        self._codes: dict[str, int] = {}
        self._grounds: dict[tuple[int, int], list[bytes]] = defaultdict(list)

    def add(self, roll: Roll, cut_off: int) -> None:
        odds = self._odds
        if roll.error:
            odds.failed += 1
            return
        odds.rolls += 1
        self._grounds[roll.width, roll.height].append(self._ground(roll))
        self._count("monster", odds.monsters, ((m.x, m.y, m.spec.label) for m in roll.monsters))
        self._count("loot", odds.items, ((i.x, i.y, i.spec.label) for i in roll.items))
        odds.heat["cut off"].update(roll.board.cells(cut_off))

    def add_xp(self, cell: Cell, xp: float) -> None:
        self._odds.xp[cell] += xp

    def finish(self) -> CellOdds:
        odds, names = self._odds, list(self._codes)
        for (width, height), grounds in self._grounds.items():
            joined, size = b"".join(grounds), width * height
            for index in range(size):
                column, cell = joined[index::size], (index % width, index // width)
                odds.terrain[cell].update({names[c]: column.count(c) for c in set(column)})
        solid = {name for name in names if name != OUTSIDE and self._is_barrier(name)}
        for cell, counts in odds.terrain.items():
            if count := sum(counts[name] for name in solid & counts.keys()):
                odds.heat["solid"][cell] = count
        return odds

    def _is_barrier(self, name: str) -> bool:
        feature = self._game.feature(name)
        return feature.solid and not feature.walkable

    def _ground(self, roll: Roll) -> bytes:
        """The roll's terrain in codes that all the rolls share."""
        codes = (self._codes.setdefault(name, len(self._codes)) for name in roll.palette)
        return roll.ground.translate(bytes(min(code, 255) for code in codes).ljust(256, b"\0"))

    def _count(
        self, heat: Heat, totals: Counter[str], things: Iterable[tuple[int, int, str]]
    ) -> None:
        things = list(things)
        totals.update(label for _, _, label in things)
        self._odds.heat[heat].update({(x, y) for x, y, _ in things})
        for x, y, label in dict.fromkeys(things):
            self._odds.things[x, y][label] += 1
