"""Layouts and their odds, against the game's rules."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.dungeon.odds import tally
from levdes.dungeon.tree import draw_tree
from tests.dungeon.helpers import CORPUS, CORPUS_FILES, MAIN, describe, findings_of, roll
from tests.needs import needs_shared

SIDE = 'DUNGEON: "Side" "S" (5, 0)\n'


def shares(text, rolls=1000):
    """Each part's share of games on each level, by name."""
    odds = tally(describe(text), DungeonSeed(1), rolls)
    parts = [*odds.description.levels, *odds.description.branches]
    return {
        part.name: {level: games / rolls for level, games in odds.spreads[part].levels.items()}
        for part in parts
    }


def evenly(levels, total=1):
    return pytest.approx({level: total / len(levels) for level in levels}, abs=0.05)


@pytest.mark.parametrize(
    ("place", "levels"),
    [
        ("(3, 0)", [3]),
        ("(3, 1)", [3]),
        ("(3, 3)", [3, 4, 5]),
        ("(8, -1)", [8, 9, 10]),
        ("(9, 5)", [9, 10]),
        ("(-1, 0)", [10]),
        ("(-4, 2)", [7, 8]),
    ],
)
def test_ranges(place, levels):
    found = shares(f'{MAIN}LEVEL: "a" "A" @ {place}\nBRANCH: "Side" @ {place}\n{SIDE}', 600)
    assert found == {"a": evenly(levels), "Side": evenly(levels)}


@pytest.mark.parametrize(
    ("way", "entry", "level", "top_depth"),
    [
        ("", 0, 1, 5),
        ("up", -1, 5, -1),
        ("portal", 2, 2, 3),
        ("portal up", 0, 1, 4),
        ("no_up", 9, 5, 1),
        ("no_down up", -9, 1, 3),
    ],
)
def test_entry_levels_and_depths(way, entry, level, top_depth):
    _, side = roll(f'{MAIN}BRANCH: "Side" @ (4, 0) {way}\n{SIDE}ENTRY: {entry}').dungeons
    assert (side.entry, side.top_depth) == (level, top_depth)


def test_a_branch_moves_on_to_a_level_without_one():
    text = f'{MAIN}BRANCH: "Far" @ (1, 3) BRANCH: "Side" @ (1, 0)\n{SIDE}DUNGEON: "Far" "F" (1, 0)'
    assert shares(text)["Far"] == pytest.approx({2: 2 / 3, 3: 1 / 3}, abs=0.05)


def test_a_missing_dungeon_takes_its_levels_and_its_branch_along():
    text = f'{MAIN}BRANCH: "Side" @ (1, 0)\nDUNGEON: "Side" "S" (1, 0) 30 LEVEL: "a" "A" @ (1, 0)'
    assert shares(text) == {"a": evenly([1], 0.3), "Side": evenly([1], 0.3)}


def test_editing_one_dungeon_leaves_the_others_alone():
    rest = 'BRANCH: "Side" @ (1, 0)\nDUNGEON: "Side" "S" (9, 9)\nLEVEL: "a" "A" @ (1, -1)'
    for seed in "12345":
        before = roll(MAIN + rest, seed).dungeons[1]
        after = roll(MAIN + 'LEVEL: "b" "B" @ (1, -1) 50\n' + rest, seed).dungeons[1]
        assert (before.size, *before.levels.values()) == (after.size, *after.levels.values())


@needs_shared
def test_the_stock_dungeon_has_the_games_odds():
    text = (CORPUS / "nethack-3.6.7.def").read_text()
    found = shares(text, 1500)
    assert found["oracle"] == evenly(range(5, 10))
    assert found["The Gnomish Mines"] == evenly(range(2, 5))
    assert found["bigrm"] == evenly(range(10, 13), 0.4)
    assert sum(found["bigrm"].values()) == pytest.approx(0.4, abs=0.03)
    dungeons = {rolled.dungeon.name: rolled for rolled in roll(text).dungeons}
    assert dungeons["The Elemental Planes"].depth(5) == -1
    assert dungeons["Fort Ludios"].link.floating
    assert findings_of(text) == []


@needs_shared
@pytest.mark.parametrize("name", CORPUS_FILES)
def test_real_files_get_a_whole_picture(name):
    text = (CORPUS / name).read_text()
    layout = roll(text)
    picture = "\n".join(row.text for row in draw_tree(layout))
    assert not layout.faults
    for dungeon in describe(text).dungeons:
        for part in (dungeon, *(level for level in dungeon.levels if level.percent == 100)):
            assert part.name in picture


def outcomes(levels, size, placed=()):
    """The odds of "fits", "stops" and "dead end" for a search with no short cuts."""
    if len(placed) == len(levels):
        return Counter(fits=Fraction(1))
    anchor, base, rand = levels[len(placed)]
    start = base + (0 if anchor is None else placed[anchor])
    if not 1 <= start <= size:
        return Counter(stops=Fraction(1))
    free = [d for d in range(start, min(start + max(rand, 1), size + 1)) if d not in placed]
    return in_any_order([outcomes(levels, size, (*placed, depth)) for depth in free])


def in_any_order(tries):
    total = Counter() if tries else Counter({"dead end": Fraction(1)})
    for index, first in enumerate(tries):
        for outcome, odds in first.items():
            dead = outcome == "dead end"
            then = in_any_order(tries[:index] + tries[index + 1 :]) if dead else {outcome: 1}
            for final, share in then.items():
                total[final] += odds * share / len(tries)
    return total


