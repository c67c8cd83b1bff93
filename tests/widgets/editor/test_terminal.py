"""The whole program on a real pty, and through a real ssh."""

import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from levdes.core.locations import state_dir
from levdes.storage.recovery import left_behind
from tests.needs import needs
from tests.widgets.editor.harness import VAULT
from tests.widgets.terminal import LEVDES, Terminal

SSHD = shutil.which("sshd", path=f"{os.defpath}:/usr/sbin")
pytestmark = needs(Path("/proc/self/stat").exists(), "needs Linux")

SAVE, QUIT, OWN_EDITOR, UNDO = "\x13", "\x11", "\x05", "\x1a"
CHECKED = "No fault"
HALL = "NAME: hall\nDEPTH: D:2\nMAP\n" + "@" + "." * 19 + "\n" + ("." * 20 + "\n") * 8 + "ENDMAP\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.des").write_text("#\n" + VAULT.replace(", gnoll", ""))
    return tmp_path / "a.des"


def command(file, *flags):
    return (*LEVDES, file, "--game", "none", *flags)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running():
    """Each live process's parent."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents


def descendants(pid):
    children = {child for child, parent in running().items() if parent == pid}
    return children.union(*map(descendants, children))


def bytes_sent_for(terminal, key, seconds=60):
    terminal.send(key)
    return len(terminal.read(seconds) + terminal.until_quiet(0.3))


def drafted():
    return "".join(map(Path.read_text, state_dir().rglob("draft.json")))


def recover_and_save(file, start):
    with Terminal(*command(file)) as terminal:
        terminal.until("Recover")
        terminal.until_quiet(0.6)
        terminal.send("r")
        terminal.until("a.des *")
        terminal.send(SAVE + QUIT)
        wait_for(lambda: terminal.read(0.1) == b"" and terminal.process.poll() is not None)
    assert file.read_text().startswith(start)
    assert left_behind() == []


def test_a_typed_letter_costs_under_2_kb_and_idling_nothing(file):
    with Terminal(*command(file), size=(160, 50)) as terminal:
        terminal.until("D:4-9, in")  # the last of the background work
        bytes_sent_for(terminal, "\x1b[F")
        assert 0 < max(bytes_sent_for(terminal, letter) for letter in "abc") <= 2048
        terminal.until_quiet(1.5)
        assert terminal.read(1.5) == b""


def test_a_step_costs_under_1_kb(file):
    file.write_text(HALL)
    with Terminal(*command(file, "--walk"), size=(160, 50)) as terminal:
        terminal.until("Welcome")
        terminal.until_quiet(1.5)
        # A step into a wall sends nothing.
        assert 0 < max(bytes_sent_for(terminal, key, 5) for key in "lkhj") <= 1024
        terminal.until_quiet(1.5)
        assert terminal.read(1) == b""


def test_text_survives_kill_9(file):
    with Terminal(*command(file)) as terminal:
        terminal.until(CHECKED)
        terminal.send("# kept ")
        wait_for(lambda: terminal.read(0.1) == b"" and "# kept #" in drafted())
        workers = descendants(terminal.process.pid)
        terminal.process.send_signal(signal.SIGKILL)
    wait_for(lambda: not workers & running().keys())
    recover_and_save(file, "# kept #\n")


def test_a_terminal_that_goes_without_a_signal_ends_levdes_and_keeps_the_text(file):
    with Terminal(*command(file)) as terminal:
        terminal.until(CHECKED)
        terminal.send("# kept ")
        wait_for(lambda: terminal.read(0.1) == b"" and "# kept #" in drafted())
        terminal.vanish()
        wait_for(lambda: terminal.process.poll() is not None)
    assert [draft.text for _, draft in left_behind()] == ["# kept " + file.read_text()]


def test_the_own_editor_starts_at_the_line_and_is_one_undo_step(file):
    before = file.read_text()
    editor = """sh -c 'echo "# at $0" >> "$1"; echo "# more" >> "$1"'"""
    with Terminal(*command(file), VISUAL=editor) as terminal:
        terminal.until(CHECKED)
        terminal.send("\x1b[B" + OWN_EDITOR)
        terminal.until("# more")
        terminal.send(SAVE)
        wait_for(lambda: terminal.read(0.1) == b"" and file.read_text() != before)
        assert file.read_text() == before + "# at +2\n# more\n"
        terminal.send(UNDO + SAVE)
        wait_for(lambda: terminal.read(0.1) == b"" and file.read_text() == before)


def test_what_the_own_editor_saved_survives_a_hang_up(file):
    editor = """sh -c 'echo "# saved there" > "$1"; echo waiting; sleep 60'"""
    with Terminal(*command(file), VISUAL=editor) as terminal:
        terminal.until(CHECKED)
        terminal.send(OWN_EDITOR)
        terminal.until("waiting")
        os.killpg(terminal.process.pid, signal.SIGHUP)
        wait_for(lambda: terminal.read(0.1) == b"" and terminal.process.poll() is not None)
    assert [draft.text for _, draft in left_behind()] == ["# saved there\n"]


@pytest.mark.parametrize("interrupt", ["SIGINT", "SIGQUIT"])
def test_interrupting_the_own_editor_leaves_levdes_running(file, interrupt):
    editor = """sh -c 'ulimit -c 0; echo "# saved there" > "$1"; echo waiting; exec sleep 600'"""
    with Terminal(*command(file), VISUAL=editor) as terminal:
        terminal.until(CHECKED)
        terminal.send(OWN_EDITOR)
        terminal.until("waiting")
        os.killpg(terminal.process.pid, signal.Signals[interrupt])
        terminal.until("ended with status")
        terminal.send(SAVE)
        wait_for(lambda: terminal.read(0.1) == b"" and file.read_text() == "# saved there\n")


@pytest.fixture
def server(tmp_path):
    """An sshd on loopback that takes one new key. Gives its pid and the command to reach it."""
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    (tmp_path / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {tmp_path}/user.pub\nAuthenticationMethods publickey\n"
    )
    if os.geteuid() == 0:  # as root sshd needs this folder, which a boot would have made
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    options = [f"UserKnownHostsFile={tmp_path}/known", "IdentityAgent=none", "BatchMode=yes"]
    client = ["ssh", "-tt", "-F", "none", "-i", tmp_path / "user", "-p", port]
    client += [*(f"-o{option}" for option in options), f"{getpass.getuser()}@127.0.0.1"]
    start = [SSHD, "-De", "-f", tmp_path / "sshd_config"]
    with subprocess.Popen(start, stderr=subprocess.PIPE, text=True) as sshd:
        try:
            assert "listening" in sshd.stderr.readline()
            yield sshd.pid, client
        finally:
            sshd.terminate()


@needs(SSHD and shutil.which("ssh"), "needs Debian's openssh-server")
def test_a_dropped_connection_loses_no_text_and_leaves_no_process(server, file):
    sshd, ssh = server
    folders = [f"{name}={value}" for name, value in os.environ.items() if name.startswith("XDG_")]
    with Terminal(*ssh, shlex.join(["env", *folders, *map(str, command(file))])) as terminal:
        terminal.until(CHECKED)
        terminal.send("# over ssh^^")
        terminal.until("^^")
        remote = descendants(sshd)
        assert len(remote) >= 3  # the session, the app and a worker
        terminal.process.kill()
    wait_for(lambda: not remote & running().keys())
    recover_and_save(file, "# over ssh^^#\n")
