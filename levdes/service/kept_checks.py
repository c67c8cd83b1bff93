"""Keeps what `check` found in each map, until something that it looked up changes."""

import codecs
from collections.abc import Callable
from dataclasses import astuple, replace
from functools import cached_property

from levdes.core.digests import digest_of_bytes
from levdes.core.topics import Topic
from levdes.engine.checks.facts import game_words, tag_meanings
from levdes.engine.checks.facts.silence import silences
from levdes.engine.checks.map_report import MapReport
from levdes.engine.dependencies.game_inputs import GameInputs
from levdes.engine.dependencies.inputs import FileInputs
from levdes.engine.dependencies.kept_results import KeptResults
from levdes.engine.dependencies.own_file import OwnFile
from levdes.engine.syntax.decoding import Source
from levdes.service.check_batch import Outcome, Task
from levdes.service.document import Document
from levdes.service.stored_reports import (
    fixed_lines,
    pack_findings,
    pack_report,
    unpack_findings,
    unpack_report,
)

_OF_THE_FILE = "\n"
"""The name of the findings that are of no map. No map can have it."""
_LOOK_UPS: dict[str, Callable[..., object]] = {
    look_up.__name__: look_up
    for look_up in (
        game_words.asks_for_any,
        game_words.common_tags,
        game_words.defined_in,
        game_words.is_defined,
        game_words.shared_tags,
        game_words.strings_in,
        game_words.uses_of,
        tag_meanings.is_known,
        tag_meanings.is_selector,
        tag_meanings.selectors,
    )
}
"""Each notes a call under its own name, and is asked again in the same way."""


class CheckInputs(FileInputs):
    """It answers what only rules ask, too."""

    def __init__(self, shared: GameInputs, document: Document) -> None:
        source = Source(document.text, document.encoding, codecs.BOM_UTF8 * document.bom)
        data = source.bom + source.text.encode(source.encoding, "backslashreplace")
        digest = digest_of_bytes(data)
        super().__init__(OwnFile(shared, document.name, digest, lambda: source, once=False))
        self._document = document

    def _look_up(self, topic: Topic) -> object:
        kind, *arguments = topic
        if kind in _LOOK_UPS:
            found = _LOOK_UPS[kind](self._shared.game, *arguments)
            return sorted(found) if isinstance(found, frozenset) else found
        if kind == "file_asks_for_any":
            return not self._asking_words.isdisjoint(arguments)
        return self._silenced.get(topic[1]) if kind == "silences" else super()._look_up(topic)

    @cached_property
    def _asking_words(self) -> frozenset[str]:
        """Those of one of the game's own files are among the game's, which were asked first."""
        if not self.file.on_disk.isdisjoint(self._shared.vaults.digests):
            return frozenset()
        return game_words.asking_words(self.file.text)

    @cached_property
    def _silenced(self) -> dict[str, list[str]]:
        """By map, the rules that comments turn off."""
        rules: dict[str, list[str]] = {}
        for silence in silences(self._document.parse()) if "levdes:" in self.file.text else ():
            rules.setdefault(silence.map, []).append(silence.rule)
        return rules


class KeptChecks:
    """Of one file. `task` has all the maps that are wanted of it."""

    def __init__(self, inputs: CheckInputs, task: Task) -> None:
        flags = [sorted(f) if isinstance(f, frozenset) else f for f in astuple(task.settings)]
        self._inputs, self._task = inputs, task
        self._kept = KeptResults(
            inputs, "check", flags, task.document.assume, inputs.file.shared.exact
        )
        self._waiting = {name for name in task.names if not self._kept.get(name)}

    def recalled(self) -> Outcome:
        names, maps = self._task.names, self._inputs.file.maps
        kept = ((self._kept.get(name), maps[name][0]) for name in names)
        reports = tuple(unpack_report(stored, source) for stored, source in kept if stored)
        return Outcome(reports, unpack_findings(self._kept.get(_OF_THE_FILE) or ()))

    def left_to_do(self) -> Task | None:
        if not self._waiting and self._kept.get(_OF_THE_FILE) is not None:
            return None
        return replace(self._task, names=tuple(n for n in self._task.names if n in self._waiting))

    def keep(self, outcome: Outcome) -> None:
        """They are written when the last map has come."""
        self._inputs.file.lend(outcome.loads)
        if outcome.topics is not None:
            for report in outcome.maps:
                self._keep_report(report, outcome.topics[report.name])
            if all(finding.rule != "limit-exceeded" for finding in outcome.findings):
                topics = {("text", self._inputs.file.path), ("library",), ("tables",)}
                stored = pack_findings(outcome.findings)
                self._kept.put(_OF_THE_FILE, topics | outcome.file_topics, stored)
        self._waiting -= {report.name for report in outcome.maps}
        if not self._waiting:
            self._kept.save()

    def _keep_report(self, report: MapReport, topics: frozenset[Topic]) -> None:
        name, source = report.name, self._inputs.file.maps[report.name][0]
        if all(finding.rule != "limit-exceeded" for finding in report.findings):  # CPU time varies
            own = ("map", name), ("silences", name), ("tables",), *fixed_lines(report, source)
            self._kept.put(name, topics.union(own), pack_report(report, source))
