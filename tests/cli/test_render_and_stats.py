import subprocess
import sys
from collections import Counter

import pytest

from tests.cli.running import LEVDES, answer, levdes
from tests.engine.rolling import vault

NO_GAME = "--game", "none"
SHRINE = vault("DEPTH: D:3\nMONS: orc\nITEM: any weapon\nSUBST: ? = w.", "x@x", "1?d", "x")


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "odd [name] $x" / "a vault.DES"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    return write


def test_render_json(write):
    assert answer("render", write(SHRINE.replace("w.", "w")), "--seed", 5, *NO_GAME) == (
        0,
        {
            "rolls": [
                {
                    "name": "test",
                    "seed": "5",
                    "place": "D:3",
                    "approximate": [],
                    "assumed": {},
                    "rows": ["x@x", "1wd", "x  "],
                    "terrain": [
                        ["rock_wall", "floor", "rock_wall"],
                        ["floor", "deep_water", "floor"],
                        ["rock_wall", "unseen", "unseen"],
                    ],
                    "colours": [
                        ["brown", "lightgrey", "brown"],
                        ["lightgrey", "blue", "lightgrey"],
                        ["brown", None, None],
                    ],
                    "tiles": [[None] * 3] * 3,
                    "floor_tiles": [[None] * 3] * 3,
                    "monsters": [
                        {
                            "x": 0,
                            "y": 1,
                            "name": "orc",
                            "spec": "orc",
                            "tile": None,
                            "kind": "orc",
                            "xp": None,
                            "followers": [],
                        }
                    ],
                    "items": [
                        {
                            "x": 2,
                            "y": 1,
                            "name": "random weapon",
                            "spec": "any weapon",
                            "tile": None,
                            "class": "weapon",
                            "quantity": 1,
                            "quality": "ordinary",
                        }
                    ],
                }
            ]
        },
    )


def test_render_text_views(write):
    path = write(SHRINE.replace("w.", "w"))
    assert levdes("render", path, *NO_GAME).stdout.split("\n")[1:4] == ["#.#", "o~)", "#"]
    glyphs = levdes("render", path, "--view", "glyphs", *NO_GAME).stdout
    assert glyphs.split("\n")[1:4] == ["x@x", "1wd", "x"]


def test_the_level_view_is_a_whole_level(write):
    status, said = answer("render", write(SHRINE), "--view", "level", *NO_GAME)
    level = said["rolls"][0]
    assert (status, len(level["rows"]), len(level["terrain"][0])) == (0, 70, 80)
    assert [monster["name"] for monster in level["monsters"]] == ["orc"]


def test_a_failed_roll_is_status_1_with_json(write):
    path = write(vault(": error('no good')"))
    assert answer("render", path, *NO_GAME) == (
        1,
        {"rolls": [{"seed": "1", "error": f"{path}:2: no good"}]},
    )


def test_stats_writes_its_counts_alike(write):
    text = levdes("stats", write(vault("SUBST: ? =")), *NO_GAME).stdout
    assert "1,000 rolls, 1,000 failed (100.0%)\n  1,000 x " in text


def test_stats_counts_the_rolls_that_render_shows(write):
    path = write(SHRINE)
    rolls = answer("render", path, "--count", 50, *NO_GAME)[1]["rolls"]
    stats = answer("stats", path, "--rolls", 50, *NO_GAME)[1]["maps"][0]
    assert stats["glyphs"]["1,1"] == Counter(roll["rows"][1][1] for roll in rolls)
    assert (stats["rolls"], stats["failed"], len(stats["glyphs"])) == (50, 0, 9)
    assert (stats["monsters"], stats["items"]) == ({"orc": 1}, {"random weapon": 1})


def test_stats_text_has_a_picture_and_a_table(write):
    text = levdes("stats", write(SHRINE.replace("w.", "w:30 .")), *NO_GAME).stdout
    assert "1wd          .A." in text
    assert "A      1 cell   w 7" in text
    assert "1.00    orc" in text


