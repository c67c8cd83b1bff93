import codecs
import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.core.errors import InputError
from levdes.engine.syntax.decoding import Source, decode
from levdes.storage import writing
from levdes.storage.external import edit_copy, editor_command
from levdes.storage.open_file import OpenFile
from levdes.storage.recovery import RecoveryCopy, RecoveryFolder, left_behind
from levdes.storage.text_file import TextFile
from levdes.storage.writing import write_file
from tests.needs import needs_unix

DRAFT = RecoveryCopy("/vaults/a.des", "NAME: é\n", "digest", 1, 100.0)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.des").write_bytes(b"old text\n")
    return tmp_path / "a.des"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"a\r\nEDIT\r\n", b"a\r\nx\r\ny\r\n"),
        (b"a\rEDIT\r", b"a\rx\ry\r"),
        (b"a\r\nb\nEDIT\r\nc\nd\n", b"a\r\nb\nx\r\ny\nc\nd\n"),
        (b"EDIT\na\r\nb\nEDIT\n", b"x\ny\na\r\nb\nx\ny\n"),
        (b"a\rb\x0c\x0b\x1c\r\r\nEDIT", b"a\rb\x0c\x0b\x1c\r\r\nx\r\ny"),
        (b"caf\xe9\x85 \nEDIT", b"caf\xe9\x85 \nx\ny"),
        (codecs.BOM_UTF8 + "é\u2028EDIT".encode(), codecs.BOM_UTF8 + "é\u2028x\ny".encode()),
        ("é\r\nEDIT".encode("utf-16"), "é\r\nx\r\ny".encode("utf-16")),
        ("a\nEDIT".encode("utf-16-be"), "a\nx\ny".encode("utf-16-be")),
    ],
)
def test_what_was_not_edited_is_saved_byte_for_byte(file, before, after):
    file.write_bytes(before)
    opened = OpenFile(file, str)
    opened.save(opened.saved.text.replace("EDIT", "x\ny"), file)
    assert file.read_bytes() == after


@given(st.lists(st.sampled_from([b"\r", b"\n", b"\r\n", b"a", b"\xe9", b"\xc3\xa9", b"\x0c"])))
def test_an_unedited_file_is_the_same_file(pieces):
    data = b"".join(pieces)
    file = TextFile(decode(data))
    assert file.edited(file.text).data == data


@needs_unix("modes and symbolic links")
def test_saving_keeps_permissions_and_symlinks(file):
    file.chmod(0o640)
    link = file.with_name("link.des")
    link.symlink_to(file.name)
    write_file(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o640)
    assert sorted(os.listdir(file.parent)) == ["a.des", "link.des"]


@pytest.mark.parametrize("data", [b"new", b"a much longer new text"])
def test_saving_keeps_hard_links(file, data):
    os.link(file, twin := file.with_name("twin.des"))
    write_file(file, data)
    assert twin.read_bytes() == data


def test_a_read_only_file_is_left_alone(file):
    file.chmod(0o444)
    with pytest.raises(OSError, match="read-only"):
        write_file(file, b"new")
    assert file.read_bytes() == b"old text\n"


@needs_unix("a limit on the size of files")
@pytest.mark.parametrize("linked", [False, True])
def test_a_full_disk_leaves_the_original_whole(file, linked):
    if linked:
        os.link(file, file.with_name("twin.des"))
    script = (
        "import resource, sys, pathlib; from levdes.storage.writing import write_file;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50));"
        "write_file(pathlib.Path(sys.argv[1]), b'x' * 100)"
    )
    run = subprocess.run([sys.executable, "-c", script, file], capture_output=True, text=True)
    assert "File too large" in run.stderr
    assert file.read_bytes() == b"old text\n"
    assert len(os.listdir(file.parent)) == 1 + linked


