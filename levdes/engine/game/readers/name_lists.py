"""Lists of names, from a checkout's source or from an install's descriptions."""

import re
from collections.abc import Callable, Iterable

from levdes.engine.game.model.colours import COLOURS, SPELLINGS
from levdes.engine.game.readers.cpp import returned_names, strings
from levdes.engine.game.readers.source_files import SourceFiles, read_text
from levdes.engine.game.readers.spells import read_monster_spells, read_schools


def _quoted(elements: Iterable[str]) -> list[str]:
    return strings(" ".join(elements))


def _first_of_each(rows: Iterable[str]) -> list[str]:
    return [name for row in rows for name in strings(row)[:1]]


def _egos(array: str) -> Callable[[SourceFiles], list[str]]:
    def read(files: SourceFiles) -> list[str]:
        text = files.text("mapdef.cc")
        egos = _quoted(files.code("mapdef.cc").array(array))
        is_missile = array.startswith("missile") and egos
        return egos + (re.findall(r'ego_str == "(\w+)"', text) if is_missile else [])

    return read


def _flags(array: str) -> Callable[[SourceFiles], list[str]]:
    def read(files: SourceFiles) -> list[str]:
        return list(filter(None, _quoted(files.code("l-dgn.cc l_dgn.cc luadgn.cc").array(array))))

    return read


def _unrands(files: SourceFiles) -> list[str]:
    listed = re.findall(r"^NAME: *(.*\S)", files.text("art-data.txt"), re.MULTILINE)
    return listed or re.findall(r'^\{?\s*"([^"]+)",\s*"', files.text("unrand.h"), re.MULTILINE)


def _spells(files: SourceFiles) -> list[str]:
    titles = re.findall(
        r'\bSPELL_(?!NO_SPELL)\w+((?:\s*,\s*"[^"]*")+)', files.code("spl-data.h").text
    )
    return list(filter(None, _quoted(titles)))


def _item_classes(files: SourceFiles) -> list[str]:
    code = files.code("item-name.cc itemname.cc invent.cc")
    # The second function gives some classes another name, and leaves the rest to the first.
    bodies = code.function("base_type_string") + code.function("item_class_name")
    named = {member: name for member, name in returned_names(bodies, "OBJ_") if name.islower()}
    return list(named.values())


def _gods(files: SourceFiles) -> list[str]:
    body = files.code("religion.cc").function(r"\bgod_name")
    cases = re.findall(r"case\s+(GOD_\w+)\s*:([^;]*)", body)
    unreal = ("GOD_NO_GOD", "GOD_RANDOM", "GOD_NAMELESS", "GOD_ECUMENICAL")
    # Where a long and a short name are given, the short one is last.
    names = [name for god, text in cases if god not in unreal for name in strings(text)[-1:]]
    return names + (["jiyva"] if "GOD_JIYVA" in body else [])


def _temple_gods(files: SourceFiles) -> list[str]:
    """By their names in the C++, since only their number matters."""
    code = files.code("religion.cc")
    left_out = code.function(r"bool _?is_(?:temple|disabled)_god")
    members = files.code("god-type.h enum.h").enum("god_type")
    gods = [god for god, number in members.items() if number < members.get("NUM_GODS", 0)]
    return [god for god in gods if not re.search(rf"\b{god}\b", left_out)] if left_out else []


def _traps(files: SourceFiles) -> list[str]:
    return _quoted(files.code("describe.cc").array("trap_names"))


def _shops(files: SourceFiles) -> list[str]:
    names = _quoted(files.code("shopping.cc misc.cc").array("_?shop_types"))
    return [name for name in names if not name.startswith("removed ")]


def _clouds(files: SourceFiles) -> list[str]:
    code = files.code("cloud.cc")
    names = _first_of_each(code.array("clouds")) or _quoted(code.array("_terse_cloud_names"))
    return names or [name for _, name in returned_names(code.function("cloud_name"), "CLOUD")]


