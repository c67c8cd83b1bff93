"""Item names: plain kinds, classes, artefacts and remains."""

from typing import NamedTuple

from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.spec_words import Span


class ItemKind(NamedTuple):
    name: str
    category: str = ""
    """A key of GLYPHS, or nothing if that is not known."""


GLYPHS = {
    "weapon": ")",
    "missile": "(",
    "armour": "[",
    "wand": "/",
    "food": "%",
    "scroll": "?",
    "ring": "=",
    "amulet": '"',
    "jewellery": "=",
    "potion": "!",
    "book": ":",
    "staff": "|",
    "rod": "\\",
    "orb": "0",
    "misc": "}",
    "rune": "}",
    "talisman": "|",
    "gem": "$",
    "bauble": "}",
    "corpse": "%",
    "gold": "$",
}
_CLASS_ALIASES = {
    "magical staff": "staff",
    "miscellaneous": "misc",
    "carrion": "corpse",
    "jewelry": "jewellery",
}
_SUBCLASSES = {
    "manual": "book",
    "fixed theme book": "book",
    "fixed level book": "book",
    "ring": "ring",
    "amulet": "amulet",
    "hex wand": "wand",
    "beam wand": "wand",
    "blast wand": "wand",
    "ally scroll": "scroll",
    "concealment scroll": "scroll",
    "area misc": "misc",
    "ally misc": "misc",
    "control misc": "misc",
    "body armour": "armour",
    "aux armour": "armour",
    "shield": "armour",
}
# How the head of a name ends, by class, for games that do not list their items' classes.
_ENDINGS = {
    "weapon": "sword axe blade club mace flail whip star dagger rapier falchion scimitar sabre "
    "katana knife spear trident trishula halberd glaive bardiche partisan scythe lajatang hammer "
    "quarterstaff bow sling arbalest cannon blowgun scourge",
    "armour": "armour mail robe skin hide scales cloak scarf helmet hat cap gloves boots barding "
    "shield buckler pair",
    "missile": "dart arrow bolt needle stone rock bullet javelin boomerang tomahawk net",
    "book": "book manual parchment",
    "food": "ration",
    "misc": "deck",
    **{word: word for word in ("potion", "scroll", "wand", "ring", "amulet", "rod", "staff")},
    **{word: word for word in ("orb", "rune", "talisman", "gem", "bauble")},
}
_BARE_WORDS = {"orb": "armour", "staff": "weapon"}


def read_class(written: Span, lookup: Lookup) -> ItemKind:
    """What follows `any`."""
    known = _classes(lookup)
    if written.text not in known:
        lookup.report("item class", written, known, lookup.traits.exact)
    return ItemKind(f"random {written.text}", known.get(written.text, ""))


def _classes(lookup: Lookup) -> dict[str, str]:
    classes = {name: name for name in GLYPHS if name not in _SUBCLASSES} | _CLASS_ALIASES
    for name in lookup.traits.missing_item_classes:
        del classes[name]
    if listed := lookup.names("item_class"):
        classes = {name: _CLASS_ALIASES.get(name, name * (name in GLYPHS)) for name in listed}
    return classes | {name: of for name, of in _SUBCLASSES.items() if lookup.says("item", name)}


def category_of(name: str, lookup: Lookup) -> str:
    """The class of an item with this lower-case name."""
    if category := lookup.game.item_class(name):
        return "amulet" if name.startswith("amulet") else _CLASS_ALIASES.get(category, category)
    if name in _BARE_WORDS:
        return _BARE_WORDS[name]
    head = name.partition(" of ")[0]
    return next((of for of, ends in _ENDINGS.items() if head.endswith(tuple(ends.split()))), "")


def is_item(name: str, lookup: Lookup) -> bool:
    known = lookup.names("item")
    # An install describes all runes, manuals and so on under one name.
    return name in known or (name.endswith(" rune of zot") and not lookup.has_full_list("item"))


def is_unrand(written: str, lookup: Lookup) -> bool:
    return _unrand_called(written, lookup) is not None


def unrand_class(written: str, lookup: Lookup) -> str:
    name = _unrand_called(written, lookup) or ""
    return lookup.game.unrand_class(name) or category_of(written.lower().replace("_", " "), lookup)


def _unrand_called(written: str, lookup: Lookup) -> str | None:
    """Artefacts go by their whole name or by its quoted part, apostrophes aside."""
    name = _fold(written)
    known = lookup.names("unrand")
    return min((u for u in known if _fold(u) == name or f'"{name}"' in _fold(u)), default=None)


def _fold(name: str) -> str:
    return name.lower().replace(" ", "_").replace("'", "")
