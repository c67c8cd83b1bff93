"""What loading maps tells: enough to see whether a pick or a search among them has changed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from levdes.core.digests import digest_of
from levdes.core.limits import Stopwatch
from levdes.engine.dependencies.batches import Batch, game_of, passing_index
from levdes.engine.roll.summary import Summary
from levdes.engine.syntax.parser import parse_source

_SUBVAULT_LINE = re.compile(r"(?:SUBVAULT:|subvault\()(.*)")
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


def load_as_open(stopwatch: Stopwatch, batch: Batch) -> list[Any]:
    """In a worker: a LoadedMap for each map with one of the names, as its file's catalog has it."""
    from levdes.engine.runtime.load_map import load

    assert batch.source
    file, names = parse_source(batch.source, batch.file), set(batch.names)
    runtime = game_of(batch, stopwatch).runtime_for(file)
    return [list(_loaded(load(runtime, file, s))) for s in file.maps if s.name in names]


def load_as_other(stopwatch: Stopwatch, batch: Batch) -> dict[str, str]:
    """In a worker: the answers that a file adds to, as the index has it."""
    index, path = passing_index(game_of(batch, stopwatch)), Path(batch.file)
    summaries, text = index.summaries(path), path.read_text("latin-1") if path.is_file() else ""
    named = set(re.findall(r"[\w-]+", " ".join(_SUBVAULT_LINE.findall(text))))

    def is_spelt(summary: Summary) -> object:
        """The catalog passes over a file that does not spell out what is asked for."""
        tags = sorted(summary.tags)
        return [tag in text for tag in tags], [tag in named for tag in summary.subvault_tags]

    return by_topic(_loaded(summary, is_spelt(summary)) for summary in summaries)


def _loaded(summary: Summary, more: object = None) -> LoadedMap:
    tags, faults = sorted(summary.tags), [problem.rule for problem in summary.problems]
    rest = [getattr(summary, f.name) for f in fields(summary) if f.name not in _NOT_AS_THEY_ARE]
    topics = [
        "all",
        *(["placed"] if summary.place else []),
        *(f"tag {tag}" for tag in tags),
        *(f"parents {tag}" for tag in summary.subvault_tags),
    ]
    return LoadedMap(digest_of(tags, faults, rest, more), topics)
