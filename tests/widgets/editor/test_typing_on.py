"""On a real pty: what is typed or pasted stays text, whatever happens meanwhile."""

import os
import sys
import time

import pytest

from levdes.engine.syntax.decoding import SIZE_LIMIT
from levdes.storage.recovery import RecoveryCopy, RecoveryFolder, left_behind, real_name
from tests.widgets.editor.harness import VAULT
from tests.widgets.editor.test_terminal import QUIT, SAVE, UNDO, command, drafted, wait_for
from tests.widgets.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")

SAVE_AS, OPENED = "\x1b[24~", "seed 1"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.des").write_text(VAULT)
    return tmp_path / "a.des"


def until(terminal, condition):
    wait_for(lambda: terminal.read(0.05) is None or condition())


def pause(terminal):
    time.sleep(0.5)
    terminal.until_quiet(0.2)


def type_on(terminal, word):
    """At once, and again after a pause for thought."""
    for _ in range(2):
        terminal.send(f"{word}\r")
        pause(terminal)


def answer_yes(terminal, key):
    terminal.send(key)
    terminal.until("Type yes")
    terminal.send("yes\r")


def test_typing_on_after_a_save_overwrites_nothing(file):
    other = file.with_name("b.des")
    other.write_text("another")
    with Terminal(*command(file)) as terminal:
        terminal.until(OPENED)
        terminal.send("#")
        terminal.until("a.des *")
        file.write_text("theirs")
        terminal.send(SAVE + "orc")
        terminal.until("changed on disk")
        for word in ("orc", "altar", "Lair"):
            type_on(terminal, word)
        assert sorted(file.parent.iterdir()) == [file, other]
        assert file.read_text() == "theirs"
        answer_yes(terminal, "o")
        until(terminal, lambda: file.read_text() == "#" + VAULT)

        terminal.send(f"{SAVE_AS}{other}\r")
        type_on(terminal, "orc")
        assert other.read_text() == "another"


def test_typing_on_after_quit_neither_discards_nor_saves(file):
    with Terminal(*command(file)) as terminal:
        terminal.until(OPENED)
        terminal.send("#" + QUIT + "dyes\r")
        terminal.until("unsaved changes")
        for word in ("deep elf", "snake"):
            type_on(terminal, word)
        assert terminal.process.poll() is None
        answer_yes(terminal, "d")
        until(terminal, lambda: terminal.process.poll() is not None)
    assert (file.read_text(), left_behind()) == (VAULT, [])


def test_typing_does_not_answer_the_offer_of_a_draft(file):
    recovery = RecoveryFolder()
    recovery.write(RecoveryCopy(real_name(file), "# draft", "", 1, time.time()))
    recovery.release()
    with Terminal(*command(file)) as terminal:
        terminal.until("Recover")
        type_on(terminal, "rat")
        type_on(terminal, "DEPTH")
    assert [draft.text for _, draft in left_behind()] == ["# draft"]


def test_a_paste_is_text_in_order_and_one_undo_step(file):
    pasted = "hello \x1b[0m \x01gone\x13\x1b\x1b[A\x1b[200~\x11"
    with Terminal(*command(file)) as terminal:
        terminal.until(OPENED)
        terminal.send(f"#\x1b[200~{pasted}\x1b[201~{SAVE}")
        until(terminal, lambda: file.read_text() != VAULT)
        assert file.read_text() == "#" + pasted + VAULT
        terminal.send(UNDO + SAVE)
        until(terminal, lambda: file.read_text() == "#" + VAULT)


def test_a_save_past_the_limit_warns_first(file):
    text = "#" + VAULT.replace("\n", " ") + "\n" + ("#" * 1023 + "\n") * (SIZE_LIMIT // 1024)
    file.write_bytes(text.encode()[:SIZE_LIMIT])
    with Terminal(*command(file)) as terminal:
        terminal.until("a.des")
        terminal.send("#" + SAVE)
        terminal.until("Save it anyway", 20)
        assert file.stat().st_size == SIZE_LIMIT
        pause(terminal)
        answer_yes(terminal, "s")
        until(terminal, lambda: file.stat().st_size == SIZE_LIMIT + 1)


def test_a_pipe_in_the_files_place_stops_nothing(file):
    with Terminal(*command(file)) as terminal:
        terminal.until(OPENED)
        file.unlink()
        os.mkfifo(file)
        terminal.until("gone or unreadable", 20)
        terminal.send("# later" + SAVE)
        terminal.until("not an ordinary file")
        assert "# laterNAME" in drafted()
