"""A game's monsters: from a YAML file each, or from the table in mon-data.h."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from levdes.engine.game.model.colours import source_colour
from levdes.engine.game.model.monster_kind import MonsterKind, guess_monster
from levdes.engine.game.readers.cpp import enclosed, strings
from levdes.engine.game.readers.monster_stats import yaml_fields
from levdes.engine.game.readers.source_files import SourceFiles

_ENTRY = re.compile(r"\{\s*\(?MONS_\w+\)?\s*,")
_LIMB = re.compile(r"(?:tentacle|snaplasher_vine)(?:_segment)?$")
_ALIVE = frozenset(["natural", "demonic", "holy"])
_HABITATS = {
    **{name: name for name in ("land", "water", "lava", "rock", "amphibious", "amphibious_lava")},
    "amphibious_land": "amphibious",
    "amphibious_water": "amphibious",
    "deep_water": "water",
    "eldritch_tentacle": "amphibious",
    "wall": "rock",
    "walls_only": "rock",
}


class _Entry(NamedTuple):
    monster: MonsterKind
    member: str  # its name in the C++, in lower case and with no MONS_
    species: str
    is_giant: bool
    flags: set[str]
    holiness: set[str]
    first_attack: int | None  # its damage, or None if it has no attack


def read_monsters(files: SourceFiles) -> dict[str, tuple[Any, ...]]:
    """The fields of each MonsterKind, by its name in lower case."""
    # Where there are YAML files, mon-data.h is made from them, and may be out of date.
    kinds = list(filter(None, map(_from_yaml, files.texts("dat/mons/*.yaml"))))
    code = files.code("util/mon-gen/header.txt" if kinds else "mon-data.h")
    kinds += _from_table(code.expand(code.text))
    by_member = {kind.member: kind for kind in kinds}
    giants_wade = re.search(r"HT_LAND && \w+ >= SIZE_GIANT", files.text("mon-util.cc"))
    only_living_go_blind = "mons_res_blind" in files.text("mon-util.cc")
    monsters: dict[str, tuple[Any, ...]] = {}
    # Where several forms of a monster share a name, the one whose C++ name is that name has it.
    for kind in sorted(kinds, key=lambda k: k.member != k.monster.name.lower().replace(" ", "_")):
        monster = _with_remains(kind, by_member.get(kind.species))
        monster = monster._replace(immune_to=_immunities(kind, only_living_go_blind))
        if giants_wade and kind.is_giant and monster.habitat == "land":
            monster = monster._replace(habitat="amphibious")
        if not monster.name.startswith("removed "):
            monsters.setdefault(monster.name.lower(), tuple(monster))
    return monsters


def _with_remains(kind: _Entry, species: _Entry | None) -> MonsterKind:
    """A corpse is that of the monster's species, and so are the attacks of its undead."""
    if not species:
        return kind.monster._replace(leaves_corpse=True)
    has_body = kind.flags.isdisjoint(("no_zombie", "insubstantial")) and not _LIMB.search(
        kind.member
    )
    is_flesh = "natural" in kind.holiness or species.monster.leaves_corpse
    has_soul = bool(kind.holiness & _ALIVE) and kind.member != "orc_apostle"
    has_soul = has_soul and species.member != "pandemonium_lord"
    return kind.monster._replace(
        species=species.monster.name,
        leaves_corpse=species.monster.leaves_corpse,
        makes_zombie=bool(has_body and is_flesh and species.first_attack),
        makes_spectre=has_soul and species.first_attack is not None,
    )


def _immunities(kind: _Entry, only_living_go_blind: bool) -> tuple[str, ...]:
    is_eyeless = only_living_go_blind and not kind.holiness.isdisjoint(("nonliving", "plant"))
    immune = {
        "blind": "unblindable" in kind.flags or is_eyeless,
        "fear": bool(kind.holiness) and kind.holiness.isdisjoint(_ALIVE),
    }
    return tuple(name for name, is_immune in immune.items() if is_immune)


