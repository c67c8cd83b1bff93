"""Pipes, folders, several files at once, and mistakes on the command line."""

import os
import subprocess

import pytest

from levdes.core.printable import command_line
from tests.cli.running import LEVDES, answer, levdes
from tests.engine.rolling import vault

NO_GAME = "--game", "none"
POOL = vault("DEPTH: D:3", "x@x", "xwx", name="pool")
POCKET = vault("DEPTH: D:3", "x@xxx", "x.x.x", "xxxxx", name="pocket")
HOST = vault("DEPTH: D:6\nSUBVAULT: A : wing", "@AA", name="host")
WING = vault("TAGS: wing unrand no_rotate no_hmirror", "Wl", name="east_wing")

unix = pytest.mark.skipif(os.name != "posix", reason="needs /dev")


@pytest.fixture
def folder(tmp_path):
    def folder(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path

    return folder


@pytest.mark.parametrize("path", ["-", pytest.param("/dev/stdin", marks=unix)])
def test_a_pipe_is_read_like_a_file(path):
    assert answer("render", path, *NO_GAME, input=POOL)[1]["rolls"][0]["rows"] == ["x@x", "xwx"]
    _, said = answer("stats", path, "--rolls", 6000, "--jobs", 2, *NO_GAME, input=POOL)
    assert said["maps"][0]["glyphs"]["1,1"] == {"w": 6000}


def test_a_finding_in_piped_text_is_quoted_and_can_be_replayed():
    said = levdes("check", "-", *NO_GAME, input=POCKET).stdout
    assert said.startswith("<stdin>:5:4: warning: ")
    assert "   5 | x.x.x\n" in said
    assert "replay: levdes render - --map pocket " in said


def test_the_replay_of_a_file_named_like_a_flag_runs(folder):
    here = folder({"-x.des": POCKET})
    said = levdes("check", *NO_GAME, "--", "-x.des", cwd=here).stdout
    replay = said.partition("replay: levdes ")[2].partition("\n")[0].split()
    assert "#.#.#" in levdes(*replay, cwd=here).stdout


def test_hidden_files_and_folders_are_not_searched(folder):
    here = folder({"a/Pool.DES": POOL, ".venv/x.des": POCKET, ".#lock.des": POCKET})
    _, checked = answer("check", here, here / "a", *NO_GAME)
    _, counted = answer("mapstat", here, "--games", 2, *NO_GAME)
    assert [m["name"] for m in checked["maps"]] == ["pool"]
    assert [m["name"] for m in counted["maps"] + counted["never"]] == ["pool"]


def test_a_pattern_that_the_shell_left_alone_is_expanded(folder):
    here = folder({"[a].des": POOL, "a.des": POCKET})
    for pattern, names in ("*.des", ["pool", "pocket"]), ("[a].des", ["pool"]):
        _, said = answer("check", pattern, *NO_GAME, cwd=here)
        assert [m["name"] for m in said["maps"]] == names


def test_a_command_is_quoted_for_the_shells_of_windows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        line = command_line(["levdes", r"C:\a.des", r"C:\my vaults", "1:0=1,2=0", "Elf:$"])
    assert line == r'levdes C:\a.des "C:\my vaults" "1:0=1,2=0" "Elf:$"'


def test_a_subvault_may_be_in_a_file_beside(folder):
    here = folder({"host.des": HOST, "wings.des": WING})
    roll = answer("render", here / "host.des", *NO_GAME)[1]["rolls"][0]
    assert (roll["rows"], roll["approximate"]) == (["@Wl"], [])
    assert answer("render", here / "wings.des", *NO_GAME)[1]["rolls"][0]["place"] == "D:6"


def test_a_draft_beside_adds_nothing_to_what_the_file_has(folder):
    draft = vault("TAGS: wing unrand\nWEIGHT: 9999", "xx", name="old_wing")
    here = folder({"host.des": HOST + WING, "draft.des": draft})
    rolls = answer("render", here / "host.des", "--count", 5, *NO_GAME)[1]["rolls"]
    assert [roll["rows"] for roll in rolls] == [["@Wl"]] * 5


def test_a_name_that_two_checked_files_share_is_a_warning(folder):
    meant = "# levdes: ignore duplicate-name\n" + POOL
    here = folder({"a.des": POOL, "b.des": POOL, "c.des": meant})
    status, said = answer("check", "a.des", *NO_GAME, "b.des", "c.des", cwd=here)
    found = [(f["file"], f["line"], f["rule"], f["severity"]) for f in said["findings"]]
    assert (status, found) == (0, [("b.des", 1, "duplicate-name", "warning")])
    assert answer("check", "b.des", *NO_GAME, cwd=here)[1]["findings"] == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--game none render a.des", "the command comes before its flags"),
        ("chekc a.des", "did you mean 'levdes check'"),
        ("a.des b.des", "the app opens one file"),
        ("render a.des --count 0", "'0' is not a number above 0"),
        ("render a.des --form json", "see levdes render --help"),
        ("mapstat -", "mapstat needs a file"),
        pytest.param("mapstat /dev/stdin", "mapstat needs a file", marks=unix),
        pytest.param("/dev/null", "the app needs a file", marks=unix),
    ],
)
def test_bad_usage_gets_one_line(tmp_path, words, message):
    done = levdes(*words.split(), cwd=tmp_path, input="")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_help_is_also_a_word():
    assert levdes("help", "stats").stdout == levdes("stats", "--help").stdout != ""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["render", "stats", "check"])
def test_output_to_a_full_disk_gets_one_line(folder, command):
    words = [*LEVDES, command, folder({"a.des": POOL}) / "a.des", *NO_GAME]
    with open("/dev/full", "w") as full:
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "levdes: No space left on device\n")
