"""The rules of play that differ between versions of Crawl."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from levdes.engine.game.game import Game
from levdes.engine.versions.builder_traits import release_of
from levdes.walk.sight import Range


@dataclass(frozen=True, slots=True)
class WalkTraits:
    sight: Range
    hazy: frozenset[str]
    """Features that block sight only two at a time."""
    diggable: frozenset[str]
    branch_flags: Mapping[str, frozenset[str]]
    """The level flags that the game itself gives to a branch."""
    races: tuple[str, ...]
    """As `you.race()` spells them."""


_NO_MAP = frozenset({"not_mappable", "no_magic_map"})
_ROCK = frozenset({"rock_wall", "clear_rock_wall"})
_SOFT = {"slimy_wall", "iron_grate", "orcish_idol", "granite_statue", "petrified_tree"}

_FLAGS = {"Abyss": _NO_MAP, "Lab": frozenset({"no_magic_map"})}
_SHARED_RACES = (
    "Human,Deep Dwarf,Deep Elf,Demigod,Demonspawn,Draconian,Ghoul,Hill Orc,Kobold,Merfolk,"
    "Minotaur,Mummy,Naga,Ogre,Spriggan,Troll,Vampire,Centaur,Halfling,Mountain Dwarf"
)
_OLD_RACES = tuple(f"{_SHARED_RACES},High Elf,Sludge Elf,Kenku".split(","))
_RACES = tuple(
    f"{_SHARED_RACES},Armataur,Barachi,Coglin,Djinni,Felid,Formicid,Gargoyle,Gnoll,Meteoran,"
    "Octopode,Oni,Palentonga,Poltergeist,Revenant,Tengu,Vine Stalker".split(",")
)

_CIRCLE, _SQUARE = Range(8, round=True), Range(7, round=False)
_FIRST_WITH_SQUARE_SIGHT = 17

_RULES = {
    "0.5": WalkTraits(_CIRCLE, frozenset(), _ROCK, _FLAGS, _OLD_RACES),
    "0.6": WalkTraits(_CIRCLE, frozenset({"trees"}), _ROCK, _FLAGS, _OLD_RACES),
    "modern": WalkTraits(_SQUARE, frozenset(), _ROCK | _SOFT, _FLAGS, _RACES),
}


def rules_of_play(game: Game) -> WalkTraits:
    rules = _RULES[game.era.name]
    return rules if release_of(game) >= _FIRST_WITH_SQUARE_SIGHT else replace(rules, sight=_CIRCLE)
