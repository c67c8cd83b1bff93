"""The names of a checkout's items, put together as the game's own naming code does it."""

import re
from collections.abc import Iterator

from levdes.engine.game.readers.cpp import Code, enclosed, returned_names, strings
from levdes.engine.game.readers.source_files import SourceFiles

# The prefix of a class's C++ names, the class, and how the game completes a name in it.
_FORMS = {
    "WPN": ("weapon", "{}"),
    "ARM": ("armour", "{}"),
    "SHD": ("armour", "{}"),
    "MI": ("missile", "{}"),
    "FOOD": ("food", "{}"),
    "WAND": ("wand", "wand of {}"),
    "POT": ("potion", "potion of {}"),
    "SCR": ("scroll", "scroll of {}"),
    "RING": ("jewellery", "ring of {}"),
    "AMU": ("jewellery", "amulet of {}"),
    "BOOK": ("book", "book of {}"),
    "STAFF": ("staff", "staff of {}"),
    "ROD": ("rod", "rod of {}"),
    "MISC": ("misc", "{}"),
    "TALISMAN": ("talisman", "{}"),
    "RUNE": ("rune", "{} rune of zot"),
    "GEM": ("gem", "{} gem"),
}
# Classes with some names written out whole in the naming code.
_SPELT_OUT = {
    "BOOKS": "book",
    "FOOD": "food",
    "ORBS": "orb",
    "GOLD": "gold",
    "CORPSES": "corpse",
    "BAUBLES": "bauble",
    "GIZMOS": "gizmo",
}
_NAMING_FILES = "item-name.cc item-prop.cc itemname.cc itemprop.cc"
_PAIRS = ("ARM_GLOVES", "ARM_BOOTS")
_NOT_A_NAME = re.compile(r"^(?:buggy|removed) |^book(?: of fixed \w+)?$| bug$")
_NEEDED = {"weapon", "armour", "missile", "wand", "potion", "scroll", "jewellery", "book", "staff"}


def read_items(files: SourceFiles, skills: list[str]) -> tuple[dict[str, str], bool]:
    """The class of each item by name, and whether the game refuses every other name."""
    code = files.code(_NAMING_FILES)
    items: dict[str, str] = {}
    removed = _removed(code)
    for member, name in _full_names(code, removed):
        category = _FORMS[member.partition("_")[0]][0]
        items.setdefault(name, "rod" if name.startswith("rod of") else category)
    for category, name in _spelt_out(code, removed):
        items.setdefault(name.lower(), category)
    items = {name: items[name] for name in items if not _NOT_A_NAME.search(name)}
    if items:
        items |= {
            f"{word} of {skill.lower()}": "book" for word in _manuals(code) for skill in skills
        }
    # Before 0.10 the game compared a spec with a whole description, details and all.
    return items, set(items.values()) >= _NEEDED and "item_kind_by_name" in code.text


def item_members(files: SourceFiles) -> dict[str, str]:
    """Each item's name in the C++, by the name that `read_items` gives it."""
    code = files.code(_NAMING_FILES)
    return {name: member for member, name in reversed(list(_full_names(code, _removed(code))))}


def _full_names(code: Code, removed: set[str]) -> Iterator[tuple[str, str]]:
    pairs = re.findall(
        r"ARM_\w+", " ".join(re.findall(r'if \(([^;{}"]*)\)[^;"]*"pair of "', code.text))
    )
    for member, name in _members(code):
        category, form = _FORMS.get(member.partition("_")[0], ("", ""))
        if member == "MISC_RUNE_OF_ZOT" and "OBJ_RUNES" in code.text:
            continue
        if category and name and member not in removed:
            written = f"pair of {name}" if member in (*_PAIRS, *pairs) else name
            yield from ((member, full) for full in _spellings(member, written.lower(), form))


def _removed(code: Code) -> set[str]:
    """Items that are kept for old saves, in the versions that do not let a vault name them."""
    listed = re.search(r"removed_items\s*=\s*\{(.*?)\};", code.text, re.DOTALL)
    skipped = "all_item_subtypes" in code.function("init_item_name_cache")
    return set(re.findall(r"\w+", listed[1])) if listed and skipped else set()


def _members(code: Code) -> Iterator[tuple[str, str]]:
    for row in code.array(r"[A-Z]\w*_prop"):
        fields = enclosed(row, 0)[0]
        if len(fields) > 1 and fields[1].startswith('"'):
            yield fields[0], "".join(strings(fields[1]))
    yield from returned_names(code.function("_type_name"), "")
    # The second half of this function has the short forms that the inventory uses.
    yield from returned_names(code.function("jewellery_effect_name").split("else")[0], "")


def _spellings(member: str, name: str, form: str) -> Iterator[str]:
    whole = name.startswith(("ring of ", "amulet of "))
    yield name if whole else form.format(name)
    if member.startswith("AMU_THE_") and not whole and not name.startswith("the "):
        yield form.format(f"the {name}")
    elif member == "MISC_RUNE_OF_ZOT":
        yield "rune of zot"


def _by_class(naming: str) -> Iterator[tuple[str, str]]:
    _, *parts = re.split(r"case\s+OBJ_(\w+)\s*:", naming)
    return zip(parts[::2], parts[1::2], strict=True)


def _manuals(code: Code) -> Iterator[str]:
    """What the books about a skill are called. They may have a class, and names, of their own."""
    yield "manual"
    for group, text in _by_class(code.function("sub_type_string")):
        if group != "BOOKS" and "skill_name" in text:
            yield from filter(str.isalpha, strings(text))


def _spelt_out(code: Code, removed: set[str]) -> Iterator[tuple[str, str]]:
    naming = code.function("(?:sub_type_string|::name_aux)")
    for group, text in _by_class(naming):
        if group in _SPELT_OUT:
            named = returned_names(text, "")
            gone = {name for member, name in named if member in removed}
            for name in (name for name in strings(text) if name not in gone):
                if re.fullmatch(r"[A-Za-z][\w' ,.-]+[\w.]", name):
                    yield _SPELT_OUT[group], name
    for name in re.findall(r'"((?!removed)\w+ rod)"', naming):
        yield "rod", name
    if "item_is_rod(*this) ?" in naming:  # rods were once a kind of staff
        for _, name in returned_names(code.function("staff_type_name"), "STAFF"):
            yield "rod", f"rod of {name}"
