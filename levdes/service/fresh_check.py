"""Gives the outcomes of a check of many files, all from workers."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Self

from levdes.process.worker import Worker
from levdes.service.check_batch import Outcome, Task, run_tasks, share_out
from levdes.service.document import Document

MapLines = Sequence[tuple[str, int]]
"""The name and the first line of each map in a file."""

_WORTH_A_WORKER = 8
"""Maps: a worker takes about as long to start as these take to check, unless thoroughly."""


class FreshCheck:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._open = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def map_lines(self, document: Document) -> MapLines:
        return [(source.name, source.line) for source in document.parse().maps]

    def outcomes(self, wholes: Sequence[Task]) -> Iterator[Outcome]:
        """In any order. Each task is all that is wanted of one file."""
        return (outcome for _, outcome in self._check(wholes))

    def _check(
        self, wholes: Sequence[Task], warm: Worker | None = None
    ) -> Iterator[tuple[Task, Outcome]]:
        jobs, count = self._jobs, sum(len(whole.names) for whole in wholes)
        if not any(whole.settings.thorough for whole in wholes):
            jobs = min(jobs, 1 + count // _WORTH_A_WORKER)
        return run_tasks(list(share_out(wholes, jobs)), jobs, warm)
