from pytest import approx

from levdes.core.dice import Dice
from tests.engine.rolling import error_of, outcomes, roll, roller_of, vault


def part(headers, *rows, name="part"):
    return vault(f"TAGS: {name} unrand {headers}", *rows, name=name)


def test_a_smaller_subvault_is_turned_mirrored_and_moved():
    found = outcomes(vault("SUBVAULT: A : part", "AA", "AA") + part("", "xc"))
    expected = ["xc/AA", "cx/AA", "AA/xc", "AA/cx", "xA/cA", "cA/xA", "Ax/Ac", "Ac/Ax"]
    assert found == approx(dict.fromkeys(expected, 1 / 8), abs=0.05)


def test_an_exact_fit_takes_the_mirror_that_loses_least():
    text = vault("SUBVAULT: A : part", ".A", "AA") + part("no_rotate", "xc", "v")
    assert outcomes(text, 30) == {".v/cx": 1}


def test_merged_cells_keep_their_own_legend():
    parent = vault("SUBVAULT: A : part\nSUBST: 1 = x\nMONS: rat", "A1")
    made = roll(parent + part("no_tele_into\nMONS: bat\nCOLOUR: 1 = red", "1"))
    assert (made.rows, [m.spec.name for m in made.monsters]) == (["1x"], ["bat"])
    assert made.colours == {(0, 0): "red"}
    assert made.board.cells(made.properties["no_tele_into"]) == [(0, 0)]


def test_subvaults_nest():
    inner = part("\nKFEAT: q = lava", "q", name="inner")
    made = roll(vault("SUBVAULT: A : part", "A.") + part("\nSUBVAULT: B : inner", "B") + inner)
    assert made.terrain == [["lava", "floor"]]
    assert [subvault.name for subvault in made.subvaults] == ["part", "inner"]


def test_a_subvault_is_used_up_unless_it_allows_duplicates():
    parent = vault("SUBVAULT: A : part\nSUBVAULT: B : part", "AB")
    assert error_of(parent + part("", "x")) == (3, "no-subvault")
    assert roll(parent + part("allow_dup", "x")).rows == ["xx"]


def test_one_that_cannot_fit_is_an_error():
    assert error_of(vault("SUBVAULT: A : part", "A") + part("", "xx")) == (2, "subvault-too-big")


def test_a_cycle_is_named():
    one = part("allow_dup\nSUBVAULT: A : two", "A", name="one")
    two = part("allow_dup\nSUBVAULT: A : one", "A", name="two")
    error = roll(vault("SUBVAULT: A : one", "A") + one + two).error
    assert error.rule == "subvault-cycle"
    assert "one > two > one" in error.message


def test_with_no_game_a_missing_subvault_is_only_approximate():
    made = roll(vault("SUBVAULT: A : elsewhere", "A"))
    assert (made.error, made.approximate) == (None, ("subvault elsewhere",))


def test_a_map_that_draws_itself_is_shown_in_its_parents_box():
    filler = "NAME: filler\nTAGS: filler\n: default_subvault_glyphs()\nSUBST: . = w\n"
    roller = roller_of(vault("DEPTH: Lair:2\nSUBVAULT: A : filler", "AA.", "AAA") + filler)
    made = roller.roll("filler", Dice(1))
    assert (made.rows, made.place) == (["ww ", "www"], "Lair:2")
