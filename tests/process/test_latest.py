"""The worker's queue of one."""

import os
import queue
import signal
import time
from contextlib import closing

from levdes.process.latest import Job, LatestJobRunner


def test_a_slow_job_that_leads_to_another_keeps_its_worker(monkeypatch):
    monkeypatch.setattr("levdes.process.latest._PATIENCE", 0)
    pids = queue.SimpleQueue()

    def go_on(pid):
        pids.put(pid)
        runner.submit(Job(os.getpid, (), done=pids.put))
        time.sleep(0.1)  # for the watchdog to have its turn

    with closing(LatestJobRunner()) as runner:
        runner.submit(Job(os.getpid, (), done=go_on))
        assert pids.get(timeout=60) == pids.get(timeout=60)


def die_the_first_time(mark):
    if not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGTERM)
    return "done"


def test_a_job_gets_a_second_worker_however_long_the_first_lasted(monkeypatch, tmp_path):
    monkeypatch.setattr("levdes.process.latest._PATIENCE", 0)
    answers = queue.SimpleQueue()
    with closing(LatestJobRunner()) as runner:
        runner.submit(Job(die_the_first_time, (tmp_path / "mark",), answers.put, answers.put))
        assert answers.get(timeout=60) == "done"


def test_a_worker_that_does_not_stay_ends_with_its_job():
    pids = queue.SimpleQueue()
    with closing(LatestJobRunner(stays=False)) as runner:
        for _ in range(2):
            runner.submit(Job(os.getpid, (), done=pids.put))
            assert pids.get(timeout=60)
            while runner.busy:
                time.sleep(0.01)
            assert runner.worker.pid is None


def test_an_offered_job_never_takes_the_place_of_another():
    answers = queue.SimpleQueue()

    def go_on(_):
        runner.submit(Job(abs, (-1,), done=offer_again))
        runner.offer(Job(abs, (-2,), done=answers.put))

    def offer_again(answer):
        answers.put(answer)
        runner.offer(Job(abs, (-3,), done=answers.put))

    with closing(LatestJobRunner()) as runner:
        runner.submit(Job(abs, (0,), done=go_on))
        assert [answers.get(timeout=60), answers.get(timeout=60)] == [1, 3]
