"""What loading maps tells: enough to see whether a pick or a search among them has changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from levdes.core.digests import digest_of
from levdes.core.limits import Stopwatch
from levdes.engine.dependencies.batches import Batch, game_of
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.parser import parse_source
from levdes.engine.syntax.scanning import subvault_words

_NOT_AS_THEY_ARE = ("file", "line", "tags", "problems")


class LoadedMap(NamedTuple):
    digest: str
    topics: Sequence[str]
    """Those whose answers it is part of, each with a blank after its kind."""


def by_topic(maps: Iterable[LoadedMap]) -> dict[str, str]:
    digests: dict[str, list[str]] = {}
    for digest, topics in maps:
        for topic in topics:
            digests.setdefault(topic, []).append(digest)
    return {topic: digest_of(each) for topic, each in digests.items()}


def as_spelt(answers: Mapping[str, str], data: bytes) -> dict[str, str]:
    """The catalog passes over another file that does not spell out the tag that is asked for."""
    text, named = data.decode("latin-1"), subvault_words(data)

    def is_spelt(topic: str) -> bool:
        kind, _, tag = topic.partition(" ")
        return tag in (named if kind == "parents" else text)

    return {topic: f"{digest} {is_spelt(topic)}" for topic, digest in answers.items()}


def load_maps(stopwatch: Stopwatch, batch: Batch) -> list[LoadedMap]:
    """In a worker: each map that has one of the names, as its own file's catalog has it.

    That reads its legend too, and may stop at a fault, where the index goes on.
    """
    from levdes.engine.runtime.load_map import load

    assert batch.source
    file, names = parse_source(batch.source, batch.file, once=True), set(batch.names)
    runtime = game_of(batch, stopwatch).runtime_for(file)
    return [loaded_map(load(runtime, file, s)) for s in file.maps if s.name in names]


def load_file(stopwatch: Stopwatch, batch: Batch) -> dict[str, str]:
    """In a worker: the answers that a file adds to, as the index has it."""
    summaries = game_of(batch, stopwatch).index().summarise(Path(batch.file))
    return by_topic(map(loaded_map, summaries))


def loaded_map(summary: Summary) -> LoadedMap:
    tags, faults = sorted(summary.tags), [problem.rule for problem in summary.problems]
    rest = [getattr(summary, f.name) for f in fields(summary) if f.name not in _NOT_AS_THEY_ARE]
    topics = [
        "all",
        *(["placed"] if summary.place else []),
        *(f"tag {tag}" for tag in tags),
        *(f"parents {tag}" for tag in summary.subvault_tags),
    ]
    return LoadedMap(digest_of(tags, faults, rest), topics)
