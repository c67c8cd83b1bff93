"""The odds of a leader's band. All names here are those of the game's C++."""

from collections.abc import Mapping, Sequence

from levdes.engine.game.bestiary.populations import Level, Populations, mixed, shares
from levdes.engine.game.bestiary.routines import Node, Unread

ANY_LONER = "BAND_RANDOM_SINGLE"
"""The band whose members come from the level's own list."""
_ALONE = ("BAND_NO_BAND", 0)
_MOST_FOLLOWERS = 19


class Bands:
    """Each method raises Unread where it needs what could not be read from the game."""

    def __init__(
        self,
        populations: Populations,
        leaders: Mapping[str, tuple[int, int, Node, Sequence[tuple[str, int, int]]]],
        members: Mapping[str, Sequence[Sequence[tuple[str, int]]]],
        sizing: Node,
        other_members: Node,
    ) -> None:
        self._populations, self._leaders, self._members = populations, leaders, members
        self._sizing, self._other_members = sizing, other_members

    def led_by(self, leader: str, here: Level) -> dict[tuple[str, int], float]:
        """Each band with its number of followers, which may be none."""
        routines, parts = self._populations.routines(here[0]), []
        for (band, size), share in self._by_table(leader, here).items():
            given = {"mon_type": leader, "band": band, "band_size": size}
            variables = self._populations.variables(here) | given
            parts.append((share, routines.outcomes(self._sizing, variables, "band", "band_size")))
        return shares(
            ((band, min(size, _MOST_FOLLOWERS)) if band != _ALONE[0] and size > 0 else _ALONE, odds)
            for (band, size), odds in mixed(parts).items()
        )

    def follower(self, band: str, number: int, here: Level) -> dict[str, float]:
        """Followers count from 1."""
        if ranks := self._members.get(band):
            return shares(ranks[min(number, len(ranks)) - 1])
        if band == ANY_LONER:
            listed = self._populations.by_glyph("0", here).items()
            return shares((m, odds * self._odds_of_none(m, here)) for m, odds in listed)
        variables = self._populations.variables(here) | {"band": band, "which": number}
        return self._populations.routines(here[0]).outcomes(self._other_members, variables)

    def _odds_of_none(self, leader: str, here: Level) -> float:
        try:
            return self.led_by(leader, here).get(_ALONE, 0)
        except Unread:
            return 0

    def _by_table(self, leader: str, here: Level) -> dict[tuple[str, int], float]:
        if not self._leaders:
            raise Unread
        if leader not in self._leaders:
            return {_ALONE: 1}
        one_in, least_depth, test, bands = self._leaders[leader]
        if self._populations.absolute_depth(here) < least_depth:
            return {_ALONE: 1}
        passes = self._populations.routines(here[0]).outcomes(
            test, self._populations.variables(here)
        )
        met = sum(odds for passed, odds in passes.items() if passed) / (one_in or 1)
        sizes = [shares(((band, size), 1) for size in range(low, end)) for band, low, end in bands]
        if not sizes or not all(sizes):
            raise Unread
        return mixed([(1 - met, {_ALONE: 1.0}), *((met / len(sizes), odds) for odds in sizes)])
