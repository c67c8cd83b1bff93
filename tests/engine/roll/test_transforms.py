import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from levdes.core.dice import Dice, Seed
from levdes.core.errors import InputError
from levdes.engine.roll.grid import CellList, Grid
from tests.engine.rolling import error_of, outcomes, roll, roller_of, vault


@pytest.mark.parametrize(
    ("headers", "row", "expected"),
    [
        ("SUBST: ? = ab", "??", dict.fromkeys(["aa", "ab", "ba", "bb"], 1 / 4)),
        ("SUBST: ?! : ab", "?!", {"aa": 1 / 2, "bb": 1 / 2}),
        ("SUBST: ? = a:30 b", "%?", {"%a": 3 / 4, "%b": 1 / 4}),
        ("SUBST: ? = a:301 b:100", "?", {"a": 3 / 4, "b": 1 / 4}),
        ("SUBST: = = x, : = c", "=:", {"xc": 1}),
        ("NSUBST: ? = 1:a / *:b", "???", dict.fromkeys(["abb", "bab", "bba"], 1 / 3)),
        ("NSUBST: ? = 2:ab", "??", {"aa": 1 / 2, "bb": 1 / 2}),
        ("NSUBST: ? = *:a / 1:b", "??", {"aa": 1}),
        ("SHUFFLE: ab / cd", "abcd", {"abcd": 1 / 2, "cdab": 1 / 2}),
        ("SHUFFLE: aab", "a", {"a": 2 / 3, "b": 1 / 3}),
        ("CLEAR: a c", "abc", {" b ": 1}),
    ],
)
def test_odds(headers, row, expected):
    assert outcomes(vault(headers, row)) == approx(expected, abs=0.06)


@pytest.mark.parametrize(
    "header",
    ["SUBST: . w", "SUBST: . =", "SUBST: . = w:0", "NSUBST: . = w:30 l / t", "SHUFFLE: ab / c"],
)
def test_a_bad_transform_is_an_error_on_its_line(header):
    assert error_of(vault("TAGS: a\n" + header)) == (3, "bad-spec")


def test_one_roll_reports_every_bad_spec():
    problems = roll(vault("SUBST: . w\nSHUFFLE: ab / c\nKMASK: . = nope")).problems
    assert [problem.line for problem in problems] == [2, 3, 4]


def test_the_oldest_era_defers_transforms():
    text = vault("SUBST: a = b\n: subst_remove('a = b')\nSUBST: c = x", "ac")
    assert roll(text, era="0.5").rows == ["ax"]
    assert roll(text, era="0.6").rows == ["bx"]


@pytest.mark.parametrize(
    ("era", "terrain"),
    [
        ("0.5", ["secret_door", "wax_wall", "floor"]),
        ("0.6", ["secret_door", "wax_wall", "trees"]),
        ("modern", ["runed_clear_door", "floor", "tree"]),
    ],
)
def test_glyphs_follow_the_era(era, terrain):
    assert roll(vault("", "=at"), era=era).terrain == [terrain]


def test_keyed_headers_replace_a_glyph_and_see_the_final_map():
    made = roll(
        vault(
            """
            KFEAT: a = deep_water
            KMONS: x = nothing, orc
            KITEM: x = stone, dagger
            KMASK: c = opaque
            MONS:  rat, bat
            ITEM:  club
            SUBST: ? = a
            """,
            "?xc2d0",
        )
    )
    assert made.terrain == [["deep_water", "floor", "stone_wall", "floor", "floor", "floor"]]
    assert [(m.x, m.spec.name, m.origin.line) for m in made.monsters] == [
        (5, "random monster", 10),
        (3, "bat", 6),
        (1, "orc", 3),
    ]
    assert sorted((i.x, i.spec.name) for i in made.items) == [
        (1, "dagger"),
        (1, "stone"),
        (4, "club"),
    ]
    assert made.board.cells(made.masks["opaque"]) == [(2, 0)]


