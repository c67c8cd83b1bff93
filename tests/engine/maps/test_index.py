"""Loading a game's maps: quickly, with the same result as one by one, and only once."""

import os
import shutil
import threading
from dataclasses import astuple, replace

import pytest

from levdes.core.locations import cache_dir
from levdes.engine.game.claims import claim
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import folder_at
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.natives.table import NativeTable
from levdes.engine.runtime.load_map import load
from levdes.engine.runtime.summariser import Summariser
from levdes.engine.syntax.parser import parse
from tests.engine.game.checkouts import INSTALL, write

ROWS = "MAP\n?..\n.??\nENDMAP\n"
CAVE = """\
: extend_map { width = 20, height = 20, fill = 'x' }
: mapgrd[10][10] = '.'
: spotty_map { iterations = 20 }
: local function dug() return select('#', gly_points('.')) end
"""
FILES = {
    "plain": f"NAME: a\nTAGS: t\nDEPTH: D:2\nWEIGHT: 3\nMONS: orc\nSUBST: ? = xw\n{ROWS}",
    "box after a transform": f"NAME: a\nSUBST: . = ?\nSUBVAULT: ? : inner\n{ROWS}",
    "Lua that looks at cells": f"NAME: a\nSUBST: ? = w\n: tags('on_' .. mapgrd[0][0])\n{ROWS}",
    "header as branch": f"NAME: a\n: if true then\nKMONS: ? = orc\n: else tags('no') end\n{ROWS}",
    "a prelude": "{{ kind = 'own' }}\n" + f"NAME: a\n: tags(kind)\n{ROWS}",
    "another file's global": f"NAME: a\n: tags(kind or 'unset')\n{ROWS}",
    "the last map's global": "{{ seen = {} }}\nNAME: a\n: seen.a = 'left'\n"
    "NAME: b\n: tags(seen.a or 'fresh')\n",
    "a prelude that fails": "{{ kind = 'half'; error('no') }}\nNAME: a\n: tags(kind)\n",
    "a map that needs its drawing": f"NAME: a\n{CAVE}: assert(dug() > 2)\nWEIGHT: 4\n",
    "a drawing that is offered": f"NAME: a\n{CAVE}: _G['sub' .. 'vault']('. : inner')\n",
    "a map that fails": "NAME: a\n: error('no')\nTAGS: spelt\nDEPTH: D:4\n",
}


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def loaded_game(game):
    return LoadedGame(game, NativeTable(game))


def test_files_that_share_a_lua_state_load_as_each_does_alone():
    loaded = loaded_game(Game())
    summariser = Summariser(loaded.runtime_for)
    for name, text in FILES.items():
        file = parse(text, name)
        alone = [load(loaded.runtime_for(file), file, source) for source in file.maps]
        expected = [astuple(replace(summary, problems=())) for summary in alone]
        assert list(map(astuple, summariser.summaries(file))) == expected, name


@pytest.fixture
def new_index(tmp_path):
    maps = {f"dat/des/{name}.des": f"NAME: {name}\nTAGS: t\n" for name in "abc"}
    game = Game(folder=folder_at(write(tmp_path / "game", INSTALL | maps)))
    return lambda: loaded_game(game).index()


def test_a_claimed_file_is_left_to_its_loader_and_then_taken_from_the_cache(new_index, monkeypatch):
    monkeypatch.setattr("levdes.engine.game.claims._LAPSES_AFTER", 600)
    slow, quick, loads = new_index(), new_index(), []
    begun, others_done, summaries = threading.Event(), threading.Event(), Summariser.summaries

    def counted(summariser, file):
        loads.append(file.maps[0].name)
        if len(loads) == 1:
            begun.set()
            assert others_done.wait(60)
        elif len(loads) == 3:
            others_done.set()
        return summaries(summariser, file)

    monkeypatch.setattr(Summariser, "summaries", counted)
    helper = threading.Thread(target=slow.summaries, args=[slow.paths[0]])
    helper.start()
    assert begun.wait(60)
    quick.load(quick.paths)
    helper.join()
    assert loads == ["a", "b", "c"]
    assert [quick.summaries(path)[0].name for path in quick.paths] == loads
    assert not list(new_index().unstored())


def test_the_claim_of_a_killed_process_lapses():
    with claim("entry") as first, claim("entry") as second:
        assert (first, second) == (True, False)
        (mark,) = cache_dir().iterdir()
        os.utime(mark, (0, 0))
        with claim("entry") as third:
            assert third
    assert not list(cache_dir().iterdir())


def test_maps_load_where_the_cache_cannot_be_written(new_index, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    index = new_index()
    index.load(index.paths)
    assert [index.summaries(path)[0].name for path in index.paths] == ["a", "b", "c"]


EDITED = (
    "{{ kind = 'old' }}\nNAME: a\nTAGS: t\ndefault-depth: D:2\nNAME: b\n: tags(kind)\nNAME: c\n"
)


@pytest.mark.parametrize(
    ("old", "new", "again"),
    [
        ("TAGS: t", "TAGS: t\nTAGS: u", "a"),
        ("NAME: a", "\n\nNAME: a", ""),
        ("NAME: b\n: tags(kind)\n", "", ""),
        ("D:2", "D:3", "bc"),
        ("'old'", "'new'", "abc"),
    ],
)
def test_an_edit_loads_only_the_maps_that_it_touches(tmp_path, monkeypatch, old, new, again):
    def loaded():
        return list(map(astuple, loaded_game(Game()).index_beside(str(path)).summaries(path)))

    def counted(summariser, file):
        loads.extend(source.name for source in file.maps)
        return summaries(summariser, file)

    path, loads, summaries = tmp_path.resolve() / "own.des", [], Summariser.summaries
    path.write_text(EDITED)
    before = loaded()
    path.write_text(EDITED.replace(old, new))
    os.utime(path, (0, 0))
    monkeypatch.setattr(Summariser, "summaries", counted)
    after = loaded()
    assert "".join(loads) == again
    shutil.rmtree(cache_dir())
    assert before != after == loaded()
