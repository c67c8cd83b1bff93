"""The words of a game's own files. Read from the text, since loading it all takes many seconds."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game

_QUOTED = re.compile(r'"([a-z]+(?:_[a-z0-9]+)+)"')
_TAGS_LINE = re.compile(r"^TAGS:(.*)", re.MULTILINE)
_NOT_ASKING = re.compile(r"^[ \t]*(?:#|--|NAME:|TAGS:|FLAGS:).*|\btags\([^)]*\)", re.MULTILINE)
_DEFINED = re.compile(
    r"^[ \t:{]*(?:function +|(?=[\w., ]+=[^=]))((?:[\w.]+ *, *)*[\w.]+)", re.MULTILINE
)
_SET_BY_THE_PROGRAM = re.compile(r'(?:setglobal|register|openlib|GLOBALSINDEX)\b[^;"]*"(\w+)"')


class GameWords(NamedTuple):
    asked: frozenset[str]
    """Every word that could be a request for a tag or a map."""
    tag_uses: dict[str, int]
    """How often each tag is written in the game's maps."""
    defined: frozenset[str]
    """The global and dotted names that some Lua, or the program, gives a value."""


@lru_cache(maxsize=2)
def asking_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[\w-]{3,}", _NOT_ASKING.sub("", text), re.ASCII))


@lru_cache(maxsize=2)
def vocabulary(game: Game) -> GameWords:
    if not game.dat:
        return GameWords(frozenset(), {}, frozenset())
    scripts = [*game.des_files(), *sorted(game.dat.rglob("*.lua"))]
    stamps = "".join(f"{path} {stamp}" for path, stamp in _stamps(scripts))

    def gather() -> tuple[Any, ...]:
        text = "\n".join(_texts(scripts))
        program = "\n".join(_texts(game.source.glob("*.cc") if game.source else ()))
        given = (tag for line in _TAGS_LINE.findall(text) for tag in line.split())
        names = re.findall(r"[\w.]+", " ".join(_DEFINED.findall(text)))
        defined = frozenset(names).union(name.partition(".")[0] for name in names)
        return (
            asking_words.__wrapped__(text).union(_QUOTED.findall(program)),
            dict(Counter(given)),
            defined.union(_SET_BY_THE_PROGRAM.findall(program)),
        )

    name = f"words-{_digest(str(game.dat))}"
    return GameWords(*cached(name, f"{game.fingerprint} {_digest(stamps)}", gather))


@lru_cache(maxsize=8)
def strings_in(game: Game, *patterns: str) -> frozenset[str]:
    """The short strings in these files of a checkout; none, without one."""
    paths = (path for glob in patterns for path in (game.source.glob(glob) if game.source else ()))
    text = "\n".join(_texts(paths))
    return frozenset(re.findall(r'(?:"|name: )([A-Za-z][\w +\'-]*)(?="|$)', text, re.MULTILINE))


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _stamps(paths: Iterable[Path]) -> Iterator[tuple[Path, int]]:
    for path in paths:
        with suppress(OSError):
            yield path, path.stat().st_mtime_ns


def _texts(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        with suppress(OSError):
            yield path.read_text("latin-1") if path.is_file() else ""
