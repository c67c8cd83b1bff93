"""What levdes could not do is admitted, and its own faults are not laid on the author."""

import shutil
import sys

import pytest

from levdes.cli import main
from levdes.core.dice import Dice, Seed
from levdes.core.errors import InternalError
from levdes.engine.checks.checker import check_map
from levdes.engine.game.finder import find_game, no_game
from levdes.engine.level.builder import preview_level
from levdes.engine.natives.table import NativeTable
from levdes.process.worker import Worker
from tests.engine.rolling import roll, roller_of, vault
from tests.needs import CRAWL, needs_crawl

LATE = "DEPTH: D:3\nepilogue {{\nif crawl.game_started() then crawl.version() end\n}}"
HOOKED = vault(LATE, "x@x", "x.x", "xxx")


def test_what_an_epilogue_lacks_is_admitted():
    roller = roller_of(HOOKED)
    report = check_map(roller, "test")
    assert (report.approximate, report.variants) == (("crawl.version",), None)
    assert preview_level(roller, "test", Seed(1)).approximate == ["crawl.version"]


def test_what_the_prelude_lacks_is_admitted():
    made = roll("{{ old = crawl.version() }}\n" + vault(": if old then subst('. = w') end"))
    assert made.approximate == ("crawl.version",)


@needs_crawl
def test_a_borrowed_prelude_that_fails_is_admitted(tmp_path):
    shutil.copytree(CRAWL / "dat/dlua", tmp_path / "dat/dlua")
    (tmp_path / "dat/des").mkdir()
    other = "{{\nfunction pave(e) e.subst('. = w') end\nerror('no more')\n}}\n"
    (tmp_path / "dat/des/other.des").write_text(other + vault("TAGS: a", name="other"))
    game = find_game(None, "", game=str(tmp_path / "dat"))
    made = roll(vault("DEPTH: D:2\n: if crawl.game_started() then pave(_G) end"), game=game)
    assert made.approximate == ("the prelude of other.des (it fails on line 3: no more)",)


def test_a_python_error_in_a_native_is_no_lua_error(monkeypatch):
    native = NativeTable(no_game()).find("crawl.coinflip")
    assert native.parameters == ([], None)
    monkeypatch.setattr(native, "function", lambda ctx: {}["oops"])
    roller = roller_of(vault(": if you.depth() == 2 then pcall(crawl.coinflip) end"))
    with pytest.raises(KeyError) as caught:
        roller.roll("test", Dice(1), roller.game.place("D:2"))
    assert "KeyError: 'oops', at test_truthful.py" in str(InternalError.of(caught.value))
    assert "in crawl.coinflip" in str(InternalError.of(caught.value))
    assert not roller.roll("test", Dice(1)).error


def test_a_python_error_leaves_the_worker_as_ours():
    with Worker() as worker, pytest.raises(InternalError, match="levdes itself failed"):
        worker.call(dict.pop, {}, "oops")


def test_our_failure_is_one_line_with_a_status_of_its_own(monkeypatch, capsys):
    monkeypatch.setattr("levdes.cli.render.run", lambda args: {}["oops"])
    assert main(["render", "any.des"]) == 70
    said = capsys.readouterr().err
    assert said.startswith("levdes: levdes itself failed")
    assert said.count("\n") == 1


def chain(length, rows):
    links = (
        vault(f"TAGS: s{n} unrand\nSUBVAULT: A : s{n + 1}", *rows, name=f"m{n}")
        for n in range(length)
    )
    last = vault(f"TAGS: s{length} unrand", *(row.replace("A", ".") for row in rows), name="last")
    return vault("DEPTH: D:2\nSUBVAULT: A : s0", *rows) + "".join(links) + last


def calls_in_a_roll(text):
    roller, calls = roller_of(text), []
    roller.roll("test", Dice(1))
    sys.setprofile(lambda *_: calls.append(1))
    try:
        made = roller.roll("test", Dice(1))
    finally:
        sys.setprofile(None)
    assert all(len(each.cells) == 4 for each in made.subvaults)
    return len(calls) / len(made.subvaults)


def test_a_chain_of_subvaults_costs_the_same_for_each_link():
    rows = "AA", "AA"
    assert calls_in_a_roll(chain(29, rows)) < 1.1 * calls_in_a_roll(chain(7, rows))


def test_a_chain_with_nothing_to_choose_is_rolled_once():
    assert check_map(roller_of(chain(29, ["A"])), "test").rolls == 1


def test_check_spends_no_more_on_a_long_chain_than_on_a_short_one():
    short, long = (check_map(roller_of(chain(n, ("AA", "AA"))), "test").rolls for n in (7, 29))
    assert long * 30 < short * 8 * 1.5
