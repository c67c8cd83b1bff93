"""Gives the outcomes of a check of many files, from the cache where they still hold."""

from collections.abc import Iterator, Sequence

from levdes.engine.dependencies.game_inputs import GameInputs
from levdes.engine.game.finder import find_game
from levdes.engine.game.game import Game
from levdes.service.batch_workers import BatchWorkers
from levdes.service.check_batch import Outcome, Task, get_ready
from levdes.service.document import Document
from levdes.service.fresh_check import FreshCheck, MapLines
from levdes.service.kept_checks import CheckInputs, KeptChecks

MANY_MAPS = 200
"""For fewer, it costs more to know exactly what an edit reaches than to check too much."""


class CachedCheck(FreshCheck):
    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._workers = self._open.enter_context(BatchWorkers(jobs))
        self._games: dict[Game, GameInputs] = {}
        self._files: dict[str, CheckInputs] = {}

    def map_lines(self, document: Document) -> MapLines:
        if (file := self._inputs(document).file).is_new():
            self._workers.warm_up(get_ready, document)
        return [(each.name, each.line) for each in file.digests.maps]

    def outcomes(self, wholes: Sequence[Task]) -> Iterator[Outcome]:
        for shared in self._games.values():
            shared.exact = sum(len(whole.names) for whole in wholes) >= MANY_MAPS
        files = {w.document.name: KeptChecks(self._inputs(w.document), w) for w in wholes}
        left = [task for kept in files.values() if (task := kept.left_to_do())]
        yield from (kept.recalled() for kept in files.values())
        if warm := self._workers.release():
            self._open.enter_context(warm)
        for task, outcome in self._check(left, warm):
            yield outcome
            files[task.document.name].keep(outcome)

    def _inputs(self, document: Document) -> CheckInputs:
        if document.name not in self._files:
            game = find_game(document.path, document.text, game=document.game, era=document.era)
            if game not in self._games:
                self._games[game] = GameInputs(game, self._workers.run)
            self._files[document.name] = CheckInputs(self._games[game], document)
        return self._files[document.name]
