"""A file's maps as digests of their text. These stay the same when a map only moves."""

import re
from typing import NamedTuple

from levdes.core.digests import digest_of
from levdes.engine.syntax.des_file import DesFile, MapSource

_PERSISTENT = re.compile(r"dgn\.persist\..*")


class MapDigest(NamedTuple):
    name: str
    line: int
    last_line: int
    digest: str
    has_lua: bool


class FileDigests(NamedTuple):
    maps: list[MapDigest]
    prelude: list[MapDigest]
    """Its pieces of Lua, which have no names."""

    def of_prelude(self) -> str:
        return digest_of([piece.digest for piece in self.prelude])


def digests_of(file: DesFile, encoding: str) -> FileDigests:
    # Loading a map gives the fields that it reads the values that its file does.
    persistent = digest_of(_PERSISTENT.findall(file.text))
    maps = [
        MapDigest(
            source.name,
            source.line,
            source.last_line,
            digest_of(_as_parsed(source), encoding, _has_lua(source) and persistent),
            _has_lua(source),
        )
        for source in file.maps
    ]
    prelude = [
        MapDigest("", piece.line, piece.line + piece.code.count("\n"), digest_of(piece.code), True)
        for piece in file.prelude
    ]
    return FileDigests(maps, prelude)


def _as_parsed(source: MapSource) -> object:
    """The parser finds other faults in a text when it is the last of its file."""
    return source.written, [(f.rule, f.line - source.line) for f in source.findings]


def _has_lua(source: MapSource) -> bool:
    return bool(source.phases or source.headers("MARKER"))