def test_results_do_not_depend_on_jobs_or_hash_seed(write):
    lua = ": for k in pairs { a = 1, b = 2 } do subst('. = .' .. k) end\nTAGS: p q r\n"
    words = "stats", write(SHRINE + lua), "--rolls", 5100, *NO_GAME
    one = answer(*words, "--jobs", 1, env={"PYTHONHASHSEED": "1"})
    assert answer(*words, "--jobs", 2, env={"PYTHONHASHSEED": "2"}) == one


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        (SHRINE, ["--map", "tset"], "did you mean 'test'"),
        (SHRINE, ["--place", "Liar:2"], "did you mean 'Lair'"),
        (SHRINE, ["--seed", "many"], "not a seed"),
        ("", [], "has no maps"),
        ("\0\1\2\0\0\0", [], "binary file"),
        ('LEVEL: "soko"\nMAP\n---\nENDMAP\n', [], "NetHack level file"),
    ],
)
@pytest.mark.parametrize("command", ["render", "stats"])
def test_bad_input_gets_one_line(write, command, text, words, message):
    done = levdes(command, write(text), *words, *NO_GAME)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_files_escape_codes_never_reach_the_terminal(write):
    path = write(vault("", "x\x1b[2Jx", name="a\x1b[31m") + vault(r": error('\27[2J')"))
    for words in (["render", path], ["render", path, "--map", "test"], ["stats", path]):
        done = levdes(*words, *NO_GAME)
        assert done.stdout + done.stderr
        assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("lua", "limit"),
    [
        ("while true do pcall(function () while true do end end) end", "5 s"),
        ("string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')", "5 s"),
        ("local s = 'x' while true do s = s .. s end", "512 MB"),
    ],
)
def test_a_runaway_roll_is_stopped_at_a_named_limit(write, lua, limit):
    status, said = answer("render", write(vault(f": {lua}")), "--count", 3, *NO_GAME, timeout=120)
    assert (status, len(said["rolls"])) == (1, 1)
    assert f"limit of {limit}" in said["rolls"][0]["error"]


def test_a_closed_pipe_ends_quietly(write):
    words = [*LEVDES, "render", write(SHRINE), "--count", "100000", *NO_GAME]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_rules_and_the_commands_load_no_user_interface():
    code = """
import importlib, pkgutil, sys, levdes.engine, levdes.walk, levdes.dungeon
for package in (levdes.engine, levdes.walk, levdes.dungeon):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
for name in "render stats check mapstat dungeon".split():
    importlib.import_module("levdes.cli." + name)
print(sorted({"textual", "rich"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_render_shows_every_map_that_is_named(write):
    path = write(SHRINE + SHRINE.replace("test", "other"))
    _, shown = answer("render", path, "--map", "test", "--map", "other", "--count", 2, *NO_GAME)
    assert [roll["name"] for roll in shown["rolls"]] == ["test", "test", "other", "other"]


def test_assume(write):
    lua = ": if you.race() == 'Felid' then subst('. = w') end"
    path = write(vault(f"DEPTH: D:3\n{lua}\nveto {{{{ return dgn.br_exists('Swamp') }}}}"))
    _, said = answer("stats", path, "--assume", "race=felid", "--rolls", 3, *NO_GAME)
    assert said["maps"][0]["glyphs"] == {"0,0": {"w": 3}}
    assert said["maps"][0]["assumed"] == {"br_exists.Swamp": False, "race": "Felid"}
    shown = levdes("render", path, "--assume", "rase=Felid", *NO_GAME)
    assert "assuming br_exists.Swamp=false, as the map vetoes itself otherwise" in shown.stdout
    assert "did you mean 'race'?" in shown.stderr
    refused = levdes("render", path, "--assume", "br_exists.Swamp=maybe", *NO_GAME)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
