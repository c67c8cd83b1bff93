"""Against Debian's Crawl, and what it made of the shared files."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from levdes.engine.checks.checker import check_map
from levdes.service.document import Document
from levdes.service.workspace import Workspace
from tests.engine.checks.helpers import QUICK, vault
from tests.needs import CRAWL, SHARED, needs_crawl, needs_shared

pytestmark = needs_crawl
OPEN = Workspace().open


def findings(text):
    roller = OPEN(Document(text, Path("mine.des"), str(CRAWL)))
    return [
        (f.rule, f.severity) for f in check_map(roller, roller.file.maps[0].name, QUICK).findings
    ]


@needs_shared
@pytest.mark.parametrize(
    "score",
    [
        "rare",
        pytest.param(
            "verdicts",
            marks=pytest.mark.skipif(
                "not os.environ.get('CI')", reason="109 runs of the command: only in CI"
            ),
        ),
    ],
)
def test_score(score):
    command = {"LEVDES": shlex.join([sys.executable, "-m", "levdes"])}
    done = subprocess.run(
        [sys.executable, SHARED / "tools" / "score", score],
        env=os.environ | command,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_an_error_in_validation_during_play():
    block = 'validate {{ if crawl.game_started() then error("no") end return true }}'
    assert ("validate-error", "error") in findings(vault(block))


def test_a_map_that_nothing_in_the_game_asks_for():
    assert findings(vault("TAGS: unrand unwanted", name="pavilion1")) == [
        ("never-chosen", "warning")
    ]
    assert findings(vault("TAGS: unrand vaults_room")) == []


def test_a_tag_is_compared_with_those_of_the_games_maps():
    assert findings(vault("TAGS: vaults_emptty")) == [("unknown-tag", "warning")]


def test_a_users_file_is_not_taken_for_one_of_the_games_tests():
    roller = OPEN(Document(vault("", "x@xxx/x.x.x/xxxxx"), Path("data/test/arena.des"), str(CRAWL)))
    assert [f.rule for f in check_map(roller, "test", QUICK).findings] == ["closet"]


def test_a_misspelt_group_is_compared_with_the_games_groups():
    assert findings(vault("TAGS: uniq_altar_trgo")) == [("unknown-tag", "warning")]
    assert findings(vault("TAGS: uniq_altar_trog uniq_my_own_group")) == []


def test_a_variable_may_come_from_the_games_library():
    lua = ": local function later() return {} end"
    assert findings(vault(lua.format("dgn.point, TriggerableFunction, kmons"))) == []
    assert findings(vault(lua.format("nowhere_to_be_found"))) == [("unknown-variable", "warning")]