def _from_yaml(text: str) -> _Entry | None:
    fields = yaml_fields(text)
    name = fields.get("name")
    if not name:
        return None
    glyph = re.search(r"char: *[\"']?(.)", fields.get("glyph", ""))
    colour = re.search(r"colour: *[\"']?(\w+)", fields.get("glyph", ""))
    flags = set(re.findall(r"\w+", fields.get("flags", "")))
    attack = re.search(r"type: *(\w+)[^}]*?damage: *(\d{1,6})", fields.get("attacks", ""))
    monster = _kind(
        name,
        (glyph[1] if glyph else "", colour[1] if colour else ""),
        flags,
        habitat=fields.get("habitat", "land"),
        uses=fields.get("uses", "nothing"),
        leaves_corpse=fields.get("has_corpse", "").lower() in ("true", "yes"),
    )
    member = fields.get("enum", name.lower().replace(" ", "_"))
    return _Entry(
        monster,
        member,
        fields.get("species", member),
        fields.get("size") == "giant",
        flags,
        set(re.findall(r"\w+", fields.get("holiness", "natural"))),
        int(attack[2]) if attack and attack[1] != "none" else None,
    )


def _from_table(text: str) -> Iterator[_Entry]:
    has_threat_flag = "M_NO_THREAT" in text or "M_NOT_DANGEROUS" in text
    for entry in _ENTRY.finditer(text):
        fields = enclosed(text, entry.start())[0]
        if len(fields) < 5 or not any(strings(fields[3])):
            continue
        glyph, colour, rest = fields[1].strip("()"), fields[2].strip("()"), ", ".join(fields[4:])
        flags = {flag.lower() for flag in re.findall(r"\b(?:M|FL)_(\w+)", rest)}
        if "not_dangerous" in flags or ("no_exp_gain" in flags and not has_threat_flag):
            flags.add("no_threat")
        habitat = re.search(r"\bHT_(\w+)", rest)
        uses = re.search(r"\bMONUSE_(\w+)", rest)
        monster = _kind(
            strings(fields[3])[0],
            (glyph[1:-1].removeprefix("\\"), colour),
            flags,
            habitat=habitat[1].lower() if habitat else "land",
            uses=uses[1].lower() if uses else None,
            leaves_corpse=not re.search(r"CE_NOCORPSE|MST_\w+,\s*false", rest),
        )
        # Its own name comes first, then its genus and its species.
        members = [name.lower() for name in re.findall(r"\bMONS_(\w+)", f"{fields[0]} {rest}")]
        attack = re.search(r"\bAT_(?!NONE|NO_ATK)\w+,\s*AF_\w+,\s*(\d{1,6})", rest)
        yield _Entry(
            monster,
            members[0],
            members[:3][-1],
            bool(re.search("SIZE_(GIANT|HUGE)", rest)),
            flags,
            {name.lower() for name in re.findall(r"\bMH_(\w+)", rest)},
            int(attack[1]) if attack else None,
        )


def _kind(
    name: str,
    look: tuple[str, str],
    flags: set[str],
    *,
    habitat: str,
    uses: str | None,
    leaves_corpse: bool,
) -> MonsterKind:
    # Pictures are ASCII: an accented letter loses its accent, and other signs take a guess.
    glyph, colour = unicodedata.normalize("NFKD", look[0])[:1], look[1]
    if not re.fullmatch("[!-~]", glyph):
        glyph = guess_monster(name).glyph
    return MonsterKind(
        name=name,
        glyph=glyph,
        colour=source_colour(colour, "lightgrey"),
        habitat="amphibious" if "amphibious" in flags else _HABITATS.get(habitat, "unknown"),
        flies=not flags.isdisjoint(("flies", "fly", "levitate", "winged")),
        unique="unique" in flags,
        stationary="stationary" in flags,
        firewood=flags >= {"stationary", "no_threat"} and "tentacle" not in name,
        uses_items=None if uses is None else uses not in ("nothing", "open_doors", "eats_items"),
        can_spawn="cant_spawn" not in flags,
        leaves_corpse=leaves_corpse,
        boneless="no_skeleton" in flags,
        never_zombie="no_zombie" in flags,
    )
