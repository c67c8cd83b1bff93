"""Monster names: plain kinds, random picks, and the forms that derive one kind from another."""

import re
from collections.abc import Callable
from typing import NamedTuple

from levdes.engine.specs.lookup import Lookup


class MonsterName(NamedTuple):
    name: str
    base: str = ""
    """What an undead or a statue was made from, or a draconian's colour."""
    colour: str = ""


RANDOM = MonsterName("random monster")
NOTHING = MonsterName("nothing")

_PICKS = {
    "any": RANDOM.name,
    "any monster": RANDOM.name,
    "any demon": "random demon",
    **{
        f"{prefix}{tier} demon": f"random {tier} demon"
        for prefix in ("", "any ")
        for tier in ("lesser", "common", "greater")
    },
}
_UNDEAD = {
    " zombie": "zombie",
    " skeleton": "skeleton",
    " draugr": "draugr",
    " simulacrum": "simulacrum",
    " spectre": "spectral thing",
}
UNDEAD_KINDS = frozenset(_UNDEAD.values())
_UGLY_COLOURS = ("red", "brown", "green", "cyan", "purple", "white")
_BEAST_TIERS = ("larval", "juvenile", "mature", "elder", "primal")
_BEAST_FACETS = ("sting", "bat", "fire", "weird", "shock", "ox")
_HELLS = ("geh", "coc", "dis", "tar")
_MIMICS = ("gold mimic", "weapon mimic", "armour mimic", "scroll mimic", "potion mimic")
_LONGEST = 200
"""No name is near this long, and derived forms recurse."""


def find_kind(written: str, lookup: Lookup) -> MonsterName | None:
    """What a name stands for. Where the game has no list of monsters, any plain name will do."""
    name = written.lower().replace("_", " ").replace("random", "any")
    sized = re.fullmatch("(small|large) (zombie|skeleton|simulacrum)", name)
    if len(name) > _LONGEST or (sized and not lookup.has_habit("sized undead")):
        return None
    for form in _FORMS:
        if kind := form(name, lookup):
            return kind
    return _plain(name, lookup)


def leaves_no_corpse(name: str, lookup: Lookup) -> bool:
    """False also where the game's data is not at hand."""
    monster = lookup.game.monster(name)
    return monster is not None and monster.leaves_corpse is False


def is_boneless(name: str, lookup: Lookup) -> bool:
    monster = lookup.game.monster(name)
    return monster is not None and monster.boneless and lookup.has_habit("needs bones")


def has_no_skeleton(name: str, lookup: Lookup) -> bool:
    """Remains are those of the monster's species."""
    monster = lookup.game.monster(name)
    return is_boneless(monster.species if monster and monster.species else name, lookup)


def is_dummy(name: str, lookup: Lookup) -> bool:
    """Whether it only names a family of monsters."""
    monster = lookup.game.monster(name)
    return (
        monster is not None and monster.can_spawn is False and lookup.has_habit("refuses dummies")
    )


def _plain(name: str, lookup: Lookup) -> MonsterName | None:
    if name in lookup.names("monster"):
        monster = lookup.game.monster(name)
        return MonsterName(monster.name if monster else name)
    return None if lookup.has_list("monster") or not name or ":" in name else MonsterName(name)


def _special(name: str, lookup: Lookup) -> MonsterName | None:
    if name == "nothing":
        return NOTHING
    if name in _PICKS:
        return MonsterName(_PICKS[name])
    if name in ("small abomination", "large abomination"):
        return MonsterName(name)
    if not lookup.says("monster", name):
        return None
    if name == "mimic":
        return MonsterName("random mimic")
    if name == "bai suzhen dragon":
        return MonsterName("Bai Suzhen")
    if name == "orb of appropriateness":
        return MonsterName("random orb")
    named = ("pandemonium demon", "pandemonium lord", "spectral thing", *_MIMICS)
    return MonsterName(name) if name in named else None


