"""Compares two versions of one map, wherever it can appear."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import reduce
from operator import or_

from levdes.core.bitboard import Cell
from levdes.engine.changes import change_words as words
from levdes.engine.changes.change import ASPECTS, Comparison, Example, MapChange
from levdes.engine.changes.differences import (
    FEWEST_PAIRS,
    Differences,
    Pair,
    amount_of,
    differences,
    facts_in,
)
from levdes.engine.changes.experience import xp_change, xp_of
from levdes.engine.changes.placement_changes import placement_changes, placement_of
from levdes.engine.changes.roll_facts import FRAME
from levdes.engine.changes.version_rolls import MapVersion, SeenRoll, SharedDraws, Situation
from levdes.engine.checks.facts.lua_text import code_of, tokens
from levdes.engine.game.model.places import Place, describe_places
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.des_file import MapSource

_MOST_SITUATIONS, _MOST_OF_A_SLOW_MAP = 12, 3
_LAYOUT_PAIRS = 4
_LONGEST_QUOTE = 70


def compare(
    old: Roller, old_name: str, new: Roller, name: str, effort: int, *, helpers_changed: bool
) -> Comparison:
    before, after = old.file.find(old_name), new.file.find(name)
    assert before and after
    dx, dy = shift = _shift(before, after)
    versions = (
        MapVersion(old, old_name, (max(dx, 0), max(dy, 0))),
        MapVersion(new, name, (max(-dx, 0), max(-dy, 0))),
    )
    broken = before.broken or after.broken
    changes = [] if broken else list(placement_changes(old, old_name, new, name))
    was_at = set(old.places(old_name))
    places = [place for place in new.places(name) if place in was_at] or new.places(name)
    if "layout" in new.summary(name).tags:
        return _compare_layout(*versions, places[0], changes)
    results, left_out = _everywhere(*versions, places, effort)
    changes += _merged(results, places, versions[1])
    notes = [f"It was not compared {words.listed(left_out)}."] if left_out else []
    if not all(result.explored for _, _, result in results):
        notes.append("Not every rare option was tried.")
    if not broken and (edit := _lua_edit(before, after, helpers_changed)):
        if not _acts_later(*versions, after):
            notes += [] if changes else [f"Only what rolls show is compared, and {edit}."]
        elif changes:
            notes.append("Its Lua changed; what triggers and hooks do in play is not compared.")
        else:
            changes.append(MapChange("markers", f"its triggers or hooks may act otherwise: {edit}"))
    at, _, shown = max(results, key=lambda each: bool(each[2].found))
    return Comparison(
        tuple(sorted(changes, key=lambda change: ASPECTS.index(change.what))),
        max(len(result.new) for _, _, result in results),
        all(result.exact for _, _, result in results) and not left_out,
        tuple(notes),
        tuple({**versions[0].approximate, **versions[1].approximate}),
        *_examples(shown, at.place, versions),
        shift,
    )


def describe(roller: Roller, name: str, *, is_new: bool) -> Comparison:
    """A map that only one version has. What a new one holds is given as its changes."""
    at, version = Situation(roller.places(name)[0]), MapVersion(roller, name)
    count = FEWEST_PAIRS if is_new and "layout" not in roller.summary(name).tags else 1
    decks: dict[Hashable, list[int]] = {}
    rolls = [(version.sample(at, SharedDraws(number, decks))[0], 1.0) for number in range(count)]
    placement, example = placement_of(roller, name), Example(str(at.place), rolls[0][0].seed)
    if not is_new:
        change = MapChange("placement", f"it was {placement}", placement)
        return Comparison((change,), old_example=example)
    changes = [MapChange("placement", f"it is {placement}", None, placement)]
    amounts = {fact: amount_of(fact, rolls) for fact in facts_in(roll for roll, _ in rolls)}
    for what in "monsters", "loot":
        own = sorted((f for f in amounts if f.what == what), key=lambda f: -amounts[f].mean)
        if total := sum(amounts[fact].mean for fact in own):
            names = words.listed([f"{words.number(amounts[f].mean, 2)} {f.label}" for f in own])
            changes.append(MapChange(what, f"{words.number(total)} a roll: {names}", None, total))
    if xp := xp_of(rolls, at.place, roller.game):
        changes.append(MapChange("xp", f"about {xp:,.0f} a roll at {at.place}", None, xp))
    changes.sort(key=lambda change: ASPECTS.index(change.what))
    approximate = tuple(version.approximate)
    return Comparison(tuple(changes), count, False, approximate=approximate, new_example=example)


_Result = tuple[Situation, list[Place], Differences]


def _everywhere(
    old: MapVersion, new: MapVersion, places: list[Place], effort: int
) -> tuple[list[_Result], list[str]]:
    """Each situation that could tell something new, with the places it stands for; and the rest."""
    first = Situation(places[0])
    found = differences(old, new, first, effort)
    slow = FEWEST_PAIRS * found.new[0][0].cost > effort

    def signs(at: Situation) -> object:
        """Situations count as one if a few rolls are alike; for a slow map, differ alike."""
        draws = [SharedDraws(number) for number in range(2)]
        pairs = [(old.sample(at, each)[0], new.sample(at, each)[0]) for each in draws]
        return tuple(_gap(*pair) if slow else tuple(map(_sign, pair)) for pair in pairs)

    others = [Situation(places[0], answer) for answer in {**old.assumptions, **new.assumptions}]
    groups: dict[object, list[Place]] = defaultdict(list)
    if old.asks_of_place or new.asks_of_place:
        for place in places:
            groups[signs(Situation(place))].append(place)
    own, *elsewhere = list(groups.values()) or [places]
    usual = signs(first) if others else ()
    waiting = [(Situation(group[0]), group) for group in elsewhere]
    waiting += [(at, []) for at in others if signs(at) != usual]
    most = _MOST_OF_A_SLOW_MAP if slow else _MOST_SITUATIONS
    results, share = [(first, own, found)], effort // max(len(waiting), 1)
    for at, group in waiting[:most]:
        results.append((at, group, differences(old, new, at, share // 2)))
    return results, [_where(at, group, new) for at, group in waiting[most:]]


def _sign(roll: SeenRoll) -> object:
    return roll.shape, frozenset(roll.facts.expected.items()), frozenset(roll.facts.cells.items())


def _gap(old: SeenRoll, new: SeenRoll) -> object:
    before, after = old.facts.expected, new.facts.expected
    return old.shape == new.shape, frozenset(fact for fact, _ in before.items() ^ after.items())


def _where(at: Situation, places: list[Place], new: MapVersion) -> str:
    branches = new.roller.game.branches
    return f"when {at.assumed}" if at.assumed else f"at {describe_places(places, branches)}"


def _merged(results: list[_Result], places: list[Place], new: MapVersion) -> Iterator[MapChange]:
    """A change is said once, with the places where it holds."""
    said: dict[object, tuple[MapChange, list[Place], list[str]]] = {}
    for at, group, result in results:
        # A sample gives other figures at each place, so a fact is known by the way that it went.
        fresh = []
        for found in result.found:
            figures = (round(found.before.mean, 6), round(found.after.mean, 6))
            fresh.append(
                (found.fact, found.how, figures if result.exact else figures[0] < figures[1])
            )
        key = (frozenset(fresh), result.failing)
        changes = [*_failures(result), *words.in_words(result.found)]
        changes += xp_change(result, at.place, new.roller.game, named=len(places) > 1)
        for index, change in enumerate(changes):
            known = next((k for k, (c, _, _) in said.items() if c.message == change.message), None)
            _, where, answers = said.setdefault(
                known or (key, change.what, index), (change, [], [])
            )
            where += group
            answers += [at.assumed] if at.assumed else []
    for change, where, answers in said.values():
        if not where:
            yield replace(change, where=f"when {' or '.join(dict.fromkeys(answers))}")
        elif len(set(where)) < len(places) and change.what != "xp":
            yield replace(change, where=_where(Situation(where[0]), where, new))
        else:
            yield change


def _failures(result: Differences) -> Iterator[MapChange]:
    was, now = (
        next((roll.failure for roll, _ in rolls if roll.failure), None)
        for rolls in (result.old, result.new)
    )
    if was and now and all(roll.failure for roll, _ in (*result.old, *result.new)):
        message = f"neither version can be built, so they were not compared: {now.message}"
        yield MapChange("placement", message, 1, 1)
    if not result.failing:
        return
    before, after = result.failing
    cause = now if after > before else was
    assert cause
    why = f"line {cause.line}: {cause.message}"
    if after > 1 - 1e-9:
        message = f"it can no longer be built, so nothing else was compared ({why})"
    elif before > 1 - 1e-9:
        message = f"the old version could not be built, so nothing else was compared (its {why})"
    else:
        message = f"it now fails in {words.share(after)}, was {words.percent(before)} ({why})"
    yield MapChange("placement", message, before, after)


def _compare_layout(
    old: MapVersion, new: MapVersion, place: Place, changes: list[MapChange]
) -> Comparison:
    """A layout takes as long as hundreds of vaults, so only its first few levels are compared."""
    at, draws = Situation(place), map(SharedDraws, range(_LAYOUT_PAIRS))
    pairs = [(old.sample(at, each)[0], new.sample(at, each)[0]) for each in draws]
    if any(pair[0].facts != pair[1].facts for pair in pairs):
        changes.append(MapChange("terrain", "it draws other levels from the same dice"))
    before, after = (Example(str(place), roll.seed) for roll in pairs[0])
    note = f"It is a layout, so its odds were not compared, and it was tried only at {place}."
    return Comparison(
        tuple(changes), _LAYOUT_PAIRS, False, (note,), tuple(new.approximate), before, after
    )


def _examples(
    result: Differences, place: Place, versions: Sequence[MapVersion]
) -> tuple[Example, Example]:
    def telling(pair: Pair) -> int:
        old, new = (roll.facts.cells for roll in pair)
        return sum(old.get(each.fact, 0) != new.get(each.fact, 0) for each in result.found)

    pair = max(result.pairs, key=telling, default=(result.old[0][0], result.new[0][0]))
    lit = reduce(or_, (each.cells for each in result.found), 0)
    # A thing that can be on many cells is too seldom on any one for a sample to light it.
    for fact in (each.fact for each in result.found if not result.exact):
        if fact.what in ("monsters", "loot"):
            lit |= pair[0].facts.cells.get(fact, 0) ^ pair[1].facts.cells.get(fact, 0)
    cells = FRAME.cells(lit)
    old, new = (
        Example(
            str(place), roll.seed, frozenset((x - v.corner[0], y - v.corner[1]) for x, y in cells)
        )
        for roll, v in zip(pair, versions, strict=True)
    )
    return old, new


def _shift(old: MapSource, new: MapSource) -> Cell:
    """Rows or columns may have been added on any side. This finds the best fit."""
    before, after = ([row.glyphs for row in source.rows] for source in (old, new))
    grown = max(map(len, after), default=0) - max(map(len, before), default=0)

    def steps(by: int) -> list[int]:
        return sorted(
            {0, by, int(by / 2), *(n if by > 0 else -n for n in range(min(abs(by), 4)))}, key=abs
        )

    def fit(shift: Cell) -> int:
        dx, dy = shift
        rows = zip(before[max(-dy, 0) :], after[max(dy, 0) :], strict=False)
        return sum(sum(map(int.__eq__, a[max(-dx, 0) :], b[max(dx, 0) :])) for a, b in rows)

    return max(((dx, dy) for dy in steps(len(after) - len(before)) for dx in steps(grown)), key=fit)


def _acts_later(old: MapVersion, new: MapVersion, source: MapSource) -> bool:
    hooked = any("hook" in version.lua for version in (old, new)) or not source.rows
    return old.has_triggers or new.has_triggers or hooked or bool(source.lua("epilogue"))


def _lua_edit(old: MapSource, new: MapSource, helpers_changed: bool) -> str:
    """The first edit to a map's Lua, in words."""
    before, after = ([token.text for token in tokens(code_of(source))] for source in (old, new))
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind != "equal":
            was = " ".join(before[max(start - 2, 0) : end + 1])[:_LONGEST_QUOTE]
            now = " ".join(after[max(new_start - 2, 0) : new_end + 1])[:_LONGEST_QUOTE]
            return f"its Lua has '{now}' where it had '{was}'"
    return "a Lua helper that it uses was edited" if helpers_changed else ""
