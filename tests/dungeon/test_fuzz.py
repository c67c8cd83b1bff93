"""Any text gets findings and a picture, and every seed in a finding shows its fault."""

import json
from random import Random

import pytest

from levdes.dungeon.as_json import layout_json, odds_json
from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.dungeon.highlighting_lexer import DungeonLexer
from levdes.dungeon.odds import draw_odds, tally
from levdes.dungeon.tree import draw_tree
from tests.dungeon.generate import any_description
from tests.dungeon.helpers import EXAMPLE, describe, findings_of, roll


def go_through(text):
    findings, layout, odds = findings_of(text), roll(text), tally(describe(text), DungeonSeed(1), 2)
    lines = text.replace("\r", "\n").count("\n") + 1
    assert all(1 <= finding.line <= lines and finding.column >= 1 for finding in findings), text
    assert len(draw_tree(layout)) >= len(layout.dungeons) <= len(draw_odds(odds)), text
    assert json.dumps([layout_json(layout), odds_json(odds)])
    if layout.fails:
        assert any(finding.severity == "error" for finding in findings), text
    for finding in findings:
        if finding.seed and finding.rate:
            assert roll(text, finding.seed).fails, (text, finding)


@pytest.mark.parametrize("seed", range(2))
def test_generated_descriptions(seed):
    random = Random(seed)
    for _ in range(80):
        go_through(any_description(random))


def test_a_file_as_it_is_typed():
    text = EXAMPLE.read_text()
    for end in range(0, len(text), 13):
        go_through(text[:end])


def test_the_lexer_loses_nothing():
    random = Random(0)
    for _ in range(50):
        text = any_description(random)
        assert "".join(piece for *_, piece in DungeonLexer().get_tokens_unprocessed(text)) == text


def test_a_long_chain_of_dungeons_is_refused_and_still_drawn():
    text = "".join(
        f'DUNGEON: "d{n}" "none" (1, 0) BRANCH: "d{n + 1}" @ (1, 0)\n' for n in range(1500)
    )
    go_through(text)
    assert "dgn-limit" in {finding.rule for finding in findings_of(text)}
