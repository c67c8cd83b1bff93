"""Builds each variant of a map once, where it has few.

A roll depends on nothing but what its dice give. The draws of earlier rolls are kept as a tree
that forks at each result, so a later seed need only make the same draws to find its variant.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from levdes.core.dice import Dice, Seed
from levdes.engine.maps.replay import Replayer
from levdes.engine.roll.result import Roll

T = TypeVar("T")

_MOST_DRAWS, _MOST_VARIANTS = 30_000, 1000
_PATIENCE = 300
"""By so many, new variants may outnumber repeated ones before a map is taken to have too many."""


@dataclass(slots=True)
class _Draw:
    method: Callable[..., Hashable]
    arguments: tuple[Any, ...]
    after: dict[Hashable, "_Draw | Roll"] = field(default_factory=dict)
    """By its result."""


class KnownVariants:
    def __init__(self, replayer: Replayer) -> None:
        self._replayer = replayer
        self._tree: dict[Hashable, _Draw | Roll] = {}
        self._patience, self._draws, self._variants = _PATIENCE, 0, 0

    def roll(self, seed: Seed) -> Roll:
        """What this seed makes. Its `seed` may be an earlier one that made the same."""
        if seed.forced or self._patience <= 0:
            return self._replayer.roll(seed)
        dice, node = Dice(seed.number), self._tree.get(None)
        while isinstance(node, _Draw):
            node = node.after.get(node.method(dice, *node.arguments))
        self._patience += 1 if node else -1
        return node or self._learn(seed)

    def _learn(self, seed: Seed) -> Roll:
        draws: list[tuple[_Draw, Hashable]] = []
        roll = self._replayer.roll(seed, lambda seed: _NotingDice(seed, draws))
        if self._draws + len(draws) > _MOST_DRAWS or self._variants >= _MOST_VARIANTS:
            return roll
        if roll.problems or roll.error:  # these name their seed, and a limit may not be met again
            return roll
        forks: dict[Hashable, _Draw | Roll] = self._tree
        result: Hashable = None
        for draw, next_result in draws:
            known = forks.setdefault(result, draw)
            if not isinstance(known, _Draw) or known.arguments != draw.arguments:
                self._patience = 0  # something other than the dice has a say in this map
                return roll
            self._draws += known is draw
            forks, result = known.after, next_result
        forks[result] = roll
        self._variants += 1
        return roll


def _weighted_many(dice: Dice, weights: Sequence[int], count: int) -> tuple[int, ...]:
    return tuple(Dice.weighted_many(dice, weights, count))


class _NotingDice(Dice):
    """These four methods are the only ones that draw from the stream."""

    def __init__(self, seed: Seed, draws: list[tuple[_Draw, Hashable]]) -> None:
        super().__init__(seed)
        self._draws = draws
        draws.clear()  # a replay that breaks off begins again, with new dice

    def _noted(self, method: Callable[..., T], *arguments: Any) -> T:
        result = method(self, *arguments)
        self._draws.append((_Draw(method, arguments), result))
        return result

    def below(self, size: int, *_: Any, **__: Any) -> int:
        return self._noted(Dice.below, size)

    def weighted(self, weights: Sequence[int], *_: Any, **__: Any) -> int:
        return self._noted(Dice.weighted, tuple(weights))

    def weighted_many(self, weights: Sequence[int], count: int) -> list[int]:
        return list(self._noted(_weighted_many, tuple(weights), count))

    def glyphs(
        self, faces: bytes, weights: tuple[int, ...], count: int, *_: Any, **__: Any
    ) -> bytes:
        return self._noted(Dice.glyphs, faces, weights, count)
