"""The numbers of a game's monsters, and how it makes XP of them."""

import re
from collections.abc import Iterator
from typing import Any

from levdes.engine.game.bestiary.experience import MonsterStats
from levdes.engine.game.readers.cpp import Code, enclosed, strings, with_plain_macros
from levdes.engine.game.readers.source_files import SourceFiles

_NUMBER = re.compile(r"\d{1,6}")
_FORMULA = re.compile(r"\(16 \+ maxhp\) \* hd \* hd / 10")
_UNEQUIPPED = ("nothing", "open_doors")
_TABLE_FIELDS = 24


def read_monster_stats(files: SourceFiles) -> dict[str, MonsterStats]:
    """By the monster's name in the C++, such as MONS_ORC."""
    books = _read_spell_books(files)
    found = [_from_yaml(text, books) for text in files.texts("dat/mons/*.yaml")]
    code = Code(with_plain_macros(files.text("" if found else "mon-data.h")), files.save_version)
    by_member = dict(filter(None, [*found, *_from_table(code.expand(code.text), books)]))
    return {
        member: stats._replace(
            species=by_member.get(stats.species, stats).name, flags=_with_variation(stats)
        )
        for member, stats in by_member.items()
        if not stats.name.startswith("removed ")
    }


def read_experience(files: SourceFiles, by_member: dict[str, MonsterStats]) -> tuple[Any, ...]:
    """The fields of an Experience."""
    code = files.code("mon-util.cc")
    body = code.function(r"\bexp(?:er)?_value")
    rule = "formula" if _FORMULA.search(body) else "listed" if "_mons_exp(" in body else ""
    names = _spell_names(files) if rule == "formula" else {}
    danger = {
        names.get(spell, spell): int(percent)
        for cases, percent in re.findall(r"((?:case SPELL_\w+:\s*)+)diff \+= (\d{1,3})", body)
        for spell in re.findall(r"SPELL_\w+", cases)
    }
    undead = re.findall(r"(MONS_\w+),\s*(\d{1,4})", code.function("derived_undead_avg_hp"))
    hit_points = {by_member[m].name: int(tenths) / 10 for m, tenths in undead if m in by_member}
    return rule, danger, hit_points


def yaml_fields(text: str) -> dict[str, str]:
    # A value runs on through indented lines and list items, in either of YAML's styles.
    bare = re.sub(r"(?m)(?:^|\s)#.*", "", text)
    pairs = re.findall(r"^(\w+) *:(.*(?:\n[ -].*)*)", bare, re.MULTILINE)
    return {key: value.strip().strip("\"'") for key, value in pairs}


def _spell_names(files: SourceFiles) -> dict[str, str]:
    named = re.findall(r'(SPELL_\w+),\s*"([^"\n]*)"', files.text("spl-data.h"))
    return {member: name.lower() for member, name in named}


def _read_spell_books(files: SourceFiles) -> dict[str, tuple[str, ...]]:
    names = _spell_names(files)
    parts = re.split(r"\b(MST_\w+)", Code(files.text("mon-spell.h"), files.save_version).text)
    return {
        book: tuple(names.get(spell, spell) for spell in re.findall(r"\bSPELL_\w+", listed))
        for book, listed in zip(parts[1::2], parts[2::2], strict=True)
    }


def _from_yaml(text: str, books: dict[str, tuple[str, ...]]) -> tuple[str, MonsterStats] | None:
    fields = yaml_fields(text)
    numbers = [fields.get(key, "") for key in ("hd", "hp_10x")]
    numbers += [fields.get("exp", fields.get("xp_mult", "10")), fields.get("speed", "10")]
    if not fields.get("name") or not all(map(_NUMBER.fullmatch, numbers)):
        return None
    hit_dice, tenths, xp, speed = map(int, numbers)
    member = fields.get("enum", fields["name"].replace(" ", "_"))
    implied = {
        "natural": "natural" in fields.get("holiness", "natural"),
        "corpse": fields.get("has_corpse", "").lower() in ("true", "yes"),
        "equipped": fields.get("uses", "nothing") not in _UNEQUIPPED,
        "varies": fields.get("exp_is_mult", "").lower() in ("true", "yes"),
    }
    return f"MONS_{member.upper()}", MonsterStats(
        name=fields["name"],
        species=f"MONS_{fields.get('species', member).upper()}",
        hit_dice=hit_dice,
        hit_points=tenths / 10,
        xp=xp,
        speed=speed,
        damage=sum(map(int, re.findall(r"damage: *(\d{1,6})", fields.get("attacks", "")))),
        spells=books.get(f"MST_{fields.get('spells', '').upper()}", ()),
        flags=_flags(re.findall(r"\w+", fields.get("flags", "")), implied),
    )


def _from_table(text: str, books: dict[str, tuple[str, ...]]) -> Iterator[tuple[str, MonsterStats]]:
    for entry in re.finditer(r"\{\s*\(?MONS_\w+\)?\s*,", text):
        fields = [field.strip("()") for field in enclosed(text, entry.start())[0]]
        if len(fields) < _TABLE_FIELDS or not strings(fields[3]):
            continue
        numbers = [fields[index] for index in (12, 13, 6, 21)]
        if not all(map(_NUMBER.fullmatch, numbers)):
            continue
        hit_dice, tenths, xp, speed = map(int, numbers)
        implied = {
            "natural": "MH_NATURAL" in fields[9],
            "corpse": fields[17] == "true",
            "equipped": fields[23].lower().removeprefix("monuse_") not in _UNEQUIPPED,
        }
        stats = MonsterStats(
            name=strings(fields[3])[0],
            species=fields[8],
            hit_dice=hit_dice,
            hit_points=tenths / 10,
            xp=xp,
            speed=speed,
            damage=sum(map(int, re.findall(r"\b\d{1,6}\b", fields[11]))),
            spells=books.get(fields[16], ()),
            flags=_flags(re.findall(r"\bm_(\w+)", fields[4].lower()), implied),
        )
        yield fields[0], stats


def _flags(written: list[str], implied: dict[str, bool]) -> frozenset[str]:
    return frozenset([*written, *(flag for flag, holds in implied.items() if holds)])


def _with_variation(stats: MonsterStats) -> frozenset[str]:
    """The game makes each ghost and the like afresh, but gives an ugly thing only a colour."""
    made_afresh = "ghost_demon" in stats.flags and not stats.name.endswith("ugly thing")
    varies = made_afresh or stats.name.endswith(("shapeshifter", "mutant beast"))
    return stats.flags | {"varies"} if varies else stats.flags
