"""`levdes [PATH]` itself: its refusals, and what it sends to a real terminal."""

import os
import re
import subprocess
import sys

import pytest

from levdes.cli import COMMANDS, main
from levdes.widgets.terminal import KeyDecoder
from tests.widgets.driving import SHRINE
from tests.widgets.terminal import LEVDES, Terminal

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "odd [name]").mkdir()
    (tmp_path / "odd [name]" / "VAULT.DES").write_text(SHRINE)
    (tmp_path / "vault.des").write_text(SHRINE.replace("nook", "niche"))
    (tmp_path / "binary.des").write_bytes(bytes(range(256)))
    return tmp_path


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("vault.des --map pol", "did you mean 'pool'?"),
        (". --map nok", "did you mean 'nook'?"),
        ("vault.des --place Liar:2", "did you mean 'Lair'?"),
        ("vault.des --seed x", "not a seed"),
        ("vault.des --game empty", "empty"),
        ("empty", "holds no .des files"),
        ("binary.des", "binary"),
        ("chekc", "did you mean 'levdes check'?"),
        ("vault.des", "needs a terminal"),
    ],
)
def test_bad_usage_gets_one_line(folder, capsys, words, message):
    assert main(words.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_the_help_lists_every_command(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    shown = capsys.readouterr().out
    assert [command for command in COMMANDS if f"levdes {command} " not in shown] == []


@needs_pty
def test_a_letter_is_cheap_and_idling_is_free(folder):
    with Terminal(*LEVDES, ".", "--map", "niche", "--game", "none") as terminal:
        terminal.send("\x1b[F\r#")  # a comment under NAME
        terminal.until("Lair:2-3, in")
        terminal.until_quiet(0.5)
        terminal.send("a")
        assert len(terminal.read(30) + terminal.until_quiet(1)) <= 2048
        assert terminal.until_quiet(1) == b""


@needs_pty
def test_a_plain_terminal_gets_ascii_and_no_colour_and_may_send_any_byte(folder):
    with Terminal(*LEVDES, "vault.des", "--game", "none", LC_ALL="C", NO_COLOR="1") as terminal:
        output = terminal.until("seed 1")
        terminal.send(b"#\xe9\r\x1b[17~c")  # F6, then copy the roll
        output += terminal.until("\x1b]52;c;")
        terminal.send("\x13\x11")  # save and quit
        output += terminal.until("\x1b[?1049l")
        assert terminal.process.wait(30) == 0
    assert output.isascii()
    codes = {
        code for found in re.findall(rb"\x1b\[([\d;]*)m", output) for code in found.split(b";")
    }
    assert codes <= {b"", b"0", b"1", b"2", b"4", b"7", b"39", b"49"}
    assert (folder / "vault.des").read_text(encoding="utf-8").startswith("#é\n")


@needs_pty
def test_no_argument_opens_the_tour_unsaved(folder):
    with Terminal(*LEVDES, "--game", "none") as terminal:
        assert b"(unsaved)" in terminal.until("tour_flooded_shrine (1/")
        terminal.send("\x11")
        terminal.until("\x1b[?1049l")
        assert terminal.process.wait(30) == 0


@needs_pty
def test_sixteen_colours_get_the_terminals_own_and_walk_starts_walking(folder):
    command = (*LEVDES, "vault.des", "--game", "none", "--map", "niche", "--walk")
    with Terminal(*command, TERM="xterm") as terminal:
        output = terminal.until("Explore")
    assert b"38;5;" not in output
    assert b";40m" not in output  # no black background is forced on the terminal


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such locales")
@pytest.mark.parametrize(
    ("locale", "utf8"),
    [
        ({"LANG": "C"}, False),
        ({"LANG": "POSIX"}, False),
        ({"LC_ALL": "C", "LANG": "C.UTF-8"}, False),
        ({"LC_CTYPE": "C.UTF-8", "LANG": "C"}, True),
        ({"LANG": "xx_YY.UTF-8"}, True),  # sent by ssh, and not installed on the server
    ],
)
def test_the_locale_is_the_users_and_not_pythons(locale, utf8):
    others = {k: v for k, v in os.environ.items() if not k.startswith(("LC_", "LANG", "PYTHONUTF"))}
    ask = "from levdes.widgets.terminal import speaks_utf8; print(speaks_utf8())"
    answer = subprocess.check_output([sys.executable, "-c", ask], env=others | locale, text=True)
    assert answer.strip() == str(utf8)


@pytest.mark.parametrize(
    ("reads", "texts"),
    [
        ([b"\xe9", b"t"], ["é", "t"]),
        (["é€".encode()], ["é€"]),
        ([b"x" * 99 + b"\xc3", b"\xa9"], ["x" * 99, "é"]),
    ],
    ids=["latin-1", "utf-8", "a paste cut in two"],
)
def test_keys_are_read_rightly_where_the_locale_is_not_utf8(monkeypatch, reads, texts):
    monkeypatch.setattr("levdes.widgets.terminal.speaks_utf8", lambda: False)
    assert list(map(KeyDecoder().decode, reads)) == texts


@needs_pty
def test_what_is_typed_before_the_screen_appears_is_kept(folder):
    with Terminal(*LEVDES, "new.des", "--game", "none") as terminal:
        terminal.send("# one\r# two")
        terminal.until("Save")
        terminal.send("\x13\x11")  # save and quit
        terminal.until_quiet(1)
        assert terminal.process.wait(30) == 0
    assert (folder / "new.des").read_text().startswith("# one\n# two")
