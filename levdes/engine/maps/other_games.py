"""Rolls a map in other games than the usual one, by changing one answer at a time."""

from collections.abc import Callable, Iterator

from levdes.engine.roll.questions import Question, spelt
from levdes.engine.roll.result import Roll
from levdes.engine.state.player import Assumption

Assumptions = tuple[Assumption, ...]
RollIn = Callable[[Assumptions, int], Roll]
"""Rolls the map with these assumptions added, on this seed."""

_MOST_GAMES = 48
_SEEDS_OF_THE_FIRST = 16


def _games(roll_in: RollIn, *, deep: bool) -> Iterator[tuple[Assumptions, Roll]]:
    """Those with the fewest changes come first. Unless `deep`, no question is changed twice."""
    games: list[Assumptions] = [()]
    changed = set()
    for game in games:
        for seed in range(1 if game or deep else _SEEDS_OF_THE_FIRST):
            roll = roll_in(game, seed)
            yield game, roll
            if roll.error and roll.error.rule == "limit-exceeded":
                return
            for question, answer, reason in roll.asked:
                if reason == "usual" and (deep or question.name not in changed):
                    changed.add(question.name)
                    others = (spelt(other) for other in question.answers if other != answer)
                    games += [(*game, Assumption(question.name, other, True)) for other in others]
            del games[_MOST_GAMES:]


def game_without_veto(roll_in: RollIn) -> Assumptions:
    """What must be assumed for the map to appear; nothing if it does anyway, or never can."""
    return next((game for game, roll in _games(roll_in, deep=True) if not roll.vetoed), ())


def questions_of(roll_in: RollIn) -> list[Question]:
    """All that the map asks in a sample of rolls, also where only another answer leads to it."""
    found: dict[str, Question] = {}
    for _, roll in _games(roll_in, deep=False):
        for question, _, _ in roll.asked:
            first = found.setdefault(question.name, question)
            found[question.name] = first._replace(others=[*first.offered, *question.offered])
    return list(found.values())
