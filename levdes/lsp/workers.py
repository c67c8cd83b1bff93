"""Awaits the services in their workers, so that the server itself never waits for a map."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar, TypeVarTuple

from levdes.process.latest import Job, LatestJobRunner
from levdes.process.worker import Worker

R = TypeVar("R")
Ts = TypeVarTuple("Ts")


class Superseded(Exception):
    """A later request has taken this one's place."""


class InOrder:
    """Answers every request in turn. For work that runs no Lua, and so always ends."""

    def __init__(self) -> None:
        self._worker, self._thread = Worker(), ThreadPoolExecutor(1)

    async def ask(self, function: Callable[[*Ts], R], *arguments: *Ts) -> R:
        call = partial(self._worker.call, function, *arguments)
        return await asyncio.wrap_future(self._thread.submit(call))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.close()


class NewestOnly:
    """For work that runs Lua. A new request ends the wait for the last, and soon its process."""

    def __init__(self) -> None:
        self._runner: LatestJobRunner | None = None
        self._give_up: Callable[[Exception], object] | None = None

    async def ask(self, function: Callable[[*Ts], R], *arguments: *Ts) -> R:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[R] = loop.create_future()

        def settle(how: Callable[..., None], value: object) -> None:
            with suppress(RuntimeError):  # the server has ended
                loop.call_soon_threadsafe(lambda: None if answer.done() else how(value))

        if self._give_up:
            self._give_up(Superseded())
        failed = self._give_up = partial(settle, answer.set_exception)
        self._runner = self._runner or LatestJobRunner()
        self._runner.submit(Job(function, arguments, partial(settle, answer.set_result), failed))
        return await answer

    def close(self) -> None:
        if self._runner:
            self._runner.close()
