"""Finds all that a map can hold: by fair rolls, and then by steering to what those missed."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from levdes.core.dice import Choice, Dice, Steer
from levdes.engine.contents.things import (
    Thing,
    ThingOdds,
    is_of_a_legend,
    is_of_subvaults,
    one_of,
    things_in,
)
from levdes.engine.game.model.places import Place
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.result import Roll

_FAIR_ROLLS, _STEERED_ROLLS, _FEWEST_ROLLS = 12, 12, 3
_EFFORT = 36_000
"""For the fair rolls of one map, and as much again for the steered ones. See `_cost`."""
_FEW_OPTIONS, _OTHER_GAMES = 12, 4
_DEPTH_QUESTIONS = ("depth", "where", "level", "place")

_Site = Hashable
"""Where in a map a choice is made."""


@dataclass(slots=True)
class Contents:
    places: Sequence[Place]
    """At these the map rolls alike."""
    things: dict[Thing, ThingOdds] = field(default_factory=dict)
    seeds: dict[Thing, str] = field(default_factory=dict)
    """A roll that has each thing, or a cell that could."""
    rolls: int = 0
    """The fair ones that did not fail."""
    approximate: bool = False


class _Trial(NamedTuple):
    roll: Roll
    choices: Sequence[Choice]
    things: Mapping[Thing, ThingOdds]


def explore(roller: Roller, name: str, places: Sequence[Place]) -> list[Contents]:
    """One result for each way in which the map depends on its place."""
    alike: dict[Hashable, tuple[_Trial, list[Place]]] = {}
    course, asked = None, ""
    for index, place in enumerate(places):
        moved_on = not index or (place.branch != places[index - 1].branch and "branch" in asked)
        if moved_on or any(word in asked for word in _DEPTH_QUESTIONS):
            lead = _Explorer(roller, name, place).roll(0)
            if _is_layout(lead.roll):  # as slow as hundreds of vaults
                return [Contents(places, dict(lead.things), rolls=int(not lead.roll.error))]
            # Subvaults are picked by their DEPTH.
            asked = " ".join([*roller.asked, "depth" * bool(lead.roll.subvaults)])
            alike.setdefault(course := _course(lead), (lead, []))
        alike[course][1].append(place)
    share = 1 / min(len(alike), 3)
    return [
        _Explorer(roller, name, group[0]).contents(group, lead, share)
        for lead, group in alike.values()
    ]


def _is_layout(roll: Roll) -> bool:
    return "layout" in roll.tags or "overwritable" in roll.tags


def _course(trial: _Trial) -> Hashable:
    """The same for two rolls of one seed that had the same chances."""
    chances = {
        (c.line, c.size, tuple(c.weights or ()), c.kind == "subst" and str(c.options))
        for c in trial.choices
    }
    return trial.roll.glyphs, frozenset(trial.things), frozenset(chances)


def _site(choice: Choice) -> _Site | None:
    """None for a choice that only moves things, or whose other options are counted anyway."""
    if is_of_a_legend(choice) or is_of_subvaults(choice) or choice.kind == "nsubst":
        return None
    if choice.kind == "subvault" and not choice.options:
        return None
    return choice.map, choice.line, choice.kind, choice.size


def _worth_trying(choice: Choice) -> Sequence[int]:
    """Lua that throws a big die mostly tests for a low or a high result."""
    if choice.weights:
        return [option for option, weight in enumerate(choice.weights) if weight]
    few = choice.size <= _FEW_OPTIONS or (choice.options and choice.kind != "shuffle")
    return range(choice.size) if few else (0, choice.size - 1, 1, choice.size // 2)


def _cost(trial: _Trial) -> int:
    """Roughly microseconds. Counted and not timed, so that every machine finds the same."""
    roll = trial.roll
    once = len(roll.glyphs) + 1500 * len(roll.subvaults) + 400 * len(roll.markers)
    return 1500 + once * roll.attempts + 8 * len(trial.choices)


class _Explorer:
    def __init__(self, roller: Roller, name: str, place: Place) -> None:
        self._roller, self._name, self._place = roller, name, place
        self._untried: dict[_Site, list[int]] = {}
        self._spare = 0
        """Rolls left for telling which option brought a thing."""

    def roll(self, number: int, steer: Steer | None = None) -> _Trial:
        dice = Dice(number, record=True, steer=steer)
        roll = self._roller.roll(self._name, dice, self._place, traced=False, spawns=False)
        return _Trial(roll, dice.choices, {} if roll.error else things_in(roll, dice.choices))

    def contents(self, places: Sequence[Place], first: _Trial, share: float) -> Contents:
        """`share` is how much of a map's effort these places get."""
        affordable = _EFFORT / _cost(first)
        fair = self._fair_trials(
            first, max(int(min(affordable, _FAIR_ROLLS) * share), _FEWEST_ROLLS)
        )
        built = [trial for trial in fair if not trial.roll.error]
        found = Contents(places, one_of((trial.things, 1 / len(built)) for trial in built))
        found.rolls, found.approximate = len(built), any(t.roll.approximate for t in fair)
        for trial in reversed(built):
            found.seeds.update(dict.fromkeys(trial.things, trial.roll.seed))
        allowed = max(int(min(affordable, _STEERED_ROLLS) * share), _FEWEST_ROLLS)
        self._spare = 2 * allowed
        for number in range(len(fair), len(fair) + allowed):
            if not any(self._untried.values()) or _has_overrun(fair[-1].roll):
                break
            for trial, odds in self._discoveries(number, found):
                for thing in trial.things.keys() - found.things.keys():
                    found.things[thing] = trial.things[thing].times(odds)
                    found.seeds[thing] = trial.roll.seed
        self._try_other_games(first, found, max(allowed // 2, _FEWEST_ROLLS))
        return found

    def _try_other_games(self, first: _Trial, found: Contents, rolls: int) -> None:
        """No fair roll has another orb in Zot, say, so one steered roll with it is too few."""
        asked = (choice for choice in first.choices if choice.kind == "game")
        others = [(c, option) for c in asked for option in range(c.size) if option != c.taken]
        for choice, option in others[:_OTHER_GAMES]:
            trials = [self._steered(n, {_site(choice): option})[0] for n in range(rolls)]
            things = one_of((trial.things, choice.odds(option) / rolls) for trial in trials)
            for thing in things.keys() - found.things.keys():
                found.things[thing] = things[thing]
                found.seeds[thing] = next(t.roll.seed for t in trials if thing in t.things)

    def _fair_trials(self, first: _Trial, most: int) -> list[_Trial]:
        trials = [first]
        self._note(first)
        by_chance = any(choice.kind != "player" for choice in first.choices)
        while by_chance and len(trials) < most and not _has_overrun(trials[-1].roll):
            all_tried = len(trials) >= _FEWEST_ROLLS and not any(self._untried.values())
            if all_tried and all(_gist(trial) == _gist(first) for trial in trials):
                break
            trials.append(self.roll(len(trials)))
            self._note(trials[-1])
        return trials

    def _note(self, trial: _Trial) -> None:
        for choice in trial.choices:
            if site := _site(choice):
                if site not in self._untried:
                    self._untried[site] = list(_worth_trying(choice))
                if choice.taken in self._untried[site]:
                    self._untried[site].remove(choice.taken)

    def _discoveries(self, number: int, found: Contents) -> Iterator[tuple[_Trial, float]]:
        """Rolls that took untried options, each with the share of fair rolls that would."""
        plan = {site: options.pop(0) for site, options in self._untried.items() if options}
        trial, share = self._steered(number, plan)
        self._note(trial)
        missing = trial.things.keys() - found.things.keys()
        # Most such rolls hold nothing new. Where one does, find which option brought it.
        for site in plan if len(plan) > 1 else ():
            if self._spare and (missing - found.things.keys() or trial.roll.error):
                self._spare -= 1
                yield self._steered(number, {site: plan[site]})
        yield trial, share

    def _steered(self, number: int, plan: Mapping[_Site, int]) -> tuple[_Trial, float]:
        left = dict(plan)
        trial = self.roll(number, lambda choice: left.pop(_site(choice), None))
        missed = dict.fromkeys(plan.keys() - left.keys(), 1.0)
        for choice in trial.choices:
            if (site := _site(choice)) in missed:
                missed[site] *= 1 - choice.odds(plan[site])
        share = 1.0
        for site in (site for site in plan if site in missed):
            share *= 1 - missed[site]
        # No fair roll had it, so it is unlikely to be common, whatever these choices alone say.
        return trial, min(share, 1 / _FEWEST_ROLLS) if missed else 1 / _FAIR_ROLLS


def _has_overrun(roll: Roll) -> bool:
    return roll.error is not None and roll.error.rule == "limit-exceeded"


def _gist(trial: _Trial) -> Hashable:
    """Its things, but for the amounts of terrain and tiles."""
    return frozenset(
        (thing, None if isinstance(thing, tuple) else odds) for thing, odds in trial.things.items()
    )
