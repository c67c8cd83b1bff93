"""Puts a dungeon's special levels on its levels, with the odds that the game gives them.

The game takes them in the file's order, gives each a random free level of its range, and backs up
at a dead end. It stops if a range starts outside the dungeon, or if no arrangement is left. This
search goes on in both cases, without the level at fault, so that there is always a picture.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from levdes.dungeon.dungeon_dice import DungeonDice, FirstChoice
from levdes.dungeon.model import TO_THE_END, BranchLink, SpecialLevel

_MOST_STEPS = 100_000


class SearchTooLong(Exception):
    pass


class Reach(NamedTuple):
    """The levels that a part may land on, and the extremes at which its range may start."""

    depths: range
    first_start: int
    last_start: int

    def may_miss(self, size: int) -> bool:
        return self.first_start < 1 or self.last_start > size


def reach(part: SpecialLevel | BranchLink, size: int, anchor: Sequence[int] = ()) -> Reach:
    """`anchor` holds the depths that its anchor may have, in order."""
    if part.anchor:
        first, last = part.base + anchor[0], part.base + anchor[-1]
    else:
        first = last = part.base if part.base >= 0 else size + 1 + part.base
    if last < 1:
        return Reach(range(0), first, last)
    end = size if part.rand == TO_THE_END else min(size, last + max(part.rand, 1) - 1)
    return Reach(range(max(first, 1), end + 1), first, last)


def reaches(
    parts: Sequence[SpecialLevel | BranchLink], size: int, placed: Mapping[SpecialLevel, int]
) -> dict[SpecialLevel | BranchLink, Reach]:
    """For those parts whose anchors are placed, or are among them and can be."""
    found: dict[SpecialLevel | BranchLink, Reach] = {}
    for part in parts:
        if part.anchor is None:
            found[part] = reach(part, size)
        elif part.anchor in placed:
            found[part] = reach(part, size, [placed[part.anchor]])
        elif part.anchor in found and found[part.anchor].depths:
            found[part] = reach(part, size, found[part.anchor].depths)
    return found


class Placing:
    """One dungeon's levels in one game."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.depths: dict[SpecialLevel, int] = {}
        self.outside: dict[SpecialLevel, int] = {}
        """Levels whose range started outside the dungeon, and where."""
        self.crowded_out: list[SpecialLevel] = []
        self.steps = 0

    def arrange(self, levels: Sequence[SpecialLevel], dice: DungeonDice) -> None:
        levels = list(levels)
        while not self._place(levels, 0, dice):
            self.crowded_out.append(levels.pop(self._first_misfit(levels)))

    def _first_misfit(self, levels: list[SpecialLevel]) -> int:
        def fails(last: int) -> bool:
            fits = self._place(levels[: last + 1], 0, FirstChoice())
            self.depths.clear()
            return not fits

        return bisect_left(range(len(levels) - 1), True, key=fails)

    def _place(self, levels: list[SpecialLevel], start: int, dice: DungeonDice) -> bool:
        for index in range(start, len(levels)):
            if depths := self._range_now(levels[index]):
                break
        else:
            return True
        level, free = levels[index], self._free(depths)
        while free:
            self.depths[level] = free.pop(dice.pick_depth(level, len(free)))
            if self._place(levels, index + 1, dice):
                return True
            del self.depths[level]
            # Skipping hopeless choices leaves the odds alone, and saves years on a full dungeon.
            if not self._may_fit(self._before_any_miss(levels[index : index + self.size + 1])):
                break
        return False

    def _range_now(self, level: SpecialLevel) -> range:
        self._spend(1)
        if level in self.outside or (level.anchor and level.anchor not in self.depths):
            return range(0)
        found = reach(level, self.size, [self.depths[level.anchor]] if level.anchor else ())
        if not found.depths:
            self.outside[level] = found.first_start
        return found.depths

    def _free(self, depths: range) -> list[int]:
        taken = set(self.depths.values())
        return [depth for depth in depths if depth not in taken]

    def _before_any_miss(self, levels: list[SpecialLevel]) -> list[SpecialLevel]:
        """The game could stop on such a level in mid-search, so no short cut may look past it."""
        self._spend(len(levels))
        levels = [level for level in levels if level not in self.outside]
        found = reaches(levels, self.size, self.depths)
        safe = []
        for level in filter(found.__contains__, levels):
            if found[level].may_miss(self.size):
                break
            safe.append(level)
        return safe

    def _may_fit(self, levels: list[SpecialLevel]) -> bool:
        """Tries each depth for each anchor; the other levels are then plain intervals."""
        self._spend(len(levels))
        ranges = [found.depths for found in reaches(levels, self.size, self.depths).values()]
        if not self._each_gets_a_level(ranges):
            return False
        anchors = {level.anchor for level in levels}
        anchor = next((level for level in levels if level in anchors), None)
        if anchor is None:
            return True
        rest = [level for level in levels if level is not anchor]
        for depth in self._free(self._range_now(anchor)):
            self.depths[anchor] = depth
            fits = self._may_fit(rest)
            del self.depths[anchor]
            if fits:
                return True
        return False

    def _each_gets_a_level(self, ranges: list[range]) -> bool:
        """For intervals it is enough to give the one that ends first its first free level."""
        taken = set(self.depths.values())
        for depths in sorted(ranges, key=lambda depths: depths.stop):
            depth = next((depth for depth in depths if depth not in taken), None)
            if depth is None:
                return False
            taken.add(depth)
        return True

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS:
            raise SearchTooLong
