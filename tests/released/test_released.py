"""What a release promised still holds. A folder has its names, and files that it stored."""

import json
import re
import shutil
from pathlib import Path

import pytest

from levdes.cli import main
from levdes.core.locations import config_dir, state_dir
from levdes.settings.actions import ACTIONS
from levdes.settings.config import read_config
from levdes.storage.recovery import left_behind
from tests.cli.running import levdes
from tests.needs import ROOT

RELEASE = Path(__file__).parent / "6d7bd32"
VAULTS = """
NAME:   armed
DEPTH:  D:1-5
WEIGHT: 10000
MONS:   orc
ITEM:   dagger
MAP
xxxxx
x1d.@
xxxxx
ENDMAP

NAME:   unused
TAGS:   asked_for_by_nothing
MAP
.
ENDMAP
"""
NO_GAME = "--game", "none"
RUNS = {
    "check": ("check", RELEASE / "vault.des", *NO_GAME),
    "check strict": ("check", RELEASE / "vault.des", "--strict", *NO_GAME),
    "check missing": ("check", "missing.des", *NO_GAME),
    "dungeon": ("dungeon", ROOT / "examples/dungeon.def"),
    "dungeon odds": ("dungeon", ROOT / "examples/dungeon.def", "--rolls", 5),
    "mapstat": ("mapstat", "vaults.des", "--games", 2, *NO_GAME),
    "render": ("render", "vaults.des", *NO_GAME),
    "render items": ("render", "vaults.des", *NO_GAME),
    "render level": ("render", "vaults.des", "--view", "level", *NO_GAME),
    "stats": ("stats", "vaults.des", "--rolls", 5, *NO_GAME),
}
ERAS = ["--era 0.5", "--era 0.6", "--era modern"]
FORMS = ["--format text", "--format json"]
CHOICES = {
    "": ERAS,
    "check": [*ERAS, *FORMS, "--format github"],
    "dungeon": [*FORMS, "-o out"],
    "mapstat": [*ERAS, *FORMS],
    "render": [*ERAS, *FORMS, "--view game", "--view glyphs", "--view level"],
    "stats": [*ERAS, *FORMS],
}


def released(kind):
    lines = (RELEASE / "surface.txt").read_text().splitlines()
    return {line.removeprefix(f"{kind} ") for line in lines if line.startswith(f"{kind} ")}


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for each in value for found in key_paths(each, path)}
    if not isinstance(value, dict):
        return set()
    own = {f"{path}.{key}" for key in value}
    return own.union(*(key_paths(each, f"{path}.{key}") for key, each in value.items()))


def test_every_action_is_still_there():
    assert released("action") <= ACTIONS.keys()


def test_every_rule_is_still_there(capsys):
    main(["check", "--explain"])
    assert released("rule") <= {line.split()[0] for line in capsys.readouterr().out.splitlines()}


def test_every_flag_is_still_there(capsys):
    present = set()
    for command in {flag.rpartition(" ")[0] for flag in released("flag")}:
        with pytest.raises(SystemExit):
            main([*command.split(), "--help"])
        usage = capsys.readouterr().out.partition("options:")[2]
        own = re.findall(r"(?m)^  (?:-\w(?: \w+)?, )?(--[\w-]+)", usage)  # not those in a sentence
        present |= {f"{command} {flag}" for flag in own}
    assert released("flag") <= present


@pytest.mark.parametrize("command", CHOICES)
def test_every_flag_takes_the_values_that_it_took(command, monkeypatch):
    monkeypatch.setattr(f"levdes.cli.{command or 'edit'}.run", lambda args: 0)
    for flag in CHOICES[command]:
        assert main([*command.split(), "a.des", *flag.split()]) == 0, flag


def test_every_kind_of_name_is_tested():
    lines = (RELEASE / "surface.txt").read_text().splitlines()
    assert {line.split()[0] for line in lines} == {"action", "flag", "key", "rule", "status"}


def test_every_released_run_is_tried():
    assert {status.rpartition(" ")[0] for status in released("status")} == RUNS.keys()


@pytest.mark.parametrize("name", RUNS)
def test_a_command_keeps_its_exit_status_and_json_keys(name, tmp_path):
    (tmp_path / "vaults.des").write_text(VAULTS)
    done = levdes(*RUNS[name], "--format", "json", cwd=tmp_path)
    assert f"{name} {done.returncode}" in released("status")
    wanted = {key.rpartition(" ")[2] for key in released("key") if key.startswith(f"{name} .")}
    assert wanted <= key_paths(json.loads(done.stdout or "null"))


def test_the_lexer_keeps_its_name():
    from levdes.lexer import DesLexer

    assert "*.des" in DesLexer.filenames


def test_the_configuration_and_its_theme_open_whole(tmp_path):
    shutil.copytree(RELEASE, config_dir())
    config = read_config()
    assert (config.faults, config.ascii, config.hints) == ((), False, True)
    keys = [config.keymap.keys(action) for action in ("reroll", "other_pane", "zoom")]
    assert keys == [("ctrl+r", "f11"), ("f10",), ()]
    theme = config.theme
    assert (theme.name, theme.dark) == ("mine", False)
    assert (theme.interface["background"], theme.colours["brown"]) == ("#fdf6e3", "#b58900")
    assert theme.styles["syntax.header"] == "bold cyan"
    assert theme.styles["overlay.fault"] == "white on #dc322f"
    shown = levdes("render", RELEASE / "vault.des")
    assert "no game" in shown.stdout.splitlines()[0].lower()


def test_the_baseline_still_hides_its_finding_and_can_be_updated(tmp_path):
    shutil.copytree(RELEASE, tmp_path, dirs_exist_ok=True)
    words = "check", "vault.des", "--strict", "--baseline", "baseline.json", *NO_GAME
    for flags in (), ("--update-baseline",), ():
        done = levdes(*words, *flags, cwd=tmp_path)
        assert (done.returncode, "1 more in the baseline" in done.stdout) == (0, True)


def test_the_recovery_file_opens_whole():
    folder = state_dir() / "recovery" / "1-left"
    folder.mkdir(parents=True)
    stored = json.loads(Path(shutil.copy(RELEASE / "draft.json", folder)).read_text())
    del stored["version"]
    ((_, draft),) = left_behind()
    assert {key: getattr(draft, key) for key in stored} == stored
