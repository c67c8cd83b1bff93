"""`levdes dungeon`, as a user runs it."""

import io
import json
import os
import struct
import subprocess
import sys

import pytest

from levdes.cli import main
from levdes.dungeon.binary import DEBIAN_HEADER
from tests.dungeon.helpers import EXAMPLE, MAIN

SMALL = """\
DUNGEON: "Main" "M" (12, 0)
LEVEL: "well" "W" @ (3, 0)
LEVALIGN: lawful
CHAINBRANCH: "Tower" "well" + (1, 0) up
BRANCH: "Pit" @ (-1, 0) no_up
DUNGEON: "Tower" "T" (2, 0)
ENTRY: -1
DUNGEON: "Pit" "P" (3, 0)
DESCRIPTION: hellish
RNDLEVEL: "floor" "none" @ (-1, 0) 2
"""
DEEP = 'DUNGEON: "Main" "M" (40, 0)\n%DEEP LEVEL: "a" "A" @ (-1, 0)\n'


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Runs the command on `dungeon.def`, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(text, *flags, command="dungeon"):
        (tmp_path / "dungeon.def").write_bytes(text.encode() if isinstance(text, str) else text)
        status = main([command, "dungeon.def", *flags])
        out, err = capsysbinary.readouterr()
        return status, out if "--compile" in flags else out.decode(), err.decode()

    return run


def test_the_tree(run):
    assert run(SMALL, "--seed", "7")[:2] == (
        0,
        """\
depth
      Main (12 levels)
    3 ├─  3 well (lawful)
    4 ├─  4 < Tower: stairs up (2 levels)
    3 │     └─ 2 entry
   12 └─ 12 > Pit: one-way stairs down (3 levels, hellish)
   15       └─ 3 floor (2 variants)

seed 7
""",
    )


def test_the_tree_as_json(run):
    answer = json.loads(run(SMALL, "--seed", "7", "--format", "json")[1])
    assert (answer["seed"], answer["faults"], answer["findings"]) == ("7", [], [])
    main_dungeon, tower, pit = answer["dungeons"]
    assert main_dungeon["branches"][1] == {
        "name": "Pit",
        "line": 5,
        "level": 12,
        "depth": 12,
        "connection": "no_up",
        "direction": "down",
        "floating": False,
    }
    assert (tower["size"], tower["entry"], tower["top_depth"]) == (2, 2, 2)
    assert pit["levels"] == [
        {"name": "floor", "line": 10, "bones": None, "alignment": None, "traits": []}
        | {"level": 3, "depth": 15, "variants": 2}
    ]


def test_a_level_takes_its_dungeons_alignment(run):
    answer = json.loads(run(SMALL + "ALIGNMENT: chaotic\n", "--format", "json")[1])
    assert answer["dungeons"][2]["levels"][0]["alignment"] == "chaotic"


def test_the_odds(run):
    out = run(SMALL, "--rolls", "5", "--seed", "1")[1]
    assert " well                      100% 3     ··█·········\n" in out
    assert " floor                     100% 3     ··█  depth 15\n" in out
    answer = json.loads(run(SMALL, "--rolls", "5", "--format", "json")[1])
    assert (answer["rolls"], answer["failed"]) == (5, 0)
    assert answer["dungeons"][2]["levels"] == [
        {"name": "floor", "line": 10, "rate": 1, "by_level": {"3": 1}, "by_depth": {"15": 1}}
    ]


def test_a_findings_seed_shows_the_game_that_stops(run):
    text = 'DUNGEON: "Main" "M" (10, 5)\nLEVEL: "a" "A" @ (11, 0)\n'
    status, out, _ = run(text, "--format", "json")
    (finding,) = json.loads(out)["findings"]
    assert (status, finding["rate"]) == (1, 0.2)
    out = run(text, "--seed", finding["seed"])[1]
    assert '└─ ! "a" would start on level 11, but "Main" has levels 1-10' in out
    assert "this game stops at start-up" in out
    assert f"levdes dungeon dungeon.def --seed {finding['seed']}" in out
    assert 20 < json.loads(run(text, "--rolls=200", "--seed=1", "--format=json")[1])["failed"] < 60


