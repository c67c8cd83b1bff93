"""One map in two versions. `BIG` has too many variants to roll them all, and so is sampled."""

import pytest

from levdes.engine.checks.settings import Settings
from tests.engine.changes.comparing import diff, said, statuses
from tests.engine.checks.helpers import vault

SMALL, BIG = "x@xx/xa?x/xxxx", "x@xxxxxxxx/xaaaaaaaax/x????????x/xxxxxxxxxx"
NOISE = "\nSUBST: ? = .W"


def versions(old, new, rows):
    return [vault(headers + NOISE, rows) for headers in (old, new)]


SAME = {
    "scaled weights": ("SUBST: a = .:30 W:10", "SUBST: a = W..."),
    "another glyph": (
        "MONS: orc / rat w:5\nSUBST: a = 1.",
        "KMONS: Q = w:5 rat / orc\nSUBST: a = .Q",
    ),
    "a list for a SUBST": (
        "KMONS: a = rat w:999 / hydra w:1",
        "MONS: rat, hydra\nSUBST: a = 1:999 2:1",
    ),
    "turned round": (
        ": if crawl.one_chance_in(50) then\nKMONS: a = orc\n: else\nSUBST: a = .\n: end",
        ": if crawl.x_chance_in_y(49, 50) then\nSUBST: a = .\n: else\nKMONS: a = orc\n: end",
    ),
    "two steps": ("NSUBST: a = 1:W / *:.", "SUBST: a = q\nNSUBST: q = 1:r / *:.\nSUBST: r = W"),
}
CHANGED = {
    "odds": ("SUBST: a = .:30 G:10", "SUBST: a = .:20 G:10", "terrain", "granite statue"),
    "a rare entry": (
        "KMONS: a = rat",
        "KMONS: a = rat w:999 / hydra w:1",
        "monsters",
        "hydra is new",
    ),
    "a rarer entry": (
        "KMONS: a = rat w:999 / hydra w:2",
        "KMONS: a = rat w:999 / hydra w:1",
        "monsters",
        "hydra",
    ),
    "a rare glyph": (
        "MONS: hydra\nSUBST: a = .",
        "MONS: hydra\nSUBST: a = .:9999 1:1",
        "monsters",
        "hydra is new",
    ),
    "a rare branch": (
        "SUBST: a = .",
        ": if crawl.one_chance_in(1000) then\nKITEM: a = dagger\n: else\nSUBST: a = .\n: end",
        "loot",
        "dagger is new",
    ),
    "a rarer branch": (
        ": if crawl.one_chance_in(200) then\nKITEM: a = dagger\n: end\nKFEAT: a = .",
        ": if crawl.one_chance_in(900) then\nKITEM: a = dagger\n: end\nKFEAT: a = .",
        "loot",
        "dagger",
    ),
    "equipment": (
        "KMONS: a = orc ; club",
        "KMONS: a = orc ; mace",
        "monsters",
        "is now orc ; mace",
    ),
    "a place": (
        "KMONS: a = rat",
        ": kmons('a = ' .. (you.depth() == 4 and 'bat' or 'rat'))",
        "monsters",
        "at D:4",
    ),
    "a player": (
        "KMONS: a = rat",
        ": kmons('a = ' .. (you.race() == 'Felid' and 'bat' or 'rat'))",
        "monsters",
        'when you.race() is "Felid"',
    ),
    "a property": ("KFEAT: a = .", "KFEAT: a = .\nKPROP: a = bloody", "markers", "KPROP bloody"),
    "a colour": (
        "COLOUR: a = red\nSUBST: a = .",
        "COLOUR: a = red / blue w:1\nSUBST: a = .",
        "looks",
        "COLOUR blue is new",
    ),
    "a weight": (
        "KFEAT: a = .",
        "KFEAT: a = .\nWEIGHT: 2 (D:5), 10",
        "placement",
        "2, was 10 at D:5",
    ),
}


@pytest.mark.parametrize("rows", [SMALL, BIG], ids=["exact", "sampled"])
@pytest.mark.parametrize("case", SAME)
def test_a_rewrite_is_the_same(case, rows):
    result = diff(*versions(*SAME[case], rows))
    assert (statuses(result), said(result)) == ({"test": "same"}, [])
    assert result.maps[0].comparison.exact == (rows == SMALL)


@pytest.mark.parametrize("rows", [SMALL, BIG], ids=["exact", "sampled"])
@pytest.mark.parametrize("case", CHANGED)
def test_a_change_is_seen_and_nothing_else(case, rows):
    old, new, what, words = CHANGED[case]
    lines = said(diff(*versions(old, new, rows)))
    assert {line.partition(":")[0] for line in lines} == {what}
    assert any(words in line for line in lines)


def test_a_rune_that_goes_missing():
    rune = "KITEM: O = abyssal rune of zot\nNSUBST: a = 1:{} / *:."
    (line,) = said(diff(*versions(rune.format("O"), rune.format("..O"), BIG)))
    assert line in [
        f"loot: abyssal rune of zot is now in {n}% of rolls, was 100% " for n in (32, 33, 34, 35)
    ]


def test_one_choice_for_all_cells_is_not_a_choice_for_each():
    lines = said(diff(*versions("SUBST: a = .G", "SUBST: a : .G", BIG)))
    assert any("granite statue varies differently" in line for line in lines)


def test_things_that_moved_are_lit():
    (found,) = diff(vault("MONS: orc", "@1../xxxx"), vault("MONS: orc", "@..1/xxxx")).maps
    assert [change.message for change in found.comparison.changes] == ["orc is on other cells"]
    assert found.after.cells == {(1, 0), (3, 0)}


def test_a_new_row_moves_neither_the_rest_nor_its_old_finding():
    rows = "xxxxx/x.x.@/xxx1x/xxxxx"
    result = diff(vault("MONS: orc", rows), vault("MONS: orc", f"ccccc/{rows}"), Settings())
    assert said(result) == [
        "placement: it is now 5x5, was 5x4 ",
        "terrain: stone wall is new: 5 cells in every roll ",
    ]
    assert (result.new_findings, result.fixed_findings) == ([], [])


@pytest.mark.parametrize("broken", [": error('oh')", "MONSS: orc"])
def test_a_version_that_cannot_be_built_is_named(broken):
    breaking, mending = (
        diff(*pair, Settings()) for pair in ((vault(""), vault(broken)), (vault(broken), vault("")))
    )
    assert "it can no longer be built" in said(breaking)[0]
    assert "the old version could not be built" in said(mending)[0]
    assert [f.severity for f in (*breaking.new_findings, *mending.fixed_findings)] == ["error"] * 2


def test_an_edit_to_what_runs_only_in_play_is_not_called_the_same():
    late = "epilogue {{\n dgn.persist.seen = %d\n}}"
    (line,) = said(diff(vault(late % 1), vault(late % 2)))
    assert "'dgn.persist.seen = 2' where it had 'dgn.persist.seen = 1'" in line


def test_another_tag_is_said_once_though_it_implies_another_place():
    old, new = (f"NAME: a\nTAGS: {branch}_entry\nMAP\n@.\nENDMAP\n" for branch in ("lair", "orc"))
    assert said(diff(old, new)) == [
        "placement: it gains the tag orc_entry ",
        "placement: it loses the tag lair_entry ",
    ]
