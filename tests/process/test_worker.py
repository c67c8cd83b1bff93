import os
import signal
import sys
import threading
import time

import pytest

from levdes.core.errors import InputError
from levdes.engine.syntax.decoding import read_source
from levdes.process.resident import resident
from levdes.process.worker import Stopped, Worker, head_start, run_all
from tests.needs import needs_unix

PID = os.getpid


def test_an_error_in_the_child_is_raised_here(tmp_path):
    with Worker() as worker, pytest.raises(InputError, match="cannot read"):
        worker.call(read_source, tmp_path / "absent.des")


@needs_unix("SIGKILL and waitid")
def test_a_child_that_died_while_idle_is_replaced_unnoticed():
    with Worker() as worker:
        first = worker.call(PID)
        os.kill(first, signal.SIGKILL)
        os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
        assert worker.call(PID) not in (first, os.getpid())


def test_a_crash_stops_only_its_own_call():
    with Worker() as worker:
        with pytest.raises(Stopped):
            worker.call(os._exit, 3)
        assert worker.call(abs, -4) == 4


def test_another_thread_can_kill_a_call():
    with Worker() as worker:
        worker.call(PID)
        threading.Timer(0.2, worker.kill).start()
        with pytest.raises(Stopped):
            worker.call(time.sleep, 600)


@needs_unix("signal 0")
def test_closing_leaves_no_process():
    with Worker() as worker:
        child = worker.call(PID)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_the_child_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with Worker() as worker:
        assert worker.call(abs, -4) == 4


def test_run_all_gives_every_result():
    assert dict(run_all(abs, (), [-1, -2, -3], jobs=2)) == {-1: 1, -2: 2, -3: 3}


def meet_and_tell(folder, task):
    """The first tasks of the two stretches wait for each other."""
    (folder / str(task)).touch()
    while not ((folder / "0").exists() and (folder / "3").exists()):
        time.sleep(0.01)
    return os.getpid()


def test_each_worker_of_run_all_begins_with_a_stretch_of_its_own(tmp_path):
    pids = dict(run_all(meet_and_tell, (tmp_path,), range(6), jobs=2))
    assert sorted(pids) == [*range(6)] and pids[0] != pids[3]


def test_a_resident_stays_until_it_is_asked_for_with_other_arguments():
    with Worker() as worker:
        assert [worker.call(next, resident(iter, word)) for word in ("ab", "ab", "cd")] == [*"abc"]


def has_imported(module):
    return module in sys.modules


def test_only_the_next_worker_has_the_head_start():
    with head_start("colorsys"), Worker() as first, Worker() as second:
        assert [each.call(has_imported, "colorsys") for each in (first, second)] == [True, False]
    with head_start("colorsys"):
        pass
    with Worker() as later:
        assert not later.call(has_imported, "colorsys")
