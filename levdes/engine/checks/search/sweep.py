"""Rolls a map wherever it can appear."""

import re
from collections.abc import Sequence
from itertools import cycle

from levdes.engine.checks.search.trials import Trial, Trials
from levdes.engine.game.model.places import Place

_CHANCY_CONDITION = re.compile(
    r"\b(?:if|elseif|and|or)[ (]+(?:not )?(?:crawl\.|you\.(?:race|god|mut|uni))"
)


def sweep(trials: Trials, places: Sequence[Place]) -> list[Trial]:
    """One recorded roll for each way that the map's Lua goes; every place is tried if it asks."""
    first = trials.sample(places[0], record=True, same_seed=True)
    # A die that is thrown only at some places may change nothing when it falls the usual way.
    watch = bool(_CHANCY_CONDITION.search(trials.checked.lua))

    def way(trial: Trial) -> object:
        throws = (c.line for c in trial.dice.choices if c.kind in ("lua", "player"))
        return trial.path, frozenset(throws if watch else ())

    by_path = {way(first): first}
    by_branch = {first.place.branch: first}
    for place in places[1:] if trials.place_matters else ():
        if (alike := by_branch.get(place.branch)) and alike.by_branch:
            trials.sample_again(alike, place)
            continue
        trial = by_branch[place.branch] = trials.sample(place, record=watch, same_seed=True)
        if way(trial) not in by_path:
            by_path[way(trial)] = trials.recorded(trial)
    leads = list(by_path.values())
    # The last level of a branch is different for a shaft, whether or not the map asks.
    if "shaft" in trials.checked.source.text:
        for place in filter(trials.checked.is_last_level, places):
            if all(lead.place != place for lead in leads):
                return [*leads, trials.sample(place, record=True, same_seed=True)]
    return leads


def sample(trials: Trials, leads: Sequence[Trial], most: int, effort: int | None) -> None:
    """Fair rolls, up to `most` in all. Every other one is at the place of a roll in `leads`."""
    chancy = [place for place, rolls in trials.fair.items() if rolls[0].dice.drawn]
    led = [trial.place for trial in leads if trial.dice.drawn] or chancy
    allowance = effort is None or trials.allowance(effort)
    turns = (place for pair in zip(cycle(led), cycle(chancy)) for place in pair)
    for _, place in zip(range(most - sum(map(len, trials.fair.values()))), turns, strict=False):
        if not allowance:
            return
        trials.sample(place)
