"""`levdes diff` from the outside: git, formats and bad input."""

import json
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from levdes.cli import main
from levdes.engine.checks.settings import Settings
from levdes.report.formats import FORMATS
from levdes.report.output_format import OutputStyle
from tests.engine.changes.comparing import diff
from tests.engine.checks.helpers import vault
from tests.needs import needs

pytestmark = needs(shutil.which("git"), "needs git")
SOUND, POCKET = vault("MONS: orc", "x@xxx/x1..x/xxxxx"), vault("MONS: orc", "x@xxx/x1x.x/xxxxx")


def git(*words):
    name = "-c", "user.name=levdes", "-c", "user.email=", "-c", "commit.gpgsign=false"
    subprocess.run(["git", *name, *words], check=True, capture_output=True)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))

    def run(*words):
        status = main(["diff", "--game", "none", "--jobs", "1", *words])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


def commit(text):
    git("init", "-q")
    Path("a b.des").write_text(text)
    git("add", ".")
    git("commit", "-qm", "Edit")


def listed(run, *words):
    return [(m["name"], m["status"]) for m in json.loads(run(*words, "--format=json")[1])["maps"]]


def test_uncommitted_changes_and_ranges(run):
    commit(SOUND)
    commit(POCKET)
    Path("new.des").write_text(vault("", name="fresh"))
    assert listed(run) == [("fresh", "added")]
    assert listed(run, "--since", "HEAD~", "--map", "t*") == [("test", "changed")]
    status, out = run("--since", "HEAD~..HEAD", "--strict")
    assert (status, "[closet]" in out, "fresh" in out) == (1, True, False)
    Path("a b.des").unlink()
    assert listed(run, "a b.des") == [("test", "removed")]


def test_a_removed_map_is_reported_in_the_file_that_had_it(run):
    Path("old.des").write_text(SOUND)
    Path("new.des").write_text("NAME: bare\nMAP\n.\nENDMAP\n")
    _, out = run("old.des", "new.des")
    assert "old.des:1: test: removed" in out
    assert ("without DEPTH, PLACE or tag" in out, "Figures" in out) == (True, False)


def test_two_folders_however_their_files_were_saved(run):
    for folder, encoding in ("old", "utf-8"), ("new", "utf-16"):
        Path(folder).mkdir()
        Path(folder, "a.des").write_text(SOUND, encoding, newline="\r\n" * (folder == "new"))
    status, out = run("old", "new")
    assert (status, "No map changes" in out, "[file-encoding]" in out) == (1, True, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--since nope", "git knows no revision 'nope'"),
        ("--since=--output=x", "git knows no revision"),
        ("absent.des", "there is no file or folder absent.des"),
        (". old.bin", "two files or two folders"),
        ("old.bin empty.des", "is a binary file"),
    ],
)
def test_bad_input_gets_one_line(run, words, message):
    commit(SOUND)
    Path("old.bin").write_bytes(b"\0\1\0\0\2")
    Path("empty.des").touch()
    status, out = run(*words.split())
    assert (status, out.count("\n"), message in out) == (2, 1, True)


def test_without_git_it_says_so(run, monkeypatch):
    assert "is not in a git checkout" in run()[1]
    monkeypatch.setenv("PATH", "")
    assert "git is not installed" in run()[1]


def written(form, result):
    return FORMATS[form].diff(result, OutputStyle())


@pytest.fixture(scope="module")
def hostile():
    name = "<script>``` @ann [a](b) \x1b[2J"
    return diff(*(text.replace("test", name) for text in (SOUND, POCKET)), Settings())


def test_names_stay_text(hostile):
    tags = []
    reader = HTMLParser()
    reader.handle_starttag = lambda tag, attributes: tags.append(tag)
    reader.feed(written("html", hostile))
    assert ("pre" in tags, "script" in tags) == (True, False)
    assert "### ```` <script>``` @ann [a](b) " in written("markdown", hostile)
    assert not any("\x1b" in written(form, hostile) for form in ("text", "markdown", "html"))


def test_markdown_fits_a_comment_on_github(hostile):
    huge = replace(hostile, maps=hostile.maps * 999, new_findings=hostile.new_findings * 999)
    text = written("markdown", huge)
    assert (len(text.encode()) < 65_536, text.count("more: see")) == (True, 2)
