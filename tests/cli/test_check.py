"""`levdes check` from the outside: formats, choosing findings, baselines and bad input."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from levdes.cli import main
from tests.engine.checks.helpers import vault

POCKET = vault("", "x@xxx/x.x.x/xxxxx", name="pocket")
SOUND = vault("SUBST: ? = .W", "x@x/???", name="sound")
BROKEN = vault("SUBST: x.", name="broken")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Writes vault.des, runs the command in its folder, and gives the status and output."""
    monkeypatch.chdir(tmp_path)

    def run(text, *flags):
        Path("vault.des").write_text(text)
        status = main(["check", "--game", "none", "--jobs", "1", *flags])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


def test_text_reads_like_a_compilers(check):
    assert check(POCKET + SOUND, "vault.des") == (
        0,
        "vault.des:5:4: warning: a teleport can land on 1 cell with no way out [closet]\n"
        "   5 | x.x.x\n"
        "     |    ^\n"
        "     | x @ x x x\n"
        "     | x . x[.]x\n"
        "     | x x x x x\n"
        "     = map: pocket at D:2\n"
        "     = rate: every roll\n"
        "     = fix: Open the area, or mark it with KPROP no_tele_into.\n"
        "     = replay: levdes render vault.des --map pocket --seed 1 --place D:2 --game=none\n"
        "\n"
        "sound: no fault in any of its 8 variants\n"
        "Checked 2 maps in 1 file: 1 warning.\n",
    )


def test_a_map_with_a_silenced_fault_is_not_called_sound(check):
    _, out = check("# levdes: ignore closet\n" + POCKET, "vault.des")
    assert out.startswith("pocket: 1 finding silenced")


def test_the_replay_command_shows_the_roll(check, capsys):
    _, out = check(vault("SUBST: ? = +:9999 x:1", "x@xxx/x.?.x/xxxxx"), "vault.des")
    command = shlex.split(out.split("= replay: levdes")[1].splitlines()[0])
    assert main([*command, "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["rolls"][0]["rows"][1] == "x.x.x"


def test_json_has_the_keys_of_the_contract(check):
    status, out = check(POCKET + BROKEN, "vault.des", "--format", "json", "--map", "pocket")
    report = json.loads(out)
    assert status == 0
    assert report["maps"] == [
        {"name": "pocket", "file": "vault.des", "rolls": 1, "approximate": [], "variants": 1}
    ]
    keys = "file line column map rule family severity message fix place seed rate cells"
    keys += " end_line end_column edit"
    assert [set(finding) for finding in report["findings"]] == [set(keys.split())]
    assert report["findings"][0]["cells"] == [[3, 1]]


def test_errors_fail_and_warnings_fail_only_when_strict(check):
    assert check(BROKEN, "vault.des")[0] == 1
    assert check(POCKET, "vault.des", "--strict")[0] == 1
    assert check(vault("TAGS: luniq"), "vault.des", "--strict", "--hints")[0] == 0


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", ["closet", "bad-spec"]),
        ("--hints", ["closet", "bad-spec", "tag-needs-company"]),
        ("--select style,syntax", ["bad-spec", "tag-needs-company"]),
        ("--ignore closet --ignore bad-spec", []),
    ],
)
def test_choosing_findings(check, flags, rules):
    text = POCKET + BROKEN + vault("TAGS: luniq")
    _, out = check(text, "vault.des", "--format", "json", *flags.split())
    assert [finding["rule"] for finding in json.loads(out)["findings"]] == rules


def test_a_baseline_passes_old_findings_even_after_they_move(check):
    flags = ".", "--strict", "--baseline", "known.json"
    assert check(POCKET, *flags, "--update-baseline")[0] == 0
    status, out = check(SOUND + POCKET, *flags)
    assert (status, "1 more in the baseline" in out) == (0, True)
    status, out = check(POCKET + POCKET.replace("pocket", "other"), *flags)
    assert (status, out.count("[closet]"), "map: other" in out) == (1, 1, True)


def test_a_folder_gives_the_same_findings_on_any_number_of_processes(check):
    Path("deeper").mkdir()
    chancy = (vault("SUBST: ? = x.", "x@xxxx/x????x/x....x/xxxxxx", name=f"m{n}") for n in "abcd")
    Path("deeper/more.des").write_text("".join(chancy))
    Path("deeper/notes.txt").write_text("not a vault")
    one, three = (check(POCKET, ".", "--format", "json", "--jobs", jobs) for jobs in "13")
    assert one == three
    assert len(json.loads(one[1])["maps"]) == 5


def test_a_dungeon_description_gets_its_own_checks(check):
    Path("dungeon.def").write_text("DUNGEON: oops\n")
    status, out = check("", "dungeon.def")
    assert (status, "[dgn-syntax]" in out) == (1, True)


def test_explain(check):
    assert "KPROP: - = no_tele_into" in check("", "--explain", "closet")[1]
    assert "\nunknown-tag " in check("", "--explain")[1]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("", "name a file"),
        ("missing.des", "missing.des"),
        ("vault.des --map poket", "did you mean 'pocket'?"),
        ("vault.des --select closets", "did you mean 'closet'?"),
        ("--explain closets", "did you mean 'closet'?"),
        ("vault.des --seed x", "not a seed"),
        ("vault.des --update-baseline", "needs --baseline"),
        ("vault.des --baseline absent.json", "--update-baseline makes it"),
        ("vault.des --baseline vault.des --update-baseline", "vault.des:1: not a baseline"),
    ],
)
def test_bad_usage_gets_one_line(check, flags, said):
    status, out = check(POCKET, *flags.split())
    assert (status, out.count("\n"), said in out) == (2, 1, True)
    assert Path("vault.des").read_text() == POCKET


def test_an_endless_map_does_not_stop_the_others(check):
    endless = vault(": while true do end", name="endless")
    status, out = check(endless + POCKET, "vault.des", "--format", "json")
    found = [(f["map"], f["rule"]) for f in json.loads(out)["findings"]]
    assert (status, found) == (1, [("endless", "limit-exceeded"), ("pocket", "closet")])


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="looks for workers in /proc")
def test_ctrl_c_stops_it_and_its_workers(tmp_path):
    (tmp_path / "vault.des").write_text(vault("SUBST: . = .W", "." * 50))
    command = [sys.executable, "-m", "levdes", "check", tmp_path, "--game=none", "--rolls=999999"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        task = Path(f"/proc/{process.pid}/task")
        while process.poll() is None and len(os.listdir(task)) < 2:  # a thread feeds each worker
            time.sleep(0.02)
        workers = (task / str(process.pid) / "children").read_text().split()
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    assert workers
    assert not any(Path("/proc", worker).exists() for worker in workers)


@pytest.mark.parametrize("paths", [["vault.des"], ["vault.des", "rooms.des"]])
def test_a_fault_in_another_files_subvault_is_given_once_and_replays(check, capsys, paths):
    Path("rooms.des").write_text(vault('TAGS: den\n: error("no den")', ".", name="room"))
    status, output = check(vault("SUBVAULT: A : den", "x@x/xAx/xxx", name="house"), *paths)
    assert (status, output.count("error: no den")) == (1, 1)
    for line in output.splitlines():
        if "= replay:" in line:
            main(shlex.split(line.partition("levdes ")[2]))
            assert "no den" in capsys.readouterr().err
    assert "no fault" not in output
    assert "= replay:" in output or "rooms.des" in paths
