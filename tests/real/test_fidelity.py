"""levdes against the real game's own files and the record of what it makes of them."""

import os
import shlex
import subprocess
import sys

import pytest

from levdes.engine.game.finder import find_game
from levdes.engine.syntax.parser import read_file
from tests.cli.running import LEVDES, answer
from tests.engine.rolling import roll, roller_of, vault
from tests.needs import CRAWL, SHARED, needs_crawl, needs_nethack, needs_shared

pytestmark = [needs_crawl, needs_shared]


@pytest.mark.parametrize(
    ("folder", "maps"),
    [
        (CRAWL / "dat", 5283),
        (SHARED / "corpus" / "crawl-0.5.2", 695),
        (SHARED / "corpus" / "crawl-0.6.1", 1017),
    ],
)
def test_every_real_map_parses(folder, maps):
    files = [read_file(path) for path in folder.rglob("*.des")]
    assert sum(len(file.maps) for file in files) == maps
    assert [f for file in files for f in file.findings if f.severity == "error"] == []


def score(*words):
    done = subprocess.run(
        [sys.executable, SHARED / "tools" / "score", *words],
        env={**os.environ, "LEVDES": shlex.join(LEVDES)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("words", ["probes", "odds --sample 30", "terrain --sample 8 --need 1"])
def test_crawl_scores(words):
    score(*words.split())


@needs_nethack
def test_dungeon_score():
    score("dungeon", *sorted((SHARED / "corpus" / "nethack").glob("*.def")))


def test_another_files_function_is_there_in_play_but_not_while_loading():
    game = find_game(None, game=str(CRAWL))
    at_load = roller_of(vault("DEPTH: D:2\n: sewer_setup(_G)"), game=game).summary("test")
    assert [problem.rule for problem in at_load.problems] == ["lua-error"]
    in_play = roll(vault(": if crawl.game_started() then sewer_setup(_G) end", "<"), game=game)
    assert (in_play.error, in_play.terrain) == (None, [["exit_sewer"]])


def test_a_copy_of_a_games_file_stands_in_for_it_and_any_other_clash_is_reported(tmp_path):
    original = CRAWL / "dat" / "des" / "variable" / "lemuel_castle.des"
    text = original.read_text()
    one_map = read_file(original).maps[0].text

    def clashes(name, text):
        (tmp_path / name).write_text(text)
        words = (
            "check",
            tmp_path / name,
            "--game",
            CRAWL,
            "--select",
            "duplicate-name",
            "--rolls",
            1,
        )
        return len(answer(*words)[1]["findings"])

    assert clashes("renamed.des", text) == 0
    assert clashes(original.name, one_map) == 0
    assert clashes("mine.des", one_map) == 1