def test_a_file_in_a_read_only_folder_is_written_in_place(file, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(writing, "_swap_in", refuse)
    write_file(file, b"new")
    assert file.read_bytes() == b"new"


def test_an_outside_change_counts_once_it_has_settled(file):
    opened = OpenFile(file, str)
    file.write_bytes(b"")
    assert opened.poll() is None
    file.write_bytes(b"theirs")
    assert opened.poll() is None
    assert opened.poll().text == "theirs"
    assert opened.poll() is None
    assert opened.state == "changed on disk"


def test_a_deleted_file_makes_the_text_unsaved(file):
    opened = OpenFile(file, str)
    file.unlink()
    assert (opened.poll(), opened.poll()) == (None, None)
    assert opened.differs_from("old text\n")


def test_a_draft_is_offered_only_once_its_editor_has_gone():
    first, second = RecoveryFolder(), RecoveryFolder()
    first.write(DRAFT)
    second.write(RecoveryCopy(DRAFT.path, "other", "digest", 1, 200.0))
    assert left_behind() == []
    first.release()
    assert [draft for _, draft in left_behind()] == [DRAFT]
    second.release()
    assert [draft.text for _, draft in left_behind()] == ["other", DRAFT.text]


def test_the_recovery_format():
    recovery = RecoveryFolder()
    recovery.write(DRAFT)
    assert json.loads((recovery.folder / "draft.json").read_text()) == {
        "version": 1,
        "path": "/vaults/a.des",
        "text": "NAME: é\n",
        "base": "digest",
        "line": 1,
        "time": 100.0,
    }


@needs_unix("modes")
def test_only_its_owner_can_read_a_draft():
    recovery = RecoveryFolder()
    recovery.write(DRAFT)
    assert recovery.folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [('"version": 1', '"version": 2'), ("}", ""), ("100.0", "NaN"), ('"digest"', "1")],
)
def test_a_draft_that_cannot_be_read_is_left_alone(old, new):
    recovery = RecoveryFolder()
    recovery.write(DRAFT)
    recovery.release()
    stored = recovery.folder / "draft.json"
    stored.write_text(stored.read_text().replace(old, new))
    assert left_behind() == []
    assert stored.exists()


def test_what_another_editor_saved_is_recovered():
    recovery = RecoveryFolder()
    recovery.write(DRAFT)
    recovery.place_for_copy(Path(DRAFT.path)).write_text("typed in vim")
    recovery.release()
    assert left_behind()[0][1].text == "typed in vim"


@needs_unix("the program `true`")
def test_visual_comes_before_editor_and_no_shell_sees_the_name(monkeypatch):
    monkeypatch.setenv("EDITOR", "false")
    monkeypatch.setenv("VISUAL", "true -a 'b c'")
    assert editor_command(Path("/$(x); {y}"), 7)[1:] == ["-a", "b c", "+7", "/$(x); {y}"]


@pytest.mark.parametrize("setting", ["no-such-editor", "vi 'open"])
def test_a_bad_editor_setting_is_named(monkeypatch, setting):
    monkeypatch.setenv("VISUAL", setting)
    with pytest.raises(InputError, match="VISUAL"):
        editor_command(Path("a.des"), 1)


@needs_unix("sh")
def test_the_editor_gets_the_text_and_the_line(monkeypatch, tmp_path):
    monkeypatch.setenv("VISUAL", """sh -c 'echo $0 >> "$1"'""")
    lent = TextFile(Source("stray\r\r\ncafé\r\n", "latin-1"))
    assert edit_copy(lent, tmp_path / "a.des", 3) == ("stray\r\ncafé\n+3\n", "")
    assert not tmp_path.exists()


@needs_unix("sh")
def test_a_killed_editor_keeps_its_swap_file(monkeypatch):
    monkeypatch.setenv("VISUAL", """sh -c 'echo unsaved > "$1.swp"; kill -HUP $$'""")
    recovery = RecoveryFolder()
    copy = recovery.place_for_copy(None)
    assert "status" in edit_copy(TextFile(Source("text")), copy, 1)[1]
    recovery.discard()
    assert Path(f"{copy}.swp").exists()