def _colours(files: SourceFiles) -> list[str]:
    code = files.code("colour.cc" if files.text("colour.cc") else "initfile.cc")
    elements = _quoted(code.array("element_cols")) + re.findall(r'ETC_\w+,\s*"(\w+)"', code.text)
    return [*COLOURS, *SPELLINGS, *elements, *_colours_from_lua(files)] if elements else []


def _colours_from_lua(files: SourceFiles) -> list[str]:
    text = "".join(map(read_text, files.folder.des_files()))
    return re.findall(r"""add_colour\(\s*["'](\w+)""", text)


def _sheet(*tops: str) -> Callable[[SourceFiles], list[str]]:
    """The tiles that these lists name, and those that they include."""

    def read(files: SourceFiles) -> list[str]:
        lists = [f"dc-{top}.txt" for top in tops]
        for name in lists:
            included = re.findall(r"(?m)^\s*%include\s+([\w.-]+)", files.text(f"rltiles/{name}"))
            lists += [other for other in dict.fromkeys(included) if other not in lists]
        return _tiles(files, " ".join(f"rltiles/{name}" for name in lists))

    return read


def _tiles(files: SourceFiles, lists: str = "rltiles/dc-*.txt") -> list[str]:
    names: list[str] = []
    for line in files.text(lists).splitlines():
        first, *rest = line.partition("#")[0].split() or [""]
        if not first.startswith("%") or first in ("%finish", "%repeat", "%syn"):
            names += rest
    return names


def _enchantments(files: SourceFiles) -> list[str]:
    names = _quoted(files.code("mon-ench.cc monster.cc").array("enchant_names"))
    return [name for name in names if name != "none"]


def _skills(files: SourceFiles) -> list[str]:
    return _first_of_each(files.code("skills.cc skills2.cc").array("skills|skill_titles"))


SOURCE_READERS: dict[str, Callable[[SourceFiles], list[str]]] = {
    "weapon_ego": _egos("weapon_brands"),
    "armour_ego": _egos("armour_egos"),
    "missile_ego": _egos("missile_brands"),
    "lflags": _flags("level_flag_names"),
    "bflags": _flags("branch_flag_names"),
    "unrand": _unrands,
    "spell": _spells,
    "monster_spell": read_monster_spells,
    "school": read_schools,
    "god": _gods,
    "temple_god": _temple_gods,
    "trap": _traps,
    "shop": _shops,
    "cloud": _clouds,
    "colour": _colours,
    "tile": _tiles,
    "terrain_tile": _sheet("dngn", "floor", "wall", "feat"),
    "monster_tile": _sheet("player"),
    "item_tile": _sheet("main"),
    "item_class": _item_classes,
    "ench": _enchantments,
    "skill": _skills,
}

# The file of dat/descript that describes each kind, and how its keys end.
DESCRIPTIONS = {
    "monster": ("monsters", ""),
    "item": ("items", ""),
    "unrand": ("unrand", ""),
    "spell": ("spells", " spell"),
    "god": ("gods", ""),
    "cloud": ("clouds", " cloud"),
    "skill": ("skills", ""),
    "branch": ("branches", ""),
}
_RUNES = (
    "abyssal barnacled bone dark decaying demonic fiery glowing golden gossamer icy iron magical"
    " obsidian serpentine silver slimy"
)


def read_described(files: SourceFiles, kind: str) -> list[str]:
    """What the player can look up in the game, which is most of what exists."""
    if kind not in DESCRIPTIONS:
        return []
    name, ending = DESCRIPTIONS[kind]
    text = files.text(f"dat/descript/{name}.txt")
    keys = re.findall(r"^%%%%\n(?:#.*\n|\s*\n)*([^\W_].*)", text, re.MULTILINE)
    if kind == "god":
        keys = [key for key in keys if not key.endswith((" powers", " wrath", " extra"))]
    if kind == "item" and keys:
        keys += [f"manual of {skill}" for skill in read_described(files, "skill")]
    if kind == "item" and "rune of zot" in keys:
        keys += [f"{rune} rune of zot" for rune in _RUNES.split()]
    return [key.strip().removesuffix(ending) for key in keys]
