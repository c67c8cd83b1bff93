"""The sweep, the cover and the search: faults are real rolls, with the right rates."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from levdes.core.bitboard import board
from levdes.engine.checks.search.min_cut import Network
from levdes.engine.checks.settings import Settings
from tests.engine.checks.helpers import QUICK, check, only, replay, vault

THOROUGH = Settings()
GATES = "DEFHJKLMNPQRSZ"


def behind(gates):
    """A room whose only ways in are these cells."""
    wall, floor = "x" * (len(gates) + 2), "x" + "." * len(gates) + "x"
    return "/".join(["x@" + wall[2:], floor, f"x{gates}x", floor, wall])


CLOSINGS = {
    "cell by cell": ("SUBST: ? = x.", behind("?" * 15), 2**-15),
    "by weight": ("SUBST: ? = x:1 .:29", behind("???"), 30**-3),
    "in two steps": ("SUBST: ? = Q.\nSUBST: Q = xW", behind("?" * 7), 4**-7),
    "by KFEAT": ("KFEAT: ? = rock_wall / floor", behind("?" * 14), 2**-14),
    "a choice a gate": ("\n".join(f"SUBST: {g} : x." for g in GATES), behind(GATES), 2**-14),
    "wide gates": (
        "\n".join(f"SUBST: {g} : x." for g in GATES),
        behind("".join(g * 3 for g in GATES)),
        2**-14,
    ),
    "shuffles": (
        "\n".join(f"SHUFFLE: {g}{s}" for g, s in zip(GATES, "abcdefghijkpqr", strict=True))
        + f"\nSUBST: {GATES} = x, abcdefghijkpqr = .",
        behind(GATES),
        2**-14,
    ),
    "Lua's coins": (
        f': for g in string.gmatch("{GATES}", ".") do\n'
        ':   subst(g .. (crawl.coinflip() and " = x" or " = ."))\n: end',
        behind(GATES),
        2**-14,
    ),
    "dealt out": (
        "NSUBST: ? = 4:x / *:.",
        "/".join(["?" * 13] * 3 + ["." * 13, "x?x?x?x?xxxxx", "x...........x", "x" * 13]),
        None,
    ),
}


@pytest.mark.parametrize("way", CLOSINGS)
def test_a_rare_closing_is_found_rated_and_replayed(way):
    headers, rows, rate = CLOSINGS[way]
    text = vault(headers, rows)
    report = check(text, replace(THOROUGH, select=frozenset(["closet"])))
    finding = max(report.findings, key=lambda f: len(f.cells))
    assert finding.severity == "warning"
    roll, (_, y) = replay(text, finding), finding.cells[0]
    assert set(roll.terrain[y - 1]) == {"rock_wall"}
    assert tuple(roll.rows) == finding.picture
    assert finding.rate == pytest.approx(rate) if rate else 1e-6 < finding.rate < 1e-4


def test_the_quick_check_of_a_collection_finds_it_too():
    assert only(check(vault("SUBST: ? = x.", behind("?" * 16)))).rate == pytest.approx(2**-16)


def test_the_narrowest_place_is_the_one_closed():
    rows = "x@" + "x" * 40 + "/x" + "." * 40 + "x/x" + "?" * 12 + "x" * 29
    rows += "/x" + "." * 40 + "x/x" + "?" * 40 + "x/x" + "." * 40 + "x/" + "x" * 42
    finding = only(check(vault("SUBST: ? = x.", rows), THOROUGH))
    assert finding.rate == pytest.approx(2**-12)


def test_rarer_than_one_in_a_million_is_a_hint():
    text = vault("SUBST: ? = x.", behind("?" * 24))
    assert check(text, THOROUGH).findings == ()
    finding = only(check(text, replace(THOROUGH, hints=True)))
    assert (finding.severity, finding.rate) == ("hint", pytest.approx(2**-24))


@pytest.mark.parametrize(
    "guard",
    [
        "NSUBST: ? = 1:. / *=x.",
        "SUBST: ? = x.\nvalidate {{ return has_exit_from_glyph('T') }}",
    ],
)
def test_a_roll_that_the_map_rules_out_is_never_reported(guard):
    rows = behind("?" * 12).replace("x/x............x/xx", "x/xT...........x/xx")
    assert check(vault(guard, rows), THOROUGH).findings == ()


BRANCHES = {
    "crawl.one_chance_in(50000)": 1 / 50000,
    "crawl.random2(30000) == 777": 1 / 30000,
    "crawl.random_range(10, 20009) == 777": 1 / 20000,
    "crawl.random2(100000) < 4": 4 / 100000,
    "crawl.one_chance_in(300) and crawl.one_chance_in(200)": 1 / 60000,
    "crawl.random2(40) + crawl.random2(40) + crawl.random2(40) == 117": 1 / 64000,
    "crawl.random2(200) - crawl.random2(200) == 199": 1 / 40000,
    "crawl.one_chance_in(9000) and you.in_branch('Lair') and you.depth() == 4": 1 / 9000,
}


@pytest.mark.parametrize("condition", BRANCHES)
def test_a_rare_lua_branch_is_taken(condition):
    text = vault(f': if {condition} then\n:   error("rare")\n: end', depth="D:2-5, Lair")
    finding = only(check(text, THOROUGH))
    assert (finding.severity, finding.line) == ("error", 4)
    assert finding.rate == pytest.approx(BRANCHES[condition])
    assert "rare" in replay(text, finding).error.message


def test_each_entry_of_a_weighted_table_is_drawn():
    table = ", ".join(['{". = W", 900}'] * 5 + ['{"oops", 1}'] + ['{". = T", 900}'] * 5)
    text = vault(f": subst(util.random_choose_weighted {{ {table} }})")
    finding = only(check(text, THOROUGH))
    assert finding.rule == "bad-spec"
    assert replay(text, finding).error


def test_the_sweep_visits_every_level_that_the_lua_tells_apart():
    text = vault(': if you.absdepth() == 13 then error("deep") end', depth="D")
    finding = only(check(text))
    assert (finding.place, finding.rate) == ("D:13", 1)


def test_the_sweep_finds_the_level_that_has_no_subvault():
    part = vault("TAGS: part unrand", ".", depth="D:2-4", name="part")
    finding = only(check(vault("SUBVAULT: A : part", ".A.") + part))
    assert (finding.rule, finding.place) == ("no-subvault", "D:5")


def test_a_map_with_no_chance_in_it_is_rolled_once():
    report = check(vault("MONS: rat", "x@x/x1x/xxx", depth="D, Lair"), THOROUGH)
    assert (report.rolls, report.variants) == (1, 1)


def test_few_variants_are_all_covered():
    report = check(vault("SUBST: ? = .W, c : cvb\nMONS: rat / bat", "c@cc/????/.1../cccc"))
    assert (report.variants, report.findings) == (48, ())


def test_a_map_that_asks_about_the_player_is_not_called_covered():
    assert check(vault(': if you.depth() == 3 then subst(". = W") end')).variants == 2
    assert check(vault(': if you.race() == "Felid" then subst(". = W") end')).variants is None


def test_variants_that_validation_refuses_do_not_count():
    headers = "SUBST: ? = x.\nvalidate {{ return glyphs_connected('T', 'V') }}"
    assert check(vault(headers, "x@xxx/xT..x/x???x/xV..x/xxxxx"), THOROUGH).variants == 7


def test_a_covered_rate_is_exact():
    assert only(check(vault("SUBST: ? = x:3 .:7", behind("??")))).rate == pytest.approx(0.09)


def test_a_common_fault_is_measured():
    text = vault("SUBST: ? = x:30 .\nSUBST: . = .W", behind("??") + "/" + "." * 30)
    assert only(check(text, THOROUGH)).rate == pytest.approx(9 / 16, abs=0.1)


def test_what_is_always_sealed_is_told_apart_from_what_sometimes_is():
    report = check(vault("SUBST: ? = x.", "x@xxxxx/x.?.x.x/xxxxxxx"))
    assert [(f.cells, f.rate) for f in report.findings] == [(((3, 1),), 0.5), (((5, 1),), 1)]


def test_each_spot_has_its_own_rate_and_a_common_one_hides_no_rare_one():
    rows = "x@" + "x" * 18 + "/x" + "." * 18 + "x/xAxBx" + "?" * 14 + "x/x.x.x" + "." * 14 + "x"
    text = vault("SUBST: A = x:30 ., B = x .:30, ? = x.", f"{rows}/{'x' * 20}")
    rates = [finding.rate for finding in check(text, THOROUGH).findings]
    assert rates == [pytest.approx(r, rel=0.4) for r in (0.75, 0.25, 2**-14)]


def test_a_fault_with_no_cells_of_its_own_gets_its_rate():
    text = vault("SUBST: ? = x.", "?????/?...?/?????")
    finding = only(check(text, replace(THOROUGH, select=frozenset(["no-opening"]))))
    assert finding.rate == pytest.approx(2**-12)


def test_rolls_sets_the_size_of_the_sample():
    text = vault("SUBST: . = .W", "." * 40)
    assert 200 <= check(text, Settings(rolls=200)).rolls < 220
    assert check(text, Settings(rolls=3)).rolls < 10


@pytest.mark.parametrize("seed", range(20))
def test_the_cut_is_the_cheapest(seed):
    random, grid = Random(seed), board(5, 3)
    target, beyond = grid.bit((0, 1)), grid.bit((4, 1))
    cells = [grid.bit((x, y)) for x in (1, 2, 3) for y in range(3) if random.random() < 0.8]
    costs = {cell: random.uniform(0.5, 3) for cell in cells}
    passable = sum(cells) | target | beyond
    cuts = (cut for size in range(len(cells) + 1) for cut in combinations(cells, size))
    parting = (cut for cut in cuts if not grid.flood(target, passable - sum(cut)) & beyond)
    cost, cut = Network(grid, costs, target | beyond).cheapest_cut(target, beyond, 99)
    assert cost == pytest.approx(min(sum(map(costs.get, cut)) for cut in parting))
    assert not grid.flood(target, passable - cut) & beyond


def test_a_check_is_repeatable():
    text = vault("SUBST: ? = x.", behind("?" * 13))
    assert check(text, QUICK) == check(text, QUICK)


@pytest.mark.parametrize(
    ("condition", "player"),
    [
        ('you.race() == "Felid"', 'you.race() is "Felid"'),
        ("you.god() == 'Trog'", 'you.god() is "Trog"'),
        ("you.xl() > 20", "you.xl() is 27"),
        ('you.mutation("horns") == 2', 'you.mutation("horns") is 2'),
        (
            'you.uniques("Ijyb") and you.have_orb()',
            'you.uniques("Ijyb") is true and you.have_orb() is true',
        ),
    ],
)
def test_a_branch_for_another_player_is_taken_and_rated_for_that_player(condition, player):
    text = vault(f": if {condition} then\nSUBST: ' = x.\n: end", behind("''"))
    finding = only(check(text))
    assert finding.message.endswith(f"no way out (when {player})")
    assert finding.rate == pytest.approx(0.25)
    assert set(replay(text, finding).terrain[2]) == {"rock_wall"}


def test_a_player_gives_one_answer_to_a_question_asked_twice():
    lua = ': if you.race() == "Felid" and you.race() ~= "Felid" then error("two races") end'
    assert check(vault(lua)).findings == ()


def test_no_player_has_met_a_common_monster_as_a_unique():
    assert check(vault(': if you.uniques("cyclops") then error("met") end')).findings == ()


def test_every_entry_of_a_long_list_is_picked():
    names = ['"floor"'] * 40
    names[17] = '"shalow_water"'
    lua = f": local all = {{ {', '.join(names)} }}\n: kfeat('. = ' .. all[crawl.random2(#all) + 1])"
    assert only(check(vault(lua))).rate == pytest.approx(1 / 40)
