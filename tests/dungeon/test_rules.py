"""Each rule, on a small file. `»` marks where the finding points."""

import pytest

from levdes.dungeon.checks import check, check_path
from levdes.dungeon.nethack_build import Build
from levdes.dungeon.reader import read_as_meant
from levdes.dungeon.rules import RULES
from tests.dungeon.helpers import EXAMPLE, MAIN, describe, findings_of, roll
from tests.needs import ROOT, SHARED, needs_shared

A = 'LEVEL: "a" "A" @ (1, 0)\n'
B = 'LEVEL: "b" "B" @ (3, 0)\n'
TO_SIDE = 'BRANCH: "Side" @ (2, 0)\n'
SIDE = 'DUNGEON: "Side" "S" (5, 0)\n'
RARE_SIDE = 'DUNGEON: "Side" "S" (5, 0) 30\n'
TO_FAR = 'BRANCH: "Far" @ (2, 0)\n'
FAR = 'DUNGEON: "Far" "F" (5, 0)\n'


CASES = [
    ("dgn-syntax", MAIN + '»LEVLE: "a" "A" @ (1, 0)', "did you mean 'LEVEL'"),
    ("dgn-syntax", MAIN + 'LEVEL: "a" "A" @ (1, 0) 40»%', "unexpected '%'"),
    ("dgn-syntax", MAIN + 'LEVEL: "a" "A" @ (1»\n' + B, "ends too soon: expected ','"),
    ("dgn-syntax", MAIN + 'LEVEL: "a" »@ (1, 0)', "expected a bones marker"),
    ("dgn-syntax", MAIN + 'PROTOFILE: »"unclosed\n', "no closing quote"),
    ("dgn-syntax", MAIN + "ALIGNMENT: »lawfull", "did you mean 'lawful'"),
    ("dgn-syntax", MAIN + 'BRANCH: "Side" @ (2, 0) up »portal\n' + SIDE, "unexpected 'portal'"),
    ("dgn-syntax", MAIN + "»^?MAIL\n", "no '^.'"),
    ("dgn-syntax", MAIN + "»^.\n", "no '^?'"),
    ("dgn-syntax", 'DUNGEON: "Main" "M" (10, 0)»\rENTRY: 2\r', "bare CR"),
    ("dgn-comment", MAIN + "ENTRY: 1 »# why\n", "first column"),
    ("dgn-comment", MAIN + "»# the end", "last line"),
    ("dgn-manual-only", MAIN + A + B + '»RNDCHAINLEVEL: "c" "C" "b" + (1, 0) 2', "RNDCHLEVEL"),
    ("dgn-manual-only", MAIN + A + B + 'CHAINLEVEL: "c" »"b" + (1, 0)', "no bones marker"),
    ("dgn-stray-byte", "»\ufeff# note\n" + MAIN, "byte order mark"),
    ("dgn-stray-byte", MAIN + "»\xa0" + A, "U+00A0"),
    ("dgn-entry-form", MAIN + 'BRANCH: "Side" @ (2, 0) up »-1\n' + SIDE, "SLASH'EM"),
    ("dgn-no-dungeon", "»" + A + MAIN, "before any DUNGEON"),
    ("dgn-no-dungeon", "»NAME: a_vault\nMAP\nxx\nENDMAP\nNAME: b\n", "not a dungeon description"),
    ("dgn-no-dungeon", "»", "no DUNGEON"),
    ("dgn-limit", 'DUNGEON: "Main" "M" (»33, 0)', "--max-depth"),
    ("dgn-limit", MAIN + 'LEVEL: "a" "A" @ (5, »28)', "add up to 33"),
    ("dgn-long-name", f'DUNGEON: »"{"é" * 12}" "M" (1, 0)', "24 bytes"),
    ("dgn-long-name", MAIN + f'PROTOFILE: »"{"x" * 15}"', "room for 14"),
    ("dgn-bad-bones", 'DUNGEON: "Main" »"MM" (1, 0)', 'not "MM"'),
    ("dgn-bad-flag", MAIN + "DESCRIPTION: »town", "does not take 'town'"),
    ("dgn-bad-range", MAIN + 'LEVEL: "a" "A" @ (-2, »2)', "at most 1"),
    ("dgn-bad-range", MAIN + 'LEVEL: "a" "A" @ (2, »-2)', "least is -1"),
    ("dgn-bad-range", MAIN + A + B + 'CHAINLEVEL: "c" "C" "b" + (1, »-2)', "least is -1"),
    ("dgn-bad-range", 'DUNGEON: "Main" "M" (»0, 0)', "at least one level"),
    ("dgn-bad-range", 'DUNGEON: "Main" "M" (3, »-1)', "negative"),
    ("dgn-unknown-level", MAIN + A + TO_SIDE + SIDE + 'CHAINLEVEL: "c" "C" »"a" + (1, 0)', "Side"),
    ("dgn-chain-from-first", MAIN + A + 'CHAINLEVEL: "c" "C" »"a" + (1, 0)', "first"),
    ("dgn-chain-from-chance", MAIN + A + B[:-1] + '9 CHAINLEVEL: "c" "C" »"b" + (1, 0)', "9%"),
    ("dgn-duplicate-level", MAIN + A + B + 'CHAINLEVEL: »"a" "C" "b" + (1, 0)', "line 2"),
    ("dgn-backward-branch", MAIN + TO_SIDE + SIDE + 'BRANCH: »"Main" @ (1, 0)', "line 1"),
    ("dgn-unreachable", MAIN + 'DUNGEON: »"Side" "S" (5, 0)', "no branch above"),
    ("dgn-branch-from-chance", MAIN + TO_SIDE + RARE_SIDE + 'BRANCH: »"Far" @ (2, 0)' + FAR, "30%"),
    ("dgn-branch-from-chance", RARE_SIDE + 'BRANCH: »"Far" @ (2, 0)' + FAR, "no branch may"),
    ("dgn-out-of-range", MAIN + 'LEVEL: "a" "A" @ (»0, 0)', "start on level 0"),
    ("dgn-out-of-range", MAIN + 'BRANCH: "Side" @ (»11, 0)\n' + SIDE, "has levels 1-10"),
    ("dgn-no-room", MAIN + A + 'LEVEL: »"b" "B" @ (-10, 0)', 'competes with "a"'),
    (
        "dgn-shifted-chain",
        MAIN + TO_SIDE + TO_FAR + RARE_SIDE + A + FAR + A + B + 'CHAINLEVEL:"c""C"»"b"+(1,0)',
        'without "Side"',
    ),
    ("dgn-duplicate-bones", MAIN + A + 'LEVEL: "b" »"A" @ (2, 0)', '"a" on line 2'),
    ("dgn-duplicate-bones", MAIN + TO_SIDE + 'DUNGEON: "Side" »"M" (5, 0)', '"Main" on line 1'),
    ("dgn-duplicate-dungeon", MAIN + TO_SIDE + SIDE + 'DUNGEON: »"Side" "T" (1, 0)', "line 3"),
    ("dgn-unused-branch", MAIN + 'BRANCH: »"Side" @ (2, 0)', "nowhere"),
    ("dgn-unused-branch", MAIN + 'BRANCH: »"Main" @ (2, 0)', "its own dungeon"),
    ("dgn-unused-branch", MAIN + TO_SIDE + 'BRANCH: »"Side" @ (20, 0)\n' + SIDE, "line 2"),
    ("dgn-stray-setting", MAIN + A + TO_SIDE + SIDE + "»LEVALIGN: lawful", 'goes to "a"'),
    ("dgn-stray-setting", "»ENTRY: 2\n" + MAIN, "is lost"),
    ("dgn-stray-setting", MAIN + "ENTRY: 2\n»ENTRY: 3", "replaces"),
    ("dgn-stray-setting", MAIN + "ALIGNMENT: lawful\n»ALIGNMENT: chaotic", "mixed"),
    ("dgn-odd-value", 'DUNGEON: "Main" "M" (10, 0) »0', "every game"),
    ("dgn-odd-value", 'DUNGEON: "Main" "M" (30, »5)', "cuts to 32"),
    ("dgn-odd-value", MAIN + 'LEVEL: "a" "A" @ (1, 0) »0', "no game"),
    ("dgn-odd-value", MAIN + 'RNDLEVEL: "a" "A" @ (1, 0) »0', "variants"),
    ("dgn-odd-value", MAIN + "ENTRY: »1-3", "as 1"),
    ("dgn-odd-value", MAIN + "ENTRY: »-11", "only 10 levels"),
    ("dgn-odd-value", MAIN + 'PROTOFILE: »"a\nb"', "quote missing"),
    ("dgn-odd-value", MAIN + 'CHAINLEVEL: "c" "C" »"" + (1, 0)', "absolute"),
    ("dgn-odd-value", MAIN + A + B + 'CHAINLEVEL: "c" "C" "b" + (1, »33)', "past the limit"),
    ("dgn-odd-value", MAIN + 'BRANCH: "Side" @ (2, 0) portal »up\n' + SIDE, "no direction"),
]


