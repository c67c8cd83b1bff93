"""The odds of the monsters that a game draws at random. All names here are those of its C++."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from levdes.engine.game.bestiary.routines import Routines, Unread, Value
from levdes.engine.game.model.places import Branch, Place

T = TypeVar("T")
Level = tuple[str, int]

_HELLS = ("Dis", "Geh", "Coc", "Tar")
_GLYPHS = {"9": "RANDOM_MODERATE_OOD", "8": "RANDOM_SUPER_OOD"}


class ListRow(NamedTuple):
    first: int
    last: int
    weight: int
    shape: str
    monster: str

    def weight_at(self, depth: int) -> float:
        if not self.first <= depth <= self.last:
            return 0
        span, off_centre = self.last - self.first, abs(self.first + self.last - 2 * depth)
        shares = {
            "FLAT": 1,
            "SEMI": 1 - off_centre / (2 * span or 2),
            "PEAK": 1 - off_centre / (span + 2),
            "RISE": (depth - self.first + 1) / (span + 1),
            "FALL": (self.last - depth + 1) / (span + 1),
        }
        if self.shape not in shares:
            raise Unread
        return max(self.weight, 0) * shares[self.shape]


def mixed(parts: Iterable[tuple[float, Mapping[T, float]]]) -> dict[T, float]:
    """The odds of first choosing a part by its share, and then one of its outcomes."""
    odds: dict[T, float] = defaultdict(float)
    for share, outcomes in parts:
        for outcome, chance in outcomes.items():
            odds[outcome] += share * chance
    return dict(odds)


def shares(weights: Iterable[tuple[T, float]]) -> dict[T, float]:
    summed = mixed((weight, {outcome: 1}) for outcome, weight in weights if weight > 0)
    total = sum(summed.values())
    return {outcome: weight / total for outcome, weight in summed.items()}


class Populations:
    """Each method raises Unread where it needs what could not be read from the game."""

    def __init__(self, table: Mapping[str, Any], branches: Mapping[str, Branch]) -> None:
        self._lists = {name: [ListRow(*e) for e in rows] for name, rows in table["lists"].items()}
        names: dict[str, str] = table["branches"]
        self._branches = {m: branches[name] for m, name in names.items() if name in branches}
        self._members = {branch.name: member for member, branch in self._branches.items()}
        self._functions = table["functions"]
        self.routines = cache(self._routines)
        self.listed = cache(self._listed)

    def level(self, place: Place) -> Level:
        if place.branch not in self._members:
            raise Unread
        return self._members[place.branch], place.depth

    def absolute_depth(self, level: Level) -> int:
        """From 0, as the C++ counts."""
        return self._branches[level[0]].absolute_depth + level[1] - 2

    def variables(self, here: Level) -> dict[str, Value]:
        """What the game's code can see while it builds a level."""
        return {
            "you.where_are_you": here[0],
            "you.depth": here[1],
            "env.absdepth0": self.absolute_depth(here),
            **{name: name for name in self._lists},
        }

    def call(self, name: str, here: Level, *arguments: Value) -> dict[Value, float]:
        return self.routines(here[0]).call(name, self.variables(here), *arguments)

    def by_glyph(self, glyph: str, level: Level) -> dict[str, float]:
        """For `0`, `9` or `8`. Empty where the branch has no monsters of its own."""
        depths = self.depths(glyph, level).items()
        return mixed((share, self.listed(level[0], depth)) for depth, share in depths)

    def depths(self, glyph: str, level: Level) -> dict[int, float]:
        if glyph in _GLYPHS:
            given = {"type": _GLYPHS[glyph], "starting_depth": level[1]}
            found = self._moved("deeper glyphs", "mspec.place", level, given)
        else:
            found = self._moved("_apply_ood", "place", level, {})
        return self._capped(found, "branch_ood_cap", level)

    def undead_bases(
        self,
        undead: str,
        level: Level,
        raisable: Callable[[str], bool],
        quick: Callable[[str], bool],
    ) -> dict[str, float]:
        """What the game makes a zombie or the like from, if the map does not say."""
        moved = self._moved("undead depth", "place", level, {"cs": undead})
        in_dungeon, parts = self._branches[level[0]].name == "D", []
        for (branch, wanted), share in moved.items():
            (depth,) = self._capped({(branch, wanted): 1}, "branch_zombie_cap", level)
            name = self._certain("zombie_population", level, branch)
            listed = self.listed(name, max(depth, 1)).items()
            odds = shares((m, w) for m, w in listed if raisable(m) and (quick(m) or not in_dungeon))
            parts.append((share, odds or self._of_any_branch((branch, depth), raisable)))
        return mixed(parts)

    def _of_any_branch(self, level: Level, allowed: Callable[[str], bool]) -> dict[str, float]:
        """The monsters of all levels as deep as this one, each at its greatest weight."""
        weights: dict[str, float] = {}
        for member, branch in self._branches.items():
            depth = self.absolute_depth(level) - self.absolute_depth((member, 0))
            if not branch.removed and 1 <= depth <= self._certain("branch_ood_cap", level, member):
                for entry in self._lists.get(member, ()):
                    weight = entry.weight_at(depth) if allowed(entry.monster) else 0
                    weights[entry.monster] = max(weight, weights.get(entry.monster, 0))
        return shares(weights.items())

    def _listed(self, name: str, depth: int) -> dict[str, float]:
        if name not in self._lists:
            raise Unread
        return shares((entry.monster, entry.weight_at(depth)) for entry in self._lists[name])

    def _moved(
        self, function: str, variable: str, level: Level, given: Mapping[str, Value]
    ) -> dict[Level, float]:
        """Where some of the game's code leaves a level that it is given."""
        if function not in self._functions:
            raise Unread
        variables = {**self.variables(level), **given, variable: level}
        found = self.routines(level[0]).outcomes(self._functions[function][1], variables, variable)
        if any(branch not in self._branches for ((branch, _),) in found):
            raise Unread
        return {moved: odds for (moved,), odds in found.items()}

    def _capped(self, levels: Mapping[Level, float], cap: str, here: Level) -> dict[int, float]:
        return shares(
            (min(depth, self._certain(cap, here, branch)), odds)
            for (branch, depth), odds in levels.items()
        )

    def _certain(self, function: str, here: Level, branch: str) -> Value:
        results = list(self.call(function, here, branch))
        if len(results) != 1 or not isinstance(results[0], int if "cap" in function else str):
            raise Unread
        return results[0]

    def _routines(self, here: str) -> Routines:
        branches = self._branches

        def is_hell(member: str) -> bool:
            return branches[member].name in _HELLS

        supplied: dict[str, Callable[..., Value]] = {
            "min": min,
            "max": max,
            "level_id": lambda branch, depth: (branch, depth),
            "absdepth": self.absolute_depth,
            "brdepth[]": lambda member: branches[member].levels,
            "branches[].numlevels": lambda member: branches[member].levels,
            "population[]": lambda member: member,
            "branch_has_monsters": lambda member: bool(self._lists[member]),
            "vault_mon_types.empty": lambda: True,
            "is_connected_branch": lambda level: not branches[level[0]].portal,
            "is_hell_subbranch": is_hell,
            "is_hell_branch": lambda member: is_hell(member) or branches[member].name == "Hell",
            "player_in_branch": lambda member: member == here,
            "player_in_hell": lambda: is_hell(here),
            "player_in_connected_branch": lambda: not branches[here].portal,
        }
        return Routines(self._functions, supplied)
