import json
import os
import time
from dataclasses import astuple

import pytest

from levdes.core.locations import cache_dir
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import folder_at
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.natives.table import NativeTable
from levdes.engine.runtime.summariser import Summariser
from tests.engine.game.checkouts import MODERN, checkout, write


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_a_value_is_built_once_for_each_fingerprint():
    assert cached("pond", "a", lambda: {"depth": (1, 2)}) == {"depth": (1, 2)}
    assert cached("pond", "a", lambda: "again") == {"depth": (1, 2)}
    assert cached("pond", "b", lambda: "again") == "again"


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"frog", b"toad")],
)
def test_a_damaged_entry_is_rebuilt(damage):
    cached("pond", "a", lambda: "frogspawn")
    path = cache_dir() / "pond.cache"
    path.write_bytes(damage(path.read_bytes()))
    assert cached("pond", "a", lambda: "rebuilt") == "rebuilt"
    assert cached("pond", "a", lambda: "again") == "rebuilt"


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert [cached("pond", "a", lambda n=n: n) for n in (1, 2)] == [1, 2]


def entries():
    return sorted(path.stem for path in cache_dir().glob("*.cache"))


def test_old_entries_are_swept_away_once_enough_has_been_written(monkeypatch):
    monkeypatch.setattr("levdes.engine.game.cache.MOST_BYTES", 1_000_000)
    cached("old", "a", list)
    os.utime(cache_dir() / "old.cache", (0, 0))
    cached("small", "a", list)
    assert entries() == ["old", "small"]
    cached("big", "a", lambda: "x" * 40_000)
    assert entries() == ["big", "small"]


def test_the_oldest_entries_go_when_the_cache_is_full(monkeypatch):
    monkeypatch.setattr("levdes.engine.game.cache.MOST_BYTES", 2500)
    for age, name in enumerate("abc"):
        cached(name, "", lambda: "x" * 1000)
        os.utime(cache_dir() / f"{name}.cache", (time.time() - 99 + age,) * 2)
    assert entries() == ["b", "c"]


def test_a_warm_game_reads_no_source(tmp_path, monkeypatch):
    folder = folder_at(checkout(tmp_path, MODERN))
    spells = Game(folder=folder).names("spell")
    monkeypatch.delattr("levdes.engine.game.readers.load.read_table")
    assert Game(folder=folder).names("spell") == spells


@pytest.mark.parametrize(
    ("change", "kind", "name"),
    [
        ({"spl-data.h": '{ SPELL_YAWN, "Yawn" }'}, "spell", "yawn"),
        ({"dat/mons/new.yaml": "name: heron"}, "monster", "heron"),
        ({"dat/des/new.des": ': colour.add_colour("dusk", f)'}, "colour", "dusk"),
    ],
)
def test_a_change_to_the_game_is_seen(tmp_path, change, kind, name):
    source = checkout(tmp_path, MODERN)
    assert name not in Game(folder=folder_at(source)).names(kind).names
    write(source, change)
    assert name in Game(folder=folder_at(source)).names(kind).names


def test_every_kind_of_plain_data_comes_back_as_it_was():
    value = {"": b"\xff", (1, "a"): [frozenset("ab"), {2.5}, None, True, {"é\udc80": ((), [])}]}
    cached("pond", "a", lambda: value)
    assert cached("pond", "a", lambda: "rebuilt") == value


def test_the_index_of_maps_is_stored_as_json_and_comes_back_whole(tmp_path):
    headers = "DEPTH: D:2-4, !D:3\nWEIGHT: 5 (D:2), 7\nCHANCE: 2%\nTAGS: a b\nSUBVAULT: . : c\n"
    path = tmp_path / "a.des"
    path.write_text(f"NAME: a\n{headers}ORIENT: float\nMAP\n.x\n..\nENDMAP\n")
    game = Game(folder=folder_at(checkout(tmp_path, MODERN)))

    def index():
        return LoadedGame(game, NativeTable(game)).index_beside(str(path))

    file = index().file(path)
    loaded = Summariser(LoadedGame(game, NativeTable(game)).runtime_for).summaries(file)
    index().summaries(path)
    (entry,) = cache_dir().glob("maps-*")
    *_, summaries = json.loads(entry.read_bytes().partition(b"\n")[2][4:])
    assert summaries["maps"][0][0] == "a"
    assert list(map(astuple, index().summaries(path))) == list(map(astuple, loaded))