@pytest.mark.parametrize(("rule", "marked", "words"), CASES, ids=[case[0] for case in CASES])
def test_one_mistake_gives_one_finding(rule, marked, words):
    before = marked.partition("»")[0].split("\n")
    (finding,) = findings_of(marked.replace("»", ""))
    assert (finding.rule, finding.line, finding.column) == (rule, len(before), len(before[-1]) + 1)
    assert words in finding.message


def test_mistakes_are_reported_all_at_once():
    text = MAIN + 'LEVEL: "a"\nALIGNMENT: town\nBRANCH: "Sid" @ (1, 0)\n' + SIDE + A + A
    assert [(finding.line, finding.rule) for finding in findings_of(text)] == [
        (2, "dgn-syntax"),
        (3, "dgn-bad-flag"),
        (4, "dgn-unused-branch"),
        (5, "dgn-unreachable"),
        (7, "dgn-no-room"),
        (7, "dgn-duplicate-bones"),
    ]


def test_dgn_comp_misreads_a_branch_after_an_unreachable_dungeon():
    rules = [finding.rule for finding in findings_of(MAIN + SIDE + TO_FAR + FAR)]
    assert rules == ["dgn-unreachable", "dgn-too-few-branches"]


@pytest.mark.parametrize(
    ("limit", "parts", "words"),
    [
        ("max_levels", 2, "damages its output"),
        ("max_levels", 1, "3 special levels"),
        ("max_branches", 1, "damages its output"),
        ("max_dungeons", 3, "the game stops"),
        ("max_dungeons", 2, "3 dungeons"),
    ],
)
def test_limits(limit, parts, words):
    text = MAIN + A + B + TO_SIDE + TO_FAR + SIDE + A + FAR
    assert findings_of(text) == []
    (finding,) = findings_of(text, **{limit: parts})
    assert finding.rule == "dgn-limit"
    assert words in finding.message


