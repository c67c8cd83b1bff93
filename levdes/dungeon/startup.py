"""Finds the games that stop at start-up, with their odds and a seed that shows one.

Whether a dungeon's levels and branches can be placed depends on that dungeon's dice alone. Most
dungeons are proved safe at once. For the others every run of the dice is tried, or a sample if
there are too many.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from random import Random
from sys import float_info

from levdes.dungeon.dungeon_dice import DungeonDice, DungeonSeed
from levdes.dungeon.model import BranchLink, Description, Dungeon, Part, SpecialLevel, is_sound
from levdes.dungeon.nethack_build import CEILING, Build
from levdes.dungeon.placing import reaches
from levdes.dungeon.resolve import (
    LONG_SEARCH,
    StartupFault,
    branch_range,
    resolve,
    roll_dungeon,
    sizes,
)
from levdes.dungeon.rules import FindingList

# Effort counts steps of the search, not time, so that findings are the same on every machine.
_EFFORT = 60_000
_STEPS_PER_ROLL = 10
_PLAIN_SEEDS = 500
_FIELDS = {"dgn-out-of-range": "base", "dgn-chain-from-chance": "anchor"}

_Key = tuple[str, Part]


@dataclass(slots=True)
class _Risk:
    fault: StartupFault
    forced: tuple[tuple[int, ...], ...]
    """The choices that bring it about."""
    rate: float = 0.0
    exact: bool = True


class _Run(DungeonDice):
    """Dice that follow a script, then make the first choice or draw, and note each choice's odds.

    Levels after number `last_to_matter` take their first free depth, which saves most runs.
    """

    def __init__(self, script: Sequence[int], last_to_matter: int, draw: Random | None = None):
        self._script, self._last_to_matter, self._draw = script, last_to_matter, draw
        self._even = draw is not None and draw.random() < 0.5
        self.choices: list[int] = []
        self._counts: list[int] = []
        self.probability = 1.0

    def below(self, count: int) -> int:
        return self._choose([1 / count] * count) if count > 1 else 0

    def chance(self, percent: int) -> bool:
        if percent in (0, 100):
            return percent == 100
        return self._choose([percent / 100, 1 - percent / 100]) == 0

    def pick_depth(self, level: SpecialLevel, count: int) -> int:
        if level.number <= self._last_to_matter:
            return self.below(count)
        # Backing up may come to a level that matters after this one, so a seed needs this too.
        return self._choose([1.0]) if count > 1 and self._last_to_matter >= 0 else 0

    def _choose(self, odds: list[float]) -> int:
        choice = 0
        if len(self.choices) < len(self._script):
            choice = self._script[len(self.choices)]
        elif self._draw:
            choice = self._draw.choices(range(len(odds)), None if self._even else odds)[0]
        self.choices.append(choice)
        self._counts.append(len(odds))
        self.probability *= odds[choice]
        return choice

    @property
    def sample_weight(self) -> float:
        """Half of all samples treat every chance as even, to meet rare games; this undoes that."""
        even = prod(1 / count for count in self._counts)
        return 2 * self.probability / (self.probability + even) if self.probability else 0.0

    def next_script(self) -> list[int] | None:
        for index in reversed(range(len(self.choices))):
            if self.choices[index] + 1 < self._counts[index]:
                return [*self.choices[:index], self.choices[index] + 1]
        return None


class _Survey:
    """The faults of one dungeon."""

    def __init__(
        self, dungeon: Dungeon, exits: dict[BranchLink, Dungeon], build: Build, effort: int
    ):
        self._dungeon, self._exits, self._build, self._effort = dungeon, exits, build, effort
        self._risks: dict[_Key, _Risk] = {}
        self._spent = 0
        parts: list[SpecialLevel | BranchLink] = [
            *filter(is_sound, dungeon.levels),
            *filter(is_sound, exits),
        ]
        # Whether levels fit is no matter of luck, but where a chain starts is.
        risky_anchors = (
            part.anchor.number
            for size in set(sizes(dungeon, build))
            for part, found in reaches(parts, size, {}).items()
            if part.anchor and found.may_miss(size)
        )
        self._last_to_matter = max(risky_anchors, default=-1)

    def risks(self) -> list[_Risk]:
        fullest = self._try_fullest_games()
        shaky = any(branch.anchor and branch.anchor.percent < 100 for branch in self._exits)
        if not (self._risks or self._last_to_matter >= 0 or shaky):
            return []
        rates = self._try_every_run()
        exact = rates is not None
        if rates is None:
            rates = self._sample()
        for key, risk in self._risks.items():
            risk.rate *= rates.get(key) or fullest.get(key, 0.0)
            risk.exact = exact
        return list(self._risks.values())

    def _try_fullest_games(self) -> dict[_Key, float]:
        """If all levels fit at once, so do fewer."""
        rates: dict[_Key, float] = {}
        present = [0] if self._dungeon.percent < 100 else []
        for size in range(len(sizes(self._dungeon, self._build))):
            run = _Run([*present, size], self._last_to_matter)
            _add(rates, self._faults(run), run.probability)
            if self._spent > self._effort:
                break
        return rates

    def _try_every_run(self) -> dict[_Key, float] | None:
        rates: dict[_Key, float] = {}
        script: list[int] | None = []
        self._spent = 0
        while script is not None:
            if self._spent > self._effort:
                return None
            run = _Run(script, self._last_to_matter)
            _add(rates, self._faults(run), run.probability)
            script = run.next_script()
        return rates

    def _sample(self) -> dict[_Key, float]:
        weights: dict[_Key, float] = {}
        draw, total = Random(0), 0.0
        self._spent = 0
        while self._spent <= self._effort:
            run = _Run((), self._last_to_matter, draw)
            _add(weights, self._faults(run), run.sample_weight)
            total += run.sample_weight
        return {key: weight / total for key, weight in weights.items() if weight}

    def _faults(self, run: _Run) -> list[_Key]:
        rolled = roll_dungeon(self._dungeon, self._build, run)
        self._spent += _STEPS_PER_ROLL + len(run.choices) + (rolled.steps if rolled else 0)
        if rolled is None:
            return []
        ranges = [branch_range(branch, rolled) for branch in self._exits]
        faults = [*rolled.faults, *(found for found in ranges if isinstance(found, StartupFault))]
        for fault in faults:
            if fault[:2] not in self._risks:
                self._risks[fault.rule, fault.part] = self._risk(fault, run)
        return [(fault.rule, fault.part) for fault in faults]

    def _risk(self, fault: StartupFault, run: _Run) -> _Risk:
        forced = [(self._dungeon.number, *run.choices)] if run.choices else []
        # The game looks at a branch only when it builds the dungeon beyond.
        beyond = self._exits[fault.part] if isinstance(fault.part, BranchLink) else None
        if beyond and beyond.percent < 100:
            return _Risk(fault, (*forced, (beyond.number, 0)), beyond.percent / 100)
        return _Risk(fault, tuple(forced), 1.0)


def _add(totals: dict[_Key, float], keys: list[_Key], amount: float) -> None:
    for key in keys:
        totals[key] = totals.get(key, 0.0) + amount


def check_startup(description: Description, notes: FindingList) -> None:
    dungeons = description.dungeons[:CEILING]
    ways_in = _ways_in(dungeons)
    risks = list(_cut_off(dungeons, ways_in))
    exits = {ways[0][1]: dungeon for dungeon, ways in ways_in.items() if ways and dungeon.percent}
    effort = _EFFORT * 16 // max(len(dungeons), 16)
    for dungeon in dungeons:
        if dungeon.statement.whole:
            own = {branch: exits[branch] for branch in dungeon.branches if branch in exits}
            risks += _Survey(dungeon, own, description.build, effort).risks()
    plain = _plain_seeds(description, risks)
    for risk in risks:
        seed, fault = plain.get(risk.fault[:2], (DungeonSeed(1, risk.forced), risk.fault))
        _report(risk, fault, seed, ways_in, notes)


_WaysIn = dict[Dungeon, list[tuple[Dungeon, BranchLink]]]


def _ways_in(dungeons: list[Dungeon]) -> _WaysIn:
    ways: _WaysIn = {}
    by_name: dict[str, list[tuple[Dungeon, BranchLink]]] = {}
    for dungeon in dungeons:
        ways[dungeon] = list(by_name.get(dungeon.name, ()))
        for branch in dungeon.branches:
            by_name.setdefault(branch.name, []).append((dungeon, branch))
    return ways


def _cut_off(dungeons: list[Dungeon], ways_in: _WaysIn) -> Iterator[_Risk]:
    """Dungeons that are sometimes left without their parent. The first present needs none."""
    for dungeon in dungeons:
        parents = {parent: None for parent, _ in ways_in[dungeon]}
        others = [other for other in dungeons[: dungeon.number] if other not in parents]
        rate = dungeon.percent / 100 * prod(1 - parent.percent / 100 for parent in parents)
        rate *= 1 - prod(1 - other.percent / 100 for other in others)
        if parents and rate:
            present = [dungeon, max(others, key=lambda other: other.percent)]
            forced = [(each.number, 0) for each in present if each.percent < 100]
            forced += [(parent.number, 1) for parent in parents if parent.percent]
            yield _Risk(StartupFault("dgn-unreachable", dungeon, ""), tuple(sorted(forced)), rate)


def _plain_seeds(
    description: Description, risks: list[_Risk]
) -> dict[_Key, tuple[DungeonSeed, StartupFault]]:
    """A bare number is easier to type than forced choices, so common faults get one."""
    wanted = {risk.fault[:2] for risk in risks if risk.rate * _PLAIN_SEEDS > 1}
    found: dict[_Key, tuple[DungeonSeed, StartupFault]] = {}
    spent = 0
    for number in range(1, _PLAIN_SEEDS + 1):
        if wanted <= found.keys() or spent > _EFFORT:
            break
        layout = resolve(description, DungeonSeed(number))
        spent += sum(rolled.steps + _STEPS_PER_ROLL for rolled in layout.dungeons)
        for fault in layout.faults:
            found.setdefault((fault.rule, fault.part), (layout.seed, fault))
    return found


def _report(
    risk: _Risk, fault: StartupFault, seed: DungeonSeed, ways_in: _WaysIn, notes: FindingList
) -> None:
    rule, part, message = fault
    if rule == "dgn-unreachable" and isinstance(part, Dungeon):
        parent, part = ways_in[part][0]
        rule = "dgn-branch-from-chance"
        message = f"{part} leaves {parent}, which has a chance of {parent.chance}%"
    at = part.statement.place_of(_FIELDS.get(rule, "name"))
    if rule == LONG_SEARCH:
        notes.add(rule, at, message, seed=str(seed))
        return
    rate = float(f"{risk.rate:.9g}" if risk.exact else f"{risk.rate:.2g}")
    message += "" if risk.exact else " (the rate is an estimate)"
    notes.add(
        rule, at, f"the game stops: {message}", rate=max(rate, float_info.min), seed=str(seed)
    )