def _varied(name: str, lookup: Lookup) -> MonsterName | None:
    """Kinds whose first words give a number of heads, a size or a like detail."""
    for ending in ("-headed hydra", "-headed slymdra", " slime creature", " laboratory rat"):
        if name.endswith(ending) and lookup.says("monster", ending):
            spectral = name.startswith("spectral ") and ending.startswith("-")
            return None if spectral else MonsterName(ending.split(" ", 1)[1])
    if name.endswith(" chimera") and lookup.says("monster", " chimera"):
        return MonsterName("chimera") if name.count("-") == 2 else None
    if name.endswith(" apostle") and lookup.says("monster", " apostle"):
        return MonsterName("orc apostle") if re.fullmatch(r"(orc )?\S+ apostle", name) else None
    hell = name.removeprefix("serpent of hell ")
    if hell != name and lookup.says("monster", "serpent of hell "):
        return MonsterName("Serpent of Hell") if hell[:3] in _HELLS else None
    return None


def _shaped(name: str, lookup: Lookup) -> MonsterName | None:
    model, joint, stuff = name.partition("-shaped ")
    if stuff and lookup.says("monster", joint + stuff) and (base := find_kind(model, lookup)):
        return MonsterName(stuff, base.name)
    return None


def _mutant_beast(name: str, lookup: Lookup) -> MonsterName | None:
    for ending in (" mutant beast", " mbeast"):
        if ending in name and lookup.says("monster", ending):
            words = name[: name.index(ending)].split()
            facets = words[1:] if words and words[0] in _BEAST_TIERS else words
            known = all(facet in _BEAST_FACETS for word in facets for facet in word.split("-"))
            return MonsterName("mutant beast") if len(facets) <= 1 and known else None
    return None


def _ugly_thing(name: str, lookup: Lookup) -> MonsterName | None:
    colour, _, rest = name.partition(" ")
    if colour in _UGLY_COLOURS and " ugly thing" in name and lookup.says("monster", " ugly thing"):
        kind = find_kind(rest, lookup)
        return kind and kind._replace(colour="magenta" if colour == "purple" else colour)
    return None


def _undead(name: str, lookup: Lookup) -> MonsterName | None:
    ending = next((e for e in _UNDEAD if name.endswith(e) and lookup.says("monster", e)), None)
    if ending:
        living, undead = name.removesuffix(ending).strip(), _UNDEAD[ending]
    elif name.startswith("spectral "):
        living, undead = name.removeprefix("spectral ").strip(), "spectral thing"
    else:
        return None
    if living in ("small", "large"):
        return MonsterName(name)
    if living in ("thing", "weapon") or name in lookup.names("monster"):
        return None
    base = find_kind(living, lookup)
    return MonsterName(undead, base.name) if base and base != NOTHING else None


def _of_a_people(name: str, lookup: Lookup) -> MonsterName | None:
    """Draconians and demonspawn, which have both a colour or strain and a job."""
    if "draconian" in name:
        people = "draconian"
    elif lookup.says("monster", "demonspawn") and re.search(_DEMONSPAWN, name):
        people = "demonspawn"
    else:
        return None
    if name in lookup.names("monster"):
        return None
    rest = name.removeprefix("any ")
    if rest.startswith("base "):
        return MonsterName(f"random base {people}")
    pick = f"random nonbase {people}" if rest.startswith("nonbase ") else f"random {people}"
    rest = rest.removeprefix("nonbase ").strip()
    if rest == people:
        return MonsterName(pick)
    strain, _, job = rest.partition(" ")
    if job == people:
        base = _plain(rest, lookup)
        return base if base is None or rest == name else MonsterName(pick, base.name)
    base, worker = _plain(f"{strain} {people}", lookup), _plain(job, lookup)
    if base and worker and strain != people and not job.endswith(people):
        return MonsterName(worker.name, base.name) if " " in job or people != "draconian" else None
    return MonsterName(pick, rest) if rest != name and _plain(rest, lookup) else None


_DEMONSPAWN = "demonspawn| (black sun|blood saint|chaos champion|corrupter|warmonger)"
_FORMS: tuple[Callable[[str, Lookup], MonsterName | None], ...] = (
    _special,
    _varied,
    _shaped,
    _mutant_beast,
    _ugly_thing,
    _undead,
    _of_a_people,
)