def test_the_dungeons_that_nethack_needs_are_a_hint():
    (hint,) = check(read_as_meant(MAIN, "test.def", Build()))
    assert (hint.rule, hint.severity) == ("dgn-required-dungeon", "hint")
    assert "Sokoban" in hint.message


def test_the_example_has_no_findings():
    assert check_path(EXAMPLE) == []


def test_every_rule_is_in_the_manual():
    manual = (ROOT / "docs" / "dungeons.md").read_text(encoding="utf-8")
    for name, rule in RULES.items():
        assert f"| `{name}` | {rule.severity} |" in manual


@pytest.mark.parametrize(
    ("options", "names"),
    [(None, ["one", "two", "five"]), (["A"], ["one", "four"]), ([], ["three", "four"])],
)
def test_options(options, names):
    one, two, three, four, five = (
        f'LEVEL: "{name}" "none" @ (1, -1)' for name in ("one", "two", "three", "four", "five")
    )
    lines = [
        MAIN,
        f"%A {one}",
        "^?A",
        f"%B {two}",
        "^:",
        three,
        "^.",
        "^!B",
        four,
        "^:",
        five,
        "^.",
    ]
    description = describe("\n".join(lines), options=options and frozenset(options))
    assert [level.name for level in description.levels] == names


def test_an_option_keeps_the_columns_of_its_line():
    (finding,) = findings_of(MAIN + "%MAIL ALIGNMENT: town")
    assert (finding.line, finding.column) == (2, 18)


@needs_shared
def test_the_manual_pages_example_is_drawn_as_meant():
    page = (SHARED / "spec" / "nethack-dgn_comp.6.txt").read_text()
    example = page.partition('"language":')[2].partition("NOTES:")[0]
    text = "\n".join(line.strip() for line in example.split("\n"))
    (finding,) = findings_of(text)
    assert finding.rule == "dgn-manual-only"
    main, *others = roll(text).dungeons
    depths = {level.name: depth for level, depth in main.levels.items()}
    assert 1 <= depths["castle"] - depths["medusa"] <= 4
    assert others[0].link.level == depths["castle"]