@pytest.mark.parametrize("seed", range(40))
def test_failure_rates_are_those_of_a_plain_search(seed):
    random = Random(seed)
    plain = [(None, random.randint(1, 3), random.randint(2, 4)) for _ in range(2)]
    chained = (1, random.randint(-1, 2), random.randint(0, 2))
    optional = (None, random.randint(1, 4), random.randint(0, 2))
    text = 'DUNGEON: "Main" "M" (4, 2)\n'
    text += "".join(f'LEVEL: "l{n}" "none" @ {level[1:]}\n' for n, level in enumerate(plain))
    text += f'CHAINLEVEL: "c" "none" "l1" + {chained[1:]}\nLEVEL: "o" "none" @ {optional[1:]} 25\n'
    games = product([4, 5], [([optional], Fraction(1, 4)), ([], Fraction(3, 4))])
    expected = 1 - sum(
        outcomes([*plain, chained, *extra], size)["fits"] * odds / 2
        for size, (extra, odds) in games
    )
    rates = [finding.rate for finding in findings_of(text)]
    assert max(rates, default=0) - 1e-6 <= expected <= sum(rates) + 1e-6
    assert bool(rates) == bool(expected)


def failure(text):
    (finding,) = findings_of(text)
    assert roll(text, finding.seed).fails
    return finding


def test_a_fault_of_short_dungeons_only():
    finding = failure('DUNGEON: "Main" "M" (10, 5)\nLEVEL: "a" "A" @ (12, 0)')
    assert (finding.rate, finding.seed.isdigit()) == (0.4, True)


def test_a_one_in_a_million_fault_gets_its_odds_and_a_seed():
    finding = failure(MAIN + 'LEVEL: "a" "none" @ (1, 2) 1\n' * 3)
    assert (finding.rule, finding.line) == ("dgn-no-room", 4)
    assert finding.rate == pytest.approx(1e-6)


def test_a_fault_that_needs_thirty_chances_at_once():
    text = 'DUNGEON: "Main" "M" (29, 0)\n' + 'LEVEL: "a" "none" @ (1, -1) 50\n' * 30
    assert failure(text).rate == pytest.approx(prod([0.5] * 30), rel=0.1)


def test_too_many_runs_are_sampled():
    crowd = "".join(f'LEVEL: "l{n}" "none" @ ({n + 1}, 0) 50\n' for n in range(20))
    text = f'DUNGEON: "Main" "M" (20, 0)\n{crowd}LEVEL: "late" "none" @ (19, 2) 80'
    assert failure(text).rate == pytest.approx(0.2, abs=0.04)


def test_the_rate_of_a_chain_that_falls_off_the_end_is_exact():
    text = 'DUNGEON: "Main" "M" (20, 4)\nLEVEL: "a" "A" @ (10, 3)\n'
    text += 'LEVEL: "b" "none" @ (1, 9)\n' * 6 + f'CHAINBRANCH: "Side" "a" + (10, 0)\n{SIDE}'
    assert failure(text).rate == 0.25


def test_a_branch_fails_only_when_the_dungeon_beyond_it_is_there():
    text = f'{MAIN}BRANCH: "Side" @ (11, 0)\nDUNGEON: "Side" "S" (1, 0) 10'
    assert failure(text).rate == 0.1


def test_a_chain_from_a_chance_that_dgn_comp_misses():
    text = f"""{MAIN}BRANCH: "Side" @ (1, 0) LEVEL: "a" "A" @ (2, 0) 70
        CHAINBRANCH: "Far" "a" + (0, 0) {SIDE} DUNGEON: "Far" "F" (1, 0)"""
    finding = failure(text)
    assert (finding.rule, finding.rate) == ("dgn-chain-from-chance", 0.3)


def test_a_rarely_missing_parent():
    text = f"""{MAIN}BRANCH: "Side" @ (1, 0) DUNGEON: "Side" "S" (2, 0) 99
        BRANCH: "Far" @ (2, 0) DUNGEON: "Far" "F" (1, 0) 1"""
    finding = failure(text)
    assert (finding.rule, finding.rate) == ("dgn-branch-from-chance", 0.0001)


def test_a_clash_behind_many_free_choices_is_found_at_once():
    text = 'DUNGEON: "Main" "M" (30, 0)\n' + 'LEVEL: "a" "none" @ (1, -1)\n' * 20
    text += 'LEVEL: "b" "B" @ (1, 20)\nCHAINLEVEL: "c" "C" "b" + (0, 0)'
    finding = failure(text)
    assert (finding.rule, finding.line, finding.rate) == ("dgn-no-room", 23, 1)


def test_a_search_that_explodes_is_given_up_and_said_to_be():
    """Pairs two apart cannot fill 30 levels, since 15 of them are odd; but no count shows it."""
    text = 'DUNGEON: "Main" "M" (31, 0)\nLEVEL: "first" "none" @ (31, 0)\n'
    for n in range(15):
        text += f'LEVEL: "a{n}" "none" @ (1, 28)\nCHAINLEVEL: "b{n}" "none" "a{n}" + (2, 0)\n'
    assert [finding.rule for finding in findings_of(text)] == ["dgn-long-search"]
    assert not roll(text).fails