def test_a_file_past_the_limits_gets_its_picture(run):
    status, out, _ = run(DEEP)
    assert (status, "40 a" in out, "dgn-limit" in out) == (1, True, True)
    assert run(DEEP, "--max-depth", "40")[0] == 0
    assert "40 a" not in run(DEEP, "--options", "none")[1]
    assert "40 a" in run(DEEP, "--options", "MAIL,DEEP")[1]


def test_limits_come_from_the_variants_headers(run, tmp_path, monkeypatch):
    (tmp_path / "include").mkdir()
    (tmp_path / "include" / "global.h").write_text(
        "/*\n#define MAXLEVEL 10\n*/\n#define MAXLEVEL\t50\t/* deeper */\r\n"
    )
    assert run(DEEP)[0] == 0
    assert run(DEEP, "--max-depth", "39")[0] == 1
    (tmp_path / "dat").mkdir()
    (tmp_path / "dat" / "dungeon.def").write_text(DEEP)
    monkeypatch.chdir(tmp_path / "dat")
    assert main(["dungeon", "dungeon.def"]) == 0


def test_a_limit_may_have_a_line_comment(run, tmp_path):
    (tmp_path / "include").mkdir()
    (tmp_path / "include" / "global.h").write_text("#define MAXLEVEL 50 /* a */ // was 32\n")
    assert run(DEEP)[0] == 0


def test_a_variants_own_traits_are_drawn_but_not_compiled(run, tmp_path):
    text = MAIN + "DESCRIPTION: frozen\n"
    assert run(text)[0] == 1
    (tmp_path / "include").mkdir()
    (tmp_path / "include" / "global.h").write_text("#define MAXLEVEL 32\n")
    (tmp_path / "util").mkdir()
    (tmp_path / "util" / "dgn_comp.l").write_text("frozen\t{ mark(16); return DESCRIPTOR; }\n")
    status, picture, _ = run(text)
    assert (status, "frozen)" in picture) == (0, True)
    assert run(MAIN + "ALIGNMENT: frozen\n")[0] == 1
    status, compiled, said = run(text, "--compile")
    assert (status, compiled, "found 'frozen'" in said) == (1, b"", True)


def test_a_variant_whose_branches_name_their_entry(run, tmp_path):
    text = MAIN + 'BRANCH: "Side" @ (1, 0) up -1\nDUNGEON: "Side" "S" (4, 0)\n'
    assert run(text, "--compile")[0] == 1
    (tmp_path / "include").mkdir()
    (tmp_path / "include" / "dgn_file.h").write_text("struct tmpbranch { int up, entry_lev; };")
    status, compiled, _ = run(text, "--compile")
    assert (status, len(compiled)) == (0, 44 + 72 + 44 + 72)
    assert struct.unpack_from("<ii", compiled, 44 + 72 + 36) == (1, -1)
    assert run(text + "ENTRY: 2", "--compile")[0] == 1


def test_compiling_to_a_file(run, tmp_path):
    assert run(SMALL, "--compile", "-o", "out") == (0, b"", "")
    compiled = (tmp_path / "out").read_bytes()
    assert compiled == run(SMALL, "--compile")[1]
    assert compiled.startswith(DEBIAN_HEADER)

    status, out, err = run(SMALL + "ALIGNMENT: town\n", "--compile", "-o", "out")
    assert (status, out) == (1, b"")
    assert "dungeon.def:11:12: error" in err
    assert (tmp_path / "out").read_bytes() == compiled
    assert sorted(os.listdir(tmp_path)) == ["dungeon.def", "out"]


def test_what_dgn_comp_lets_through_compiles_with_a_word(run):
    status, out, err = run(MAIN + 'LEVEL: "a" "A" @ (11, 0)\n', "--compile")
    assert (status, len(out), "dgn-out-of-range" in err) == (0, 168, True)


