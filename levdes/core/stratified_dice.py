"""Stratified sampling, so that even odds read 50% and not 48% after a few hundred rolls.

Each place where a map makes a choice gets a shuffled deck of the hundred percentiles. Any one roll
is as fair as ever, but a hundred of them meet each option as often as its weight says.
"""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from random import Random

from levdes.core.dice import Choice, Dice

DECK = 100


class StratifiedDice:
    def __init__(self) -> None:
        self._random = Random(0)
        self._decks: dict[object, list[int]] = defaultdict(list)
        self._dealt: set[object] = set()

    def for_roll(self, seed: int) -> Dice:
        self._dealt.clear()
        return Dice(seed, steer=self._deal)

    def _deal(self, choice: Choice) -> int | None:
        if choice.kind in ("game", "player"):
            return None  # what an earlier part of the game decided is no matter of chance
        site = choice.map, choice.line, choice.kind, choice.cell, choice.size
        if site in self._dealt:
            return None  # two cards of one deck would not be independent
        self._dealt.add(site)
        deck, random = self._decks[site], self._random.random
        if not deck:
            deck += range(DECK)
        point = (deck.pop(int(random() * len(deck))) + random()) / DECK
        if not choice.weights:
            return int(point * choice.size)
        bounds = list(accumulate(choice.weights))
        return bisect_right(bounds, point * bounds[-1])
