"""The seeds seen so far, to step back and forth through."""

from levdes.core.dice import Seed

_REMEMBERED = 1000


class Seeds:
    def __init__(self, first: str) -> None:
        self._seen = [first]
        self._at = 0

    @property
    def current(self) -> str:
        return self._seen[self._at]

    def latest_first(self) -> list[str]:
        return list(dict.fromkeys(reversed(self._seen)))

    def choose(self, seed: str) -> None:
        if seed != self.current:
            self._seen = [*self._seen[-_REMEMBERED:], seed]
            self._at = len(self._seen) - 1

    def reroll(self) -> None:
        """The next number, as with `render --count`; but not one that was seen lately."""
        seed, seen = Seed.parse(self._seen[-1]).plus(1), set(self._seen)
        while str(seed) in seen:
            seed = seed.plus(1)
        self.choose(str(seed))

    def back(self) -> bool:
        """False at the earliest."""
        moved = self._at > 0
        self._at -= moved
        return moved

    def forward(self) -> None:
        if self._at + 1 < len(self._seen):
            self._at += 1
        else:
            self.reroll()
