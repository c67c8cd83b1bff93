"""Which tags mean something: to the builder, or to some map or script that asks for them."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game

_FLAGS = """
    allow_dup allow_tele_closets decor dummy extra extra_post_overflow generate_awake generate_loot
    luniq mini_float minivault no_descent no_dump no_exits no_hmirror no_item_gen no_monster_gen
    no_pool_fixup no_primary_vault no_rotate no_secret_doors no_trap_gen no_vmirror no_wall_fixup
    overwritable overwrite_floor_cell passable patrolling replace_portal ruin transparent uniq
    unrand water_ok
"""
_FLAG_FAMILIES = re.compile(r"([lb]?uniq|chance|layout|nolayout|no_species)_.+")
_SELECTOR_FAMILIES = re.compile(
    r"(arena|fallback|tutorial).+|temple_(altars|main|overflow|overflow_generic)_\d+"
)
_QUOTED = re.compile(r'"([a-z]+(?:_[a-z0-9]+)+)"')
_TAGS_LINE = re.compile(r"^TAGS:(.*)", re.MULTILINE)
_NOT_ASKING = re.compile(r"^[ \t]*(?:#|--|NAME:|TAGS:|FLAGS:).*|\btags\([^)]*\)", re.MULTILINE)


@lru_cache(maxsize=4)
def flags(game: Game) -> frozenset[str]:
    """The tags that change how a map is placed or treated."""
    ruins = (f"ruin_{branch.lower()}" for branch in game.branches)
    return frozenset([*_FLAGS.split(), *game.era.properties, *ruins])


@lru_cache(maxsize=4)
def selectors(game: Game) -> frozenset[str]:
    """The tags that the builder itself picks maps by."""
    branches = [*game.branches, "hell", "pan", "abyss", "lab", "bzr"]
    gods = (name[len("altar_") :] for name in game.features if name.startswith("altar_"))
    entrances = (f"{branch.lower()}_entry" for branch in branches)
    named = (god.replace(" ", "_") for god in game.names("god").names)
    altars = (f"temple_overflow_{god}" for god in (*gods, *named, "no_god"))
    return game.tags.names.union(entrances, altars) - flags(game)


def is_flag(tag: str, game: Game) -> bool:
    return tag in flags(game) or bool(_FLAG_FAMILIES.fullmatch(tag))


def is_selector(tag: str, game: Game) -> bool:
    return tag in selectors(game) or bool(_SELECTOR_FAMILIES.fullmatch(tag))


def is_asked_for(word: str, text: str, game: Game, *, in_part: bool = False) -> bool:
    """Whether this file or the game names a tag or a map; `in_part`, as `"start_" .. n` does."""
    starts = [word[: match.end()] for match in re.finditer("_", word)] if in_part else []
    ends = [word[match.start() + 1 :] for match in re.finditer("_", word)] if in_part else []
    wanted = {
        word,
        word.rstrip("0123456789"),
        *starts,
        *(start[:-1] for start in starts[1:]),
        *(f"_{end}" for end in ends),
    }
    return not wanted.isdisjoint(_words(text)) or not wanted.isdisjoint(_vocabulary(game)[0])


@lru_cache(maxsize=2)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[\w-]{3,}", _NOT_ASKING.sub("", text), re.ASCII))


def uses(game: Game) -> Mapping[str, int]:
    """How often each tag is written in the game's maps."""
    return _vocabulary(game)[1]


@lru_cache(maxsize=2)
def _vocabulary(game: Game) -> tuple[frozenset[str], dict[str, int]]:
    """Read from the text, since loading every map would take many seconds."""
    if not game.dat:
        return frozenset(), {}
    scripts = [*game.des_files(), *sorted(game.dat.rglob("*.lua"))]
    stamps = "".join(f"{path} {stamp}" for path, stamp in _stamps(scripts))

    def gather() -> tuple[frozenset[str], dict[str, int]]:
        text = "\n".join(_texts(scripts))
        given = (tag for line in _TAGS_LINE.findall(text) for tag in line.split())
        program = list(game.source.glob("*.cc")) if game.source else []
        quoted = (word for code in _texts(program) for word in _QUOTED.findall(code))
        return _words.__wrapped__(text).union(quoted), dict(Counter(given))

    name = f"tag-words-{_digest(str(game.dat))}"
    return cached(name, f"{game.fingerprint} {_digest(stamps)}", gather)


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _stamps(paths: list[Path]) -> Iterator[tuple[Path, int]]:
    for path in paths:
        with suppress(OSError):
            yield path, path.stat().st_mtime_ns


def _texts(paths: list[Path]) -> Iterator[str]:
    for path in paths:
        with suppress(OSError):
            yield path.read_text("latin-1") if path.is_file() else ""
