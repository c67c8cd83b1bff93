"""The XP that a monster is worth, at its mean hit points."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class MonsterStats(NamedTuple):
    name: str
    species: str
    hit_dice: int
    hit_points: float
    """The mean."""
    xp: int
    """The value itself from 0.33. Before that, a multiplier in tenths."""
    speed: int
    damage: int
    """Of all its attacks together."""
    spells: tuple[str, ...]
    flags: frozenset[str]
    """The game's, with `natural`, `corpse`, `equipped` and `varies` for what other fields say."""


class Alterations(NamedTuple):
    """How a map's monster differs from the usual one of its kind."""

    hit_dice: int | None = None
    hit_points: int | None = None
    spells: tuple[str, ...] | None = None
    size: int = 1
    """How many slime creatures it is made of."""


class Experience(NamedTuple):
    rule: str
    """`listed`, `formula`, or nothing where the game's way was not recognised."""
    spell_danger: Mapping[str, int]
    """What a spell adds in the formula, in percent."""
    undead_hit_points: Mapping[str, float]
    """For each hit die of the living monster."""

    def of(
        self, kind: MonsterStats, living: MonsterStats | None, altered: Alterations
    ) -> int | None:
        """`living` is what an undead was made from. None if there is no fixed value."""
        if "no_exp_gain" in kind.flags:
            return 0
        if not self.rule or "varies" in kind.flags:
            return None
        hit_dice, hit_points = kind.hit_dice, kind.hit_points
        if living:
            hit_dice = living.hit_dice
            hit_points = hit_dice * self.undead_hit_points.get(kind.name, 0)
        if altered.hit_dice:
            hit_dice = min(altered.hit_dice, 100)
            hit_points = kind.hit_points * hit_dice / max(kind.hit_dice, 1) or hit_points
        hit_points = min(altered.hit_points or hit_points, 10000)
        if self.rule == "formula":
            spells = kind.spells if altered.spells is None else altered.spells
            xp = self._by_formula(kind, living, hit_dice, hit_points, spells)
        elif living:
            xp = living.xp // 4
        else:
            xp = round(kind.xp * (4 + (hit_points / kind.hit_points if kind.hit_points else 1)) / 5)
        return max(xp * altered.size, 1)

    def _by_formula(
        self,
        kind: MonsterStats,
        living: MonsterStats | None,
        hit_dice: int,
        hit_points: float,
        spells: Sequence[str],
    ) -> int:
        speed, equipped = kind.speed, "equipped" in kind.flags
        if living:
            speed = living.speed if kind.name == "spectral thing" else max(living.speed - 2, 3)
        danger = sum(self.spell_danger.get(spell, 0) for spell in spells)
        danger += 15 * ("fast_regen" in kind.flags) + 30 * equipped
        if speed >= 10 and kind.damage > 30:
            danger += kind.damage // 2 if speed == 10 else kind.damage
        harmless = speed < 10 and not (spells or equipped)
        xp = int((16 + hit_points) * hit_dice**2 / 10) * (100 + min(danger, 100)) // 100
        for tenths in (speed or 10, 5 if harmless else 10, kind.xp or 10, 5 if living else 10):
            xp = xp * tenths // 10
        xp = min(xp, 100 + (xp - 100) * 3 // 4)
        return min(xp, 750 + (xp - 750) // 6)
