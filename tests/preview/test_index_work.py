"""Filling the index of what maps hold, in one worker after another."""

import os
import queue
from pathlib import Path
from unittest.mock import Mock

import pytest

from levdes.preview import background, index_work
from levdes.preview.index_work import IndexWork
from levdes.preview.map_search import search_maps
from levdes.preview.request import ChosenMap
from levdes.process.latest import Job
from levdes.service.document import Document
from tests.engine.game.bestiaries import bestiary_checkout, des

STOATS = "".join(des(f"den_{n}", "MONS: stoat") for n in range(25))
HANGS = des("hangs", ": if crawl.game_started() then ('a'):rep(40):find(('a*'):rep(40) .. 'b') end")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def always_large(*arguments):
    """In the worker."""
    index_work._LARGE, index_work.peak_megabytes = 0, lambda: 1
    Path(os.environ["WORKERS"], str(os.getpid())).touch()
    return search_maps(*arguments)


def hasty(*arguments):
    """In the worker, in place of `politely`."""
    index_work._LEAST_SECONDS = 0
    return arguments[0](*arguments[1:])


def searched(tmp_path, function, maps):
    """The names of the maps with a stoat, the notes, and what was said to be left on the way."""
    buffer = Document("", game=str(bestiary_checkout(tmp_path / "game", dens=maps)))
    calls, answers, left = queue.SimpleQueue(), [], []
    work = IndexWork(calls.put)
    arguments = buffer, "monster:stoat", []
    work.take(Job(function, arguments, answers.append, answers.append, left.append))
    work.resume()
    while not answers:
        calls.get(timeout=120)()
    assert not work.is_unfinished
    ((found, notes),) = answers
    return [each.name for each in found], notes, [count for unit, count in left if unit == "maps"]


@pytest.fixture
def workers(tmp_path, monkeypatch):
    (folder := tmp_path / "workers").mkdir()
    monkeypatch.setenv("WORKERS", str(folder))
    monkeypatch.setattr(index_work, "politely", hasty)
    return folder


def test_a_large_worker_leaves_the_rest_to_a_new_one(tmp_path, workers):
    names, _, left = searched(tmp_path, always_large, STOATS)
    assert len(names) == 25
    assert left == sorted(set(left), reverse=True), "no map is rolled twice"
    assert len(list(workers.iterdir())) > len(left) >= 3


def test_it_comes_to_an_end_where_nothing_can_be_kept(tmp_path, workers):
    (tmp_path / "cache").touch()
    assert len(searched(tmp_path, always_large, STOATS)[0]) == 25


def test_a_map_that_hangs_its_worker_costs_the_others_nothing(tmp_path):
    names, notes, _ = searched(tmp_path, search_maps, HANGS + des("den", "MONS: stoat"))
    assert names == ["den"]
    assert "could not be rolled: hangs" in notes


def test_it_takes_turns_with_the_check_of_an_edit(monkeypatch):
    checks, searches = [], []

    def new_runner(submitted):
        runner = Mock(submit=submitted.append, worker=Mock(megabytes=40))
        runner.close = submitted.clear
        return runner

    monkeypatch.setattr(background, "LatestJobRunner", lambda: new_runner(checks))
    monkeypatch.setattr(index_work, "LatestJobRunner", lambda: new_runner(searches))
    preview = Mock(worker=Mock(megabytes=90), busy=False)
    work = background.BackgroundWork(lambda call, *given: call(*given), Mock(), False, preview)
    work.fill_index(Job(print, ()))
    assert (len(checks), len(searches)) == (0, 1)
    work.begin(ChosenMap(Document(des("den")), "den", "D:2"))
    while checks:
        assert not searches and not preview.worker.close.called
        checks.pop().failed(OSError())
    assert len(searches) == 1
    assert preview.worker.close.called, "a preview's worker that has grown large is replaced"
