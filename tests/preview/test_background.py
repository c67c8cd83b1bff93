"""The tries at levels that the app makes once its other work is done."""

from unittest.mock import Mock

from levdes.core.dice import Seed
from levdes.engine.mapstat.keeping import build_around
from levdes.preview import background
from levdes.preview.request import ChosenMap
from levdes.service.document import Document
from levdes.service.workspace import Workspace
from tests.engine.level.levels import vault

TOO_WIDE = Document(vault("test", "DEPTH: Dis:3", "@" + "." * 43 + "@"), game="none")


def worked_on(document, monkeypatch, jobs, worker=None):
    """The work, after so many of its jobs have been run in this process."""
    waiting, workspace = [], Workspace()
    runner = Mock(submit=waiting.append, worker=worker or Mock(megabytes=40))
    monkeypatch.setattr(background, "LatestJobRunner", lambda: runner)
    work = background.BackgroundWork(
        lambda call, *given: call(*given), lambda: None, False, Mock(worker=Mock(megabytes=40))
    )
    work.begin(ChosenMap(document, "test", "Dis:3"))
    while waiting and (jobs := jobs - 1) >= 0:
        job = waiting.pop()
        function, _, *arguments = job.arguments
        job.done(function(workspace, *arguments))
    return work, waiting


def test_the_count_of_kept_tries_grows_after_the_rest_is_finished(monkeypatch):
    def in_our_layouts(workspace, document, name, tries):
        return build_around(workspace.open(document), name, Seed(1), tries)

    monkeypatch.setattr(background, "fates_of", in_our_layouts)
    work, waiting = worked_on(TOO_WIDE, monkeypatch, 6)
    assert (work.finished, len(waiting)) == (True, 1)
    assert work.keeping == ("Kept in 0 of 4 tries; in 4, there is no room for it (seed 1, Dis:3)")


def test_no_level_is_tried_without_a_game(monkeypatch):
    work, waiting = worked_on(TOO_WIDE, monkeypatch, 9)
    assert (work.keeping, waiting) == ("", [])


def test_a_worker_that_has_grown_large_is_replaced_and_a_small_one_is_kept(monkeypatch):
    monkeypatch.setattr(background, "_LEAST_SECONDS", 600)
    small, large = Mock(megabytes=100), Mock(megabytes=150)
    for worker in small, large:
        work, _ = worked_on(TOO_WIDE, monkeypatch, 9, worker)
        assert work.finished and work.has_checked(TOO_WIDE)
    assert (small.close.call_count, large.close.call_count) == (0, 1)


def test_work_that_gave_way_is_taken_up_again(monkeypatch):
    work, waiting = worked_on(TOO_WIDE, monkeypatch, 3)
    chosen = work.chosen
    work.give_way(60)
    work.begin(chosen)
    assert len(waiting) == 1, "there was room, so it went on"
    work.give_way(110)
    work.begin(chosen)
    assert len(waiting) == 2


def test_it_always_gives_way_until_the_game_is_indexed(monkeypatch):
    work, _ = worked_on(TOO_WIDE, monkeypatch, 2)
    work.give_way(0)
    assert work.chosen is None
