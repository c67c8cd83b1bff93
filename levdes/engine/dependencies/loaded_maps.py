"""What loading maps tells: enough to see whether a pick or a search among them has changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from levdes.core.digests import digest_of
from levdes.core.limits import Stopwatch
from levdes.engine.dependencies.batches import Batch, game_of, passing_index
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.parser import parse_source
from levdes.engine.syntax.scanning import subvault_words

_NOT_AS_THEY_ARE = ("file", "line", "tags", "problems")


class LoadedMap(NamedTuple):
    digest: str
    topics: Sequence[str]
    """Those whose answers it is part of, each with a blank after its kind."""


class TwoLoads(NamedTuple):
    as_open: LoadedMap
    """As its own file's catalog has it. That reads its legend too, and may stop at a fault."""
    as_indexed: LoadedMap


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


def load_maps(stopwatch: Stopwatch, batch: Batch) -> list[Any]:
    """In a worker: a TwoLoads of each map that has one of the names."""
    from levdes.engine.runtime.load_map import load
    from levdes.engine.runtime.summariser import Summariser

    assert batch.source
    file, names = parse_source(batch.source, batch.file), set(batch.names)
    chosen = tuple(source for source in file.maps if source.name in names)
    runtime_for = game_of(batch, stopwatch).runtime_for
    runtime, quick = (
        runtime_for(file),
        Summariser(runtime_for).summaries(replace(file, maps=chosen)),
    )
    return [
        [list(_loaded(load(runtime, file, source))), list(_loaded(summary))]
        for source, summary in zip(chosen, quick, strict=True)
    ]


def load_file(stopwatch: Stopwatch, batch: Batch) -> dict[str, str]:
    """In a worker: the answers that a file adds to, as the index has it."""
    summaries = passing_index(game_of(batch, stopwatch)).summaries(Path(batch.file))
    return by_topic(map(_loaded, summaries))


def _loaded(summary: Summary) -> LoadedMap:
    tags, faults = sorted(summary.tags), [problem.rule for problem in summary.problems]
    rest = [getattr(summary, f.name) for f in fields(summary) if f.name not in _NOT_AS_THEY_ARE]
    topics = [
        "all",
        *(["placed"] if summary.place else []),
        *(f"tag {tag}" for tag in tags),
        *(f"parents {tag}" for tag in summary.subvault_tags),
    ]
    return LoadedMap(digest_of(tags, faults, rest), topics)