def test_a_colon_makes_one_choice_for_all_cells():
    roller = roller_of(vault("KMONS: 1 : rat / bat", "1111"))
    kinds = [{m.spec.name for m in roller.roll("test", Dice(n)).monsters} for n in range(20)]
    assert {frozenset(each) for each in kinds} == {frozenset(["rat"]), frozenset(["bat"])}


def test_colours_properties_and_markers_stay_on_their_cells():
    headers = "COLOUR: a = red\nKPROP: a = no_tele_into\nMARKER: a = feat:lava\nSUBST: a = ., b = a"
    made = roll(vault(headers, "ba"))
    assert made.colours == {(1, 0): "red"}
    assert made.board.cells(made.properties["no_tele_into"]) == [(1, 0)]
    assert [(marker.x, marker.properties) for marker in made.markers] == [(1, {"feat": "lava"})]


def test_steps_tell_how_a_cell_came_to_be():
    made = roll(vault("SUBST: a = b\n: mapgrd[1][0] = 'w'\nSUBST: b = c", "aa"))
    assert [(step.action, step.origin.line, step.glyphs) for step in made.steps] == [
        ("map", 6, b"aa"),
        ("subst", 2, b"bb"),
        ("mapgrd", 3, b"bw"),
        ("subst", 4, b"cw"),
    ]


MIXED = """
SUBST:   ? = ab:3 c:400 1
NSUBST:  a = 1:d / 2=xw / *:.
SHUFFLE: bc, x1 / wd
COLOUR:  . = red / blue
MONS:    rat / bat w:3
KFEAT:   b = lava / floor
"""


def essence(made):
    return made.glyphs, made.terrain, [(m.x, m.y, m.spec.name) for m in made.monsters]


@given(st.integers(0, 10**9))
def test_a_seed_gives_one_roll_however_it_is_made(seed):
    plain = roller_of(vault(MIXED, "aa???", "aa???"))
    through_lua = roller_of(vault(MIXED + ": local unused", "aa???", "aa???"))
    expected = essence(plain.roll("test", Dice(seed)))
    assert essence(through_lua.roll("test", Dice(seed))) == expected
    assert essence(plain.roll("test", Dice(seed, record=True))) == expected
    assert essence(plain.roll("test", Dice(seed), looks=False, traced=False)) == expected


def test_a_steered_roll_has_a_seed_that_replays_it():
    roller = roller_of(vault("SUBST: ? = .:9999 x:1", "???"))
    dice = Dice(7, steer=lambda choice: 1 if choice.cell == (1, 0) else None)
    steered = roller.roll("test", dice)
    assert (steered.rows, steered.seed) == ([".x."], "7:1=1")
    assert dice.choices[1].odds(1) == approx(1 / 10000)
    assert roller.roll("test", Dice(Seed.parse(steered.seed))).rows == [".x."]


def test_a_forced_choice_that_does_not_exist_is_ignored():
    assert roll(vault("SUBST: ? = .:9999 x:1", "?"), Seed.parse("7:0=5")).rows == ["."]
    with pytest.raises(InputError, match="not a seed"):
        Seed.parse("7; rm")


@pytest.mark.parametrize("header", ["SUBST: . = w:50x", "NSUBST: . = 1 2:w"])
def test_only_old_games_ignore_what_follows_a_number(header):
    assert roll(vault(header)).error.rule == "bad-spec"
    assert roll(vault(header), era="0.6").rows == ["w"]


@given(st.sets(st.integers(0, 11)))
def test_the_cells_that_nsubst_offers_are_found_without_listing_them(indices):
    grid = Grid([b"...."] * 3)
    offered, listed = CellList(grid, sorted(indices)), grid.cells_at(sorted(indices))
    assert list(offered) == [offered[n] for n in range(len(offered))] == listed
    for cell in ((x, y) for x in range(6) for y in range(4)):
        assert offered.position_of(cell) == (listed.index(cell) if cell in listed else None)
