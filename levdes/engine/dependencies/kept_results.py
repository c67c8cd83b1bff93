"""The results of one file's maps, each kept for as long as its topics have the same answers."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from levdes.core.digests import digest_of, levdes_digest
from levdes.core.locations import results_dir
from levdes.core.topics import Topic
from levdes.engine.dependencies.inputs import FileInputs
from levdes.engine.game.cache import recall, remember


class _Result(NamedTuple):
    topics: list[Topic]
    value: Any


class KeptResults:
    def __init__(self, inputs: FileInputs, *kind: object) -> None:
        """`kind` is the work and its flags. Each kind has results of its own."""
        self._inputs, self._name = inputs, inputs.file.entry_name("results", kind)
        self._folder = results_dir()
        self._results = self._recall()

    def get(self, name: str) -> Any:
        """None unless it has a result that still holds."""
        return self._results[name].value if name in self._results else None

    def put(self, name: str, topics: Iterable[Topic], value: Any) -> None:
        """The value is plain data."""
        self._results[name] = _Result(sorted({("hidden",), *topics}), value)

    def save(self) -> None:
        """Another process may have added results meanwhile, and those stay."""
        numbers: dict[Topic, int] = {}
        results = {
            name: [[numbers.setdefault(topic, len(numbers)) for topic in topics], value]
            for name, (topics, value) in (self._recall() | self._results).items()
        }
        answers = [[self._inputs.answer(topic), *topic] for topic in numbers]
        if self._inputs.file.is_current():
            stored = [digest := digest_of(answers), answers, results]
            remember(self._name, levdes_digest(), stored, self._folder)
            remember(*self._verdict(digest), True, self._folder)

    def _recall(self) -> dict[str, _Result]:
        if not (stored := recall(self._name, levdes_digest(), self._folder)):
            return {}
        digest, answers, results = stored
        topics, changed = [tuple(topic) for _, *topic in answers], set()
        if not recall(*self._verdict(digest), self._folder):
            now = map(self._inputs.answer, topics)
            changed = {n for n, answer in enumerate(now) if answer != answers[n][0]}
            if not changed and self._inputs.file.is_current():
                remember(*self._verdict(digest), True, self._folder)
        return {
            name: _Result([topics[n] for n in numbers], value)
            for name, (numbers, value) in results.items()
            if changed.isdisjoint(numbers)
        }

    def _verdict(self, answers: str) -> tuple[str, str]:
        """An entry that says that these answers hold in the present state, and spares asking."""
        return f"{self._name}-holds", f"{answers} {self._inputs.state}"
