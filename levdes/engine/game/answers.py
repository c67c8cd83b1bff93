"""What can differ from one game of Crawl to the next, as far as a map's Lua can ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from levdes.core.digests import digest_of
from levdes.engine.game.cache import cached
from levdes.engine.game.game import Game
from levdes.engine.game.model.folder import Folder

_ITEM_SETS = {
    "hex wand": ("wand of charming", "wand of paralysis"),
    "beam wand": ("wand of acid", "wand of light", "wand of quicksilver"),
    "blast wand": ("wand of iceblast", "wand of roots", "wand of warping"),
    "ally scroll": ("scroll of summoning", "scroll of butterflies"),
    "area misc": ("condenser vane", "tin of tremorstones"),
    "ally misc": ("box of beasts", "sack of spiders"),
    "control misc": ("phial of floods", "gravitambourine"),
}


@dataclass(frozen=True)
class Answers:
    """A list is empty where the game folder does not tell. The defaults are those of trunk."""

    species: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The genus and the monster of each, where they are known."""
    jobs: Sequence[str] = ()
    gods: Sequence[str] = ()
    mutations: Sequence[str] = ()
    banes: Sequence[str] = ()
    branch_titles: Mapping[str, str] = field(default_factory=dict)
    """Each name of a branch in lower case, and the one that DEPTH uses."""
    zot_orbs: Sequence[str] = ("orb of fire", "orb of winter", "orb of entropy")
    item_sets: Mapping[str, Sequence[str]] = field(default_factory=_ITEM_SETS.copy)
    """A game has one item of each set. A member may lack the first words of the item's name."""


@lru_cache(maxsize=8)
def answers_of(game: Game) -> Answers:
    if not game.dat:
        return Answers()
    folder = Folder(game.dat, game.source)

    def read() -> dict[str, Any]:
        # Not needed once the cache is warm.
        from levdes.engine.game.readers.native_answers import read_answers
        from levdes.engine.game.readers.source_files import SourceFiles

        return read_answers(SourceFiles(folder))

    name = f"game-{digest_of(game.dat)}-answers"
    return Answers(**cached(name, game.fingerprint, read))
