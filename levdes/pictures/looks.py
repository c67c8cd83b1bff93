"""How the console game draws each kind of feature and item, in ASCII and in Unicode."""

from levdes.engine.game.model.terrain import Feature
from levdes.engine.specs.items import ItemSpec
from levdes.pictures.picture import Look

_SYMBOLS_BY_GLYPH = {"\\": "∩", "7": "♣", "8": "ß"}
_SYMBOLS_BY_KIND = {
    "deep_water": "≈",
    "lava": "≈",
    "fountain": "⌠",
    "transporter": "©",
    "landing": "©",
}

# Kinds of item that share a glyph differ in colour.
_ITEM_COLOURS = {
    "weapon": "lightcyan",
    "missile": "cyan",
    "armour": "brown",
    "potion": "lightmagenta",
    "scroll": "white",
    "wand": "lightblue",
    "ring": "lightgreen",
    "jewellery": "green",
    "amulet": "lightgreen",
    "book": "magenta",
    "staff": "brown",
    "rod": "lightcyan",
    "talisman": "lightred",
    "misc": "lightcyan",
    "rune": "magenta",
    "bauble": "lightgreen",
    "gem": "lightgreen",
    "orb": "lightmagenta",
    "food": "brown",
    "corpse": "red",
}
_ITEM_SYMBOLS = {"rune": "φ", "talisman": "%", "corpse": "†", "gem": "♦", "bauble": "•"}


def feature_look(feature: Feature) -> Look:
    symbol = _SYMBOLS_BY_KIND.get(feature.kind) or _SYMBOLS_BY_GLYPH.get(feature.glyph, "")
    if feature.name.endswith("permarock_wall"):
        symbol = "▓"
    return Look(feature.glyph, feature.colour, symbol=symbol)


def item_look(spec: ItemSpec) -> Look:
    colour = _ITEM_COLOURS.get(spec.category, "yellow")
    return Look(spec.glyph, colour, symbol=_ITEM_SYMBOLS.get(spec.category, ""))