def test_compiling_with_json(run):
    status, out, _ = run("ENTRY: 1", "--compile", "-o", "out", "--format", "json")
    assert (status, json.loads(out)["compiled"]) == (1, False)


@pytest.mark.parametrize("size", [16, 20, 32, 40])
def test_the_header_of_another_build(run, tmp_path, size):
    header = bytes(range(1, size + 1))
    (tmp_path / "other").write_bytes(header + run(MAIN, "--compile")[1][40:])
    body = run(SMALL, "--compile")[1][40:]
    assert run(SMALL, "--compile", "--header-from", "other")[1] == header + body


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--seed", "x"], "not a seed"),
        (["-o", "out"], "go with --compile"),
        (["--compile", "--rolls", "3"], "do not go with"),
        (["--compile", "--format", "json"], "needs -o"),
        (["--compile", "-o", "./dungeon.def"], "the description itself"),
        (["--compile", "-o", "missing/out"], "missing/out: No such"),
        (["--compile", "-o", "."], "directory"),
        (["--compile", "--header-from", "dungeon.def"], "not a compiled"),
        (["--compile", "--header-from", "missing"], "missing: No such"),
    ],
)
def test_bad_usage(run, tmp_path, flags, words):
    status, out, err = run(SMALL, *flags)
    assert (status, bool(out), words in err) == (2, False, True)
    assert (tmp_path / "dungeon.def").read_text() == SMALL


def test_no_binary_goes_to_a_terminal(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, out, err = run(SMALL, "--compile")
    assert (status, out, "-o OUT" in err) == (2, b"", True)


def test_standard_input(monkeypatch, capsysbinary):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SMALL.encode())))
    assert main(["dungeon", "--compile"]) == 0
    assert capsysbinary.readouterr().out.startswith(DEBIAN_HEADER)


@pytest.mark.parametrize(
    ("data", "rule"),
    [
        (SMALL.replace("\n", "\r\n").encode(), None),
        (b"# caf\xe9\n" + SMALL.encode(), None),
        (SMALL.replace("\n", "\r").encode(), "dgn-syntax"),
        (SMALL.encode("utf-8-sig"), "dgn-stray-byte"),
        (SMALL.encode("utf-16"), "dgn-stray-byte"),
    ],
)
def test_a_file_saved_otherwise_is_drawn_the_same(run, data, rule):
    clean = run(SMALL, "--seed", "1")[1].partition("\n\n")[0]
    status, out, _ = run(data, "--seed", "1")
    assert out.startswith(clean)
    assert (status, out.count("[dgn-")) == ((1, 1) if rule else (0, 0))
    assert not rule or rule in out


def test_a_compiled_or_huge_file_gets_one_line(run):
    status, _, err = run(run(SMALL, "--compile")[1])
    assert (status, "a binary file" in err) == (2, True)
    status, _, err = run(b" " * (8 * 1024 * 1024 + 1))
    assert (status, "8 MB" in err) == (2, True)


def test_names_cannot_command_the_terminal(run):
    text = 'DUNGEON: "\x1b[2J" "M" (1, 0)\nLEVEL: "\x1b]0;x\x07" "A" @ (2, 0)\n'
    assert "\x1b" not in run(text)[1] + run(text, "--rolls", "2")[1]


def test_levdes_check_takes_def_files(run):
    status, out, _ = run(DEEP, "--format", "json", command="check")
    assert (status, [f["rule"] for f in json.loads(out)["findings"]]) == (1, ["dgn-limit"])


def test_a_seed_gives_one_picture_in_any_process_and_locale():
    def draw(**environment):
        command = [sys.executable, "-m", "levdes", "dungeon", EXAMPLE, "--seed", "3"]
        return subprocess.check_output(command, env=os.environ | environment).decode()

    fancy = draw(PYTHONHASHSEED="1", PYTHONIOENCODING="utf-8")
    plain = draw(PYTHONHASHSEED="2", PYTHONIOENCODING="ascii")
    assert fancy.translate(str.maketrans("│├└─", "||`-")) == plain != fancy
