"""Rolls every variant of a map whose choices are few."""

from collections.abc import Sequence
from math import prod

from levdes.core.dice import Choice, Seed
from levdes.engine.checks.search.steering import possible, shapes_terrain
from levdes.engine.checks.search.trials import Trial, Trials
from levdes.engine.game.model.places import Place


def _counts(choice: Choice) -> bool:
    return not choice.attempt and shapes_terrain(choice)


def _size(trial: Trial) -> int:
    """How many variants there are if all are like this one."""
    return prod(choice.size for choice in trial.dice.choices if _counts(choice))


def cover(trials: Trials, leads: Sequence[Trial], most: int) -> int | None:
    """The number of variants, if all of them at every place take no more than `most` rolls."""
    places, swept = list(trials.fair), trials.place_matters
    if max(map(_size, leads)) * len(places) > most:
        return None
    variants: dict[Place, list[Trial]] = {}
    for place in places:
        found = _variants(trials, place, most - sum(map(len, variants.values())))
        # A turning may have asked about the place, which the sweep never saw asked.
        if found is None or trials.place_matters != swept:
            return None
        variants[place] = found
    trials.fair = variants
    trials.covered.update(places)
    rolls = [trial.roll for found in variants.values() for trial in found]
    return len({(roll.glyphs, roll.palette, roll.ground) for roll in rolls})


def _variants(trials: Trials, place: Place, most: int) -> list[Trial] | None:
    """Walks the tree of choices. Each roll takes given turnings, then lets the dice go on."""
    first = trials.fair[place][0]
    if not first.dice.drawn:
        return [first]
    found: list[Trial] = []
    pending: list[list[int]] = [[]]
    for _ in range(most):
        turnings = pending.pop()
        trial = _take(trials, place, turnings, first.seed.number)
        choices = list(filter(_counts, trial.dice.choices))
        if sum(choice.size - 1 for choice in choices[len(turnings) :]) > most:
            return None
        taken = [choice.taken for choice in choices]
        for depth, choice in enumerate(choices[len(turnings) :], len(turnings)):
            pending += [[*taken[:depth], i] for i in possible(choice) if i != choice.taken]
        trial.odds = prod(choice.odds(choice.taken) for choice in choices)
        if trial.roll.attempts == 1:
            found.append(trial)
        if not pending:
            return found or None
    return None


def _take(trials: Trials, place: Place, turnings: list[int], number: int) -> Trial:
    left = iter(turnings)
    return trials.run(place, Seed(number), steer=lambda c: next(left, None) if _counts(c) else None)
