import pytest

from levdes.core.dice import Dice
from levdes.core.edits import apply_edits
from levdes.engine.checks.checker import check_map
from levdes.engine.checks.fixes import silencing
from tests.engine.rolling import roller_of, vault

CLOSET = "x@xxxx", "x.x.1x", "xxxxxx"


def findings(text):
    return check_map(roller_of(text), "test").findings


def mended(text):
    return apply_edits(text, [finding.edit for finding in findings(text) if finding.edit])[0]


def underlined(text):
    lines = text.split("\n")
    return [lines[f.line - 1][f.column - 1 : f.end_column - 1] for f in findings(text)]


@pytest.mark.parametrize(
    ("wrong", "right", "span"),
    [
        ("ORIENT: flaot", "ORIENT: float", "flaot"),
        ("COLOUR: . = red / \\\n    yelow", "COLOUR: . = red / \\\n    yellow", "yelow"),
        (": colour('. = yelow')", ": colour('. = yellow')", "yelow"),
        (": crawl.coinflp()", ": crawl.coinflip()", "coinflp"),
        ("SUBTS: . = .", "SUBST: . = .", "SUBTS: . = ."),
        ("Orient : float", "ORIENT: float", "Orient :"),
    ],
)
def test_a_slip_is_underlined_and_mended(wrong, right, span):
    text = vault(f"DEPTH: D:2\n{wrong}", ".@")
    assert underlined(text) == [span]
    assert mended(text) == vault(f"DEPTH: D:2\n{right}", ".@")


def test_a_name_that_is_only_somewhat_alike_is_suggested_and_left_alone():
    (finding,) = findings(vault("DEPTH: D:2\nCOLOUR: . = lightgreenish", ".@"))
    assert "did you mean" in finding.message
    assert finding.edit is None


@pytest.mark.parametrize("headers", ["", "SUBST: 1 = 1.", "SHUFFLE: 12\nMONS: rat", "SUBST: - = x"])
def test_marking_a_closet_ends_the_finding_and_changes_no_roll(headers):
    text = vault(f"DEPTH: D:2\nMONS: orc\n{headers}", *CLOSET, "-xxxxx" if "-" in headers else "x")
    assert "closet" in [finding.rule for finding in findings(text)]
    assert "closet" not in [finding.rule for finding in findings(mended(text))]
    for seed in range(8):
        before, after = (roller_of(each).roll("test", Dice(seed)) for each in (text, mended(text)))
        assert before.rows == after.rows


def test_a_closet_of_chance_has_no_certain_mend_but_can_be_silenced():
    text = vault("DEPTH: D:2\nSUBST: ? = x.", "x@xxx", "x.?.x", "xxxxx")
    (finding,) = findings(text)
    assert finding.edit is None
    assert not findings(apply_edits(text, [silencing(finding, roller_of(text).file)])[0])
