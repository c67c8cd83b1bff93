"""The words of a game's own files. Read from the text, since loading it all takes many seconds.

Each look-up is noted under its own name, so that a kept result can ask it again.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from levdes.core.digests import digest_of, levdes_digest
from levdes.core.topics import note
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.game.stamps import stamp_of

IN_USE = 3
"""So many maps must share a tag before it counts as the right spelling."""
_QUOTED = re.compile(r'"([a-z]+(?:_[a-z0-9]+)+)"')
_TAGS_LINE = re.compile(r"^TAGS:(.*)", re.MULTILINE)
_NOT_ASKING = re.compile(r"^[ \t]*(?:#|--|NAME:|TAGS:|FLAGS:).*|\btags\([^)]*\)", re.MULTILINE)
_DEFINED = re.compile(
    r"^[ \t:{]*(?:function +|(?=[\w., ]+=[^=]))((?:[\w.]+ *, *)*[\w.]+)", re.MULTILINE
)
_SET_BY_THE_PROGRAM = re.compile(r'(?:setglobal|register|openlib|GLOBALSINDEX)\b[^;"]*"(\w+)"')

_Lists = list[str]
"""The three parts of `_Words`, each as words with blanks between them, which is quick to read."""


class _Words(NamedTuple):
    asked: frozenset[str]
    """Every word that could be a request for a tag or a map."""
    tag_uses: Counter[str]
    defined: frozenset[str]


@lru_cache(maxsize=2)
def asking_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[\w-]{3,}", _NOT_ASKING.sub("", text), re.ASCII))


def asks_for_any(game: Game, *words: str) -> bool:
    """Whether some script or the program has one of these where it could name a tag or a map."""
    note("asks_for_any", *words)
    return not _vocabulary(game).asked.isdisjoint(words)


def uses_of(game: Game, tag: str) -> int:
    """How often a tag is written in the game's maps."""
    note("uses_of", tag)
    return _vocabulary(game).tag_uses[tag]


def shared_tags(game: Game, start: str) -> list[str]:
    """The tags that start so, and that are written more than once."""
    note("shared_tags", start)
    uses = _vocabulary(game).tag_uses.items()
    return [tag for tag, count in uses if count > 1 and tag.startswith(start)]


def common_tags(game: Game) -> list[str]:
    note("common_tags")
    return [tag for tag, count in _vocabulary(game).tag_uses.items() if count >= IN_USE]


def is_defined(game: Game, name: str) -> bool:
    """Whether some Lua, or the program, gives a global or dotted name a value."""
    note("is_defined", name)
    return name in _vocabulary(game).defined


def defined_in(game: Game, module: str) -> list[str]:
    """The fields of a module that some Lua gives a value."""
    note("defined_in", module)
    parts = (name.split(".") for name in _vocabulary(game).defined if name.startswith(module))
    return sorted(names[1] for names in parts if names[0] == module and len(names) == 2)


def strings_in(game: Game, *patterns: str) -> frozenset[str]:
    """The short strings in these files of a checkout; none, without one."""
    note("strings_in", *patterns)
    return _strings_in(game, patterns)


@lru_cache(maxsize=8)
def _strings_in(game: Game, patterns: tuple[str, ...]) -> frozenset[str]:
    paths = (path for glob in patterns for path in (game.source.glob(glob) if game.source else ()))
    text = "\n".join(_texts(paths))
    return frozenset(re.findall(r'(?:"|name: )([A-Za-z][\w +\'-]*)(?="|$)', text, re.MULTILINE))


@lru_cache(maxsize=2)
def _vocabulary(game: Game) -> _Words:
    if not game.dat:
        return _Words(frozenset(), Counter(), frozenset())
    name, scripts = f"words-{digest_of(game.dat)}", [*game.des_files(), *game.dat.rglob("*.lua")]
    stamps = {path: f"{levdes_digest()} {stamp_of(path)}" for path in scripts}
    program = f"{levdes_digest()} {game.fingerprint}"

    def gather() -> _Lists:
        """Each file has an entry of its own, so that an edit costs only that file's reading."""
        parts = [cached(f"{name}-program", program, partial(_of_program, game))]
        for path, stamp in stamps.items():
            parts.append(cached(f"words-{digest_of(path)}", stamp, partial(_of_script, path)))
        asked, tags, defined = map(" ".join, zip(*parts, strict=True))
        return [" ".join(set(asked.split())), tags, defined]

    asked, tags, defined = map(str.split, cached(name, digest_of(program, stamps), gather))
    return _Words(frozenset(asked), Counter(tags), frozenset(defined))


def _of_script(path: Path) -> _Lists:
    text = "".join(_texts([path]))
    names = re.findall(r"[\w.]+", " ".join(_DEFINED.findall(text)))
    defined = {*names, *(name.partition(".")[0] for name in names)}
    return list(map(" ".join, [asking_words.__wrapped__(text), _TAGS_LINE.findall(text), defined]))


def _of_program(game: Game) -> _Lists:
    text = "\n".join(_texts(game.source.glob("*.cc") if game.source else ()))
    return [" ".join(_QUOTED.findall(text)), "", " ".join(_SET_BY_THE_PROGRAM.findall(text))]


def _texts(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        with suppress(OSError):
            yield path.read_text("latin-1") if path.is_file() else ""
