"""The readers of git's output."""

import os
import random
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from levdes.core.errors import InputError
from levdes.service.git import Repository, read_blobs, read_raw_diff
from tests.damage import CHANCES
from tests.needs import needs_git

BLOB = st.sampled_from([40, 64]).flatmap(
    lambda n: st.text("0123456789abcdef", min_size=n, max_size=n)
)
PATH = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=20)
MODE = st.sampled_from(["100644", "100755", "000000", "120000", "160000"])
ENTRIES = st.lists(st.tuples(MODE, BLOB, PATH), max_size=5)
TEXTS = st.lists(st.binary(max_size=40) | st.just(b"0" * 40 + b" blob 1\n"), max_size=5)


def raw_diff(entries):
    return b"".join(os.fsencode(f":{m} 100644 {b} {b} M\0{path}\0") for m, b, path in entries)


def batch(texts):
    return b"".join(b"%s blob %d\n%s\n" % (b"a" * 40, len(text), text) for text in texts)


@given(ENTRIES)
def test_any_path_comes_back_with_its_blob(entries):
    plain = {"100644", "100755", "000000"}
    wanted = [(p, blob if mode[0] == "1" else None) for mode, blob, p in entries if mode in plain]
    assert list(read_raw_diff(raw_diff(entries))) == wanted


@given(TEXTS)
def test_any_text_comes_back_whole(texts):
    assert list(read_blobs(batch(texts), len(texts))) == texts


@given(TEXTS.filter(bool), st.integers(1, 50))
def test_output_that_is_cut_short_is_refused(texts, cut):
    with pytest.raises(InputError):
        list(read_blobs(batch(texts)[:-cut], len(texts)))


@given(ENTRIES, TEXTS, st.integers(0, 200), st.binary(max_size=4))
def test_damaged_output_is_read_or_refused(entries, texts, at, noise):
    for output, read in (
        (raw_diff(entries), read_raw_diff),
        (batch(texts), lambda o: read_blobs(o, len(texts))),
    ):
        with suppress(InputError):
            assert len(list(read(output[:at] + noise + output[at + 1 :]))) <= 5


NAMES = ["a.des", "B.DES", "-x.des", "sub/a b.des", "sub/deep/é.lua", "[a].des", "a.txt"]
if os.name == "posix":
    NAMES += ['"q\\.des', "new\nline.des", ":(top)x.des", "*.des", "tab\t.des"]
CONTENTS = [b"", b"NAME: a\n", b"NAME: b\r\n", b"\xff\0", b"0" * 40 + b" blob 1\n"]
STEPS = [("add", "-A"), ("add", "-N", "."), ("rm", "-rqf", "--cached", "--ignore-unmatch", "."), ()]
USERS_SETTINGS = [
    "color.ui=always",
    "core.abbrev=5",
    "core.quotePath=true",
    "diff.renames=copies",
    "diff.relative=true",
    "diff.noprefix=true",
    "diff.external=false",
    "diff.autoRefreshIndex=false",
    "status.showUntrackedFiles=no",
]


def git(folder, *words):
    name = "-c", "user.name=levdes", "-c", "user.email=", "-c", "commit.gpgsign=false"
    plain = "-c", "core.autocrlf=false", "-c", "core.excludesFile="
    subprocess.run(["git", *name, *plain, *words], cwd=folder, check=True, capture_output=True)


def put_files(folder, chance):
    files = {name: chance.choice(CONTENTS) for name in NAMES if chance.random() < 0.6}
    for name in NAMES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).unlink(missing_ok=True)
        if name in files:
            (folder / name).write_bytes(files[name])
    return files


def committed(folder, chance):
    git(folder, "init", "-q")
    files = put_files(folder, chance)
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Begin", "--allow-empty")
    return {name: text for name, text in files.items() if not name.endswith(".txt")}


def at_head(folder):
    repository = Repository.around(folder / "sub")
    overlay = repository.overlay_at(repository.commit("HEAD"), ["*.des", "*.lua"])
    found = {}
    for name in NAMES:
        with suppress(FileNotFoundError):
            found[name] = overlay.read(repository.root / name)
    found.pop("a.txt", None)
    return found


@needs_git
@settings(max_examples=settings().max_examples // 5)
@given(CHANCES, st.sampled_from(STEPS), st.lists(st.sampled_from(USERS_SETTINGS), max_size=3))
def test_the_real_git_gives_a_commit_back_after_any_edit(tmp_path_factory, chance, step, chosen):
    folder = tmp_path_factory.mktemp("repository")
    before = committed(folder, chance)
    put_files(folder, chance)
    for words in filter(None, [step, *(("config", *each.split("=")) for each in chosen)]):
        git(folder, *words)
    assert at_head(folder) == before


@needs_git
@pytest.mark.parametrize("kind", ["LITERAL", "GLOB", "NOGLOB", "ICASE"])
def test_a_callers_way_of_matching_paths_hides_no_change(tmp_path, monkeypatch, kind):
    """`git --literal-pathspecs commit` passes this on to its hooks."""
    before = committed(tmp_path, random.Random(1))
    for name in before:
        (tmp_path / name).write_text("edited")
    monkeypatch.setenv(f"GIT_{kind}_PATHSPECS", "1")
    assert at_head(tmp_path) == before
