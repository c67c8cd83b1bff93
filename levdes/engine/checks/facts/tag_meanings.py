"""Which tags mean something: to the builder, or to some map or script that asks for them."""

import re
from functools import lru_cache

from levdes.core.topics import note
from levdes.engine.checks.facts.game_words import asking_words, asks_for_any
from levdes.engine.game.game import Game
from levdes.engine.syntax.des_file import DesFile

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
_MOST_PARTS = 20


@lru_cache(maxsize=4)
def flags(game: Game) -> frozenset[str]:
    """The tags that change how a map is placed or treated."""
    ruins = (f"ruin_{branch.lower()}" for branch in game.branches)
    return frozenset([*_FLAGS.split(), *game.era.properties, *ruins])


def selectors(game: Game) -> frozenset[str]:
    """The tags that the builder itself picks maps by."""
    note("selectors")
    return _selectors(game)


@lru_cache(maxsize=4)
def _selectors(game: Game) -> frozenset[str]:
    branches = [*game.branches, "hell", "pan", "abyss", "lab", "bzr"]
    gods = (name[len("altar_") :] for name in game.features if name.startswith("altar_"))
    entrances = (f"{branch.lower()}_entry" for branch in branches)
    named = (god.replace(" ", "_") for god in game.names("god").names)
    altars = (f"temple_overflow_{god}" for god in (*gods, *named, "no_god"))
    return game.tags.names.union(entrances, altars) - flags(game)


def is_flag(tag: str, game: Game) -> bool:
    return tag in flags(game) or bool(_FLAG_FAMILIES.fullmatch(tag))


def is_known(game: Game, tag: str) -> bool:
    note("is_known", tag)
    return tag in game.tags


def is_selector(game: Game, tag: str) -> bool:
    note("is_selector", tag)
    return tag in _selectors(game) or bool(_SELECTOR_FAMILIES.fullmatch(tag))


def is_asked_for(word: str, file: DesFile, game: Game, *, in_part: bool = False) -> bool:
    """Whether this file or the game names a tag or a map; `in_part`, as `"start_" .. n` does."""
    cuts = [match.end() for match in re.finditer("_", word)][:_MOST_PARTS] if in_part else []
    starts, ends = [word[:cut] for cut in cuts], [word[cut:] for cut in cuts]
    wanted = [
        word,
        word.rstrip("0123456789"),
        *starts,
        *(start[:-1] for start in starts[1:]),
        *(f"_{end}" for end in ends),
    ]
    if asks_for_any(game, *wanted):
        return True
    note("file_asks_for_any", *wanted)
    return not asking_words(file.text).isdisjoint(wanted)
