"""`mapstat --build`, and the seeds that it gives."""

import json

import pytest

from levdes.cli import main
from tests.engine.level.levels import vault

CELL = vault("cell", "TAGS: transparent\nDEPTH: Lair:2", "xxxx/x.x@/xxxx")
LAWN = vault("lawn", "TAGS: transparent\nDEPTH: Orc:1", "...")


@pytest.fixture
def run(tmp_path, capsys):
    def command(name, *flags, text=CELL + LAWN):
        (tmp_path / "my.des").write_text(text)
        status = main([name, str(tmp_path / "my.des"), "--game", "none", *flags])
        return status, *capsys.readouterr()

    return command


def test_each_map_has_its_kept_tries_and_a_seed_that_shows_each_loss(run):
    status, out, _ = run("mapstat", "--build", "6", "--format", "json", "--jobs", "1")
    cell, lawn = json.loads(out)["maps"]
    assert (status, cell["kept"], lawn["where"]) == (0, 0, "Orc:1")
    assert lawn["kept"] + sum(loss["tries"] for loss in lawn["losses"]) == 6
    loss = cell["losses"][0]
    where = "--map", "cell", "--seed", loss["seed"], "--place", loss["place"]
    status, out, err = run("render", "--first-try", *where)
    assert (status, loss["kind"]) == (1, "more-zones")
    assert loss["example"] in err
    assert len(out.splitlines()) > 20


def test_the_text_names_the_reason_and_what_is_approximate(run):
    _, out, _ = run("mapstat", "--build", "2", "--map", "c*", "--place", "Lair:3", "--jobs", "1")
    assert "cell   Lair:3\n    0   0%  kept\n    2 100%  veto: it cuts some" in out
    assert "Approximate: the game's layouts" in out
    assert "lawn" not in out


def test_a_map_that_raises_an_error_fails_the_run(run):
    status, _, err = run("mapstat", "--build", "1", text=vault("bad", "DEPTH: D\n: error('oops')"))
    assert status == 1
    assert "oops" in err


def test_a_map_can_be_chosen_only_for_building(run):
    status, _, err = run("mapstat", "--map", "cell")
    assert (status, "--build" in err) == (2, True)
