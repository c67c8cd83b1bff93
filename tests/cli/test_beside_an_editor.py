"""FILE:LINE, +LINE and one-line findings."""

import shutil
import subprocess
import sys

import pytest

from levdes.cli import main
from tests.cli.running import answer, levdes
from tests.needs import needs
from tests.widgets.driving import SHRINE
from tests.widgets.terminal import LEVDES, Terminal

CONCISE = ("--game", "none", "--jobs", "1", "--rolls", "20", "--format", "concise")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.des").write_text(SHRINE)
    return tmp_path


@pytest.mark.parametrize(("word", "name"), [("a.des:12", "pool"), ("a.des:13:4:", "nook")])
def test_render_shows_the_map_at_a_line(word, name):
    assert answer("render", word, "--game", "none")[1]["rolls"][0]["name"] == name


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("render a.des:99", "a.des has no line 99"),
        ("render a.des:3 --map nook", "not both"),
        ("+3 a.des --map nook", "not both"),
        (".:3", "is a folder"),
    ],
)
def test_a_line_that_means_nothing_is_refused(capsys, words, message):
    assert main(words.split()) == 2
    assert message in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty, and a colon in a name")
@pytest.mark.parametrize(
    ("words", "shown"),
    [("a.des:18", "nook (2/2)"), ("+18 a.des", "nook (2/2)"), ("b:18", "pool (1/2)")],
)
def test_the_app_opens_at_a_line_unless_a_file_has_that_name(folder, words, shown):
    (folder / "b:18").write_text(SHRINE)
    with Terminal(*LEVDES, *words.split(), "--game", "none") as terminal:
        assert shown.encode() in terminal.until("seed 1")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_a_dungeon_description_opens_at_a_line_too(folder):
    (folder / "d.def").write_text("#\n" * 200 + "# far down\n" + "#\n" * 50)
    with Terminal(*LEVDES, "d.def:201") as terminal:
        assert b"201" in terminal.until("far down", 30)


def test_concise_is_a_line_a_finding_and_nothing_else():
    assert levdes("check", "a.des", "--map", "pool", *CONCISE).stdout == ""
    (line,) = levdes("check", "a.des", *CONCISE).stdout.splitlines()
    assert line.startswith("a.des:19:4: warning: ")
    assert "10% of rolls (seed " in line
    assert line.endswith(", Lair:2) [closet]")


@needs(shutil.which("vim"), "needs vim")
def test_vim_reads_concise_findings(folder):
    (folder / "errors").write_text(levdes("check", "a.des", *CONCISE).stdout)
    show = "call writefile(map(getqflist(), 'bufname(v:val.bufnr).v:val.lnum.v:val.valid'), 'out')"
    subprocess.run(
        ["vim", "-Nu", "NONE", "-i", "NONE", "-es", "+cgetfile errors", f"+{show}", "+q"],
        check=True,
    )
    assert (folder / "out").read_text() == "a.des191\n"
