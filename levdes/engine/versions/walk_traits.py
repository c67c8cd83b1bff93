"""The rules of play that differ between versions of Crawl."""

from collections.abc import Mapping
from dataclasses import dataclass

from levdes.engine.versions.releases import Changes, Release, as_of


@dataclass(frozen=True, slots=True)
class SightRange:
    radius: int
    round: bool

    def covers(self, dx: int, dy: int) -> bool:
        if self.round:
            return dx * dx + dy * dy <= self.radius * self.radius + 1
        return max(abs(dx), abs(dy)) <= self.radius


@dataclass(frozen=True, slots=True)
class WalkTraits:
    sight: SightRange
    hazy: frozenset[str]
    """Features that block sight only two at a time."""
    diggable: frozenset[str]
    branch_flags: Mapping[str, frozenset[str]]
    """The level flags that the game itself gives to a branch."""
    races: tuple[str, ...]
    """As `you.race()` spells them."""


_NO_MAP = frozenset({"not_mappable", "no_magic_map"})
_ROCK = frozenset({"rock_wall", "clear_rock_wall"})
_SOFT = {
    "slimy_wall",
    "iron_grate",
    "orcish_idol",
    "granite_statue",
    "petrified_tree",
    "frigid wall",
}

_NO_CONTROL = frozenset({"no_tele_control"})
_FLAGS = {"Abyss": _NO_MAP | _NO_CONTROL, "Lab": _NO_CONTROL | {"no_magic_map"}}
_SHARED_RACES = (
    "Human,Deep Dwarf,Deep Elf,Demigod,Demonspawn,Draconian,Ghoul,Hill Orc,Kobold,Merfolk,"
    "Minotaur,Mummy,Naga,Ogre,Spriggan,Troll,Vampire,Centaur,Halfling,Mountain Dwarf"
)
_OLD_RACES = tuple(f"{_SHARED_RACES},High Elf,Sludge Elf,Kenku".split(","))
_RACES = tuple(
    f"{_SHARED_RACES},Armataur,Barachi,Coglin,Djinni,Felid,Formicid,Gargoyle,Gnoll,Meteoran,"
    "Octopode,Oni,Palentonga,Poltergeist,Revenant,Tengu,Vine Stalker".split(",")
)

_FIRST = WalkTraits(SightRange(8, round=True), frozenset(), _ROCK, _FLAGS, _OLD_RACES)
_CHANGES: Changes = {
    6: {"hazy": frozenset({"trees"}), "branch_flags": _FLAGS | {"Tomb": _NO_CONTROL}},
    11: {"hazy": frozenset(), "diggable": _ROCK | _SOFT, "races": _RACES},
    17: {"sight": SightRange(7, round=False), "branch_flags": _FLAGS},
}


def walk_traits(release: Release) -> WalkTraits:
    return as_of(release.number, _FIRST, _CHANGES)
