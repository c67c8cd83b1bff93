"""Items as loot: by class, quality and number. They are given no value."""

from typing import Literal

from levdes.engine.specs.items import ItemSpec, random_item

Quality = Literal["artefact", "good", "enchanted", "deeper", "ordinary"]

_CLASSES = {"ring": "jewellery", "amulet": "jewellery", "misc": "miscellaneous", "": "any"}
_NO_LOOT = ("corpse", "rune", "gem", "orb")
_IN_HEAPS = ("gold", "missile")
_SUPERB, _STAR = random_item("|").name, random_item("*").name


def class_of(spec: ItemSpec) -> str:
    """By the game's name for it, or `any` where the game chooses."""
    return _CLASSES.get(spec.category, spec.category)


def quality_of(spec: ItemSpec) -> Quality:
    """What the map asks for. The game may make an ordinary item better by chance."""
    given = dict(spec.modifiers)
    if given.keys() & {"randart", "unrand:", "randbook"}:
        return "artefact"
    if spec.name == _SUPERB or given.keys() & {"good_item", "acquire", "acquire:"}:
        return "good"
    if spec.ego not in ("", "none") or given.get("plus:", "").lstrip("0").isdecimal():
        return "enchanted"
    return "deeper" if spec.name == _STAR or "level:" in given else "ordinary"


def quantity_of(spec: ItemSpec) -> int:
    return max(spec.quantity or 1, 1)


def pieces_of(spec: ItemSpec) -> int:
    """Five potions are five, but a heap of gold or darts is one, and a corpse or a rune is none."""
    if spec.nothing or spec.category in _NO_LOOT or ("mimic", "") in spec.modifiers:
        return 0
    return 1 if spec.category in _IN_HEAPS else quantity_of(spec)


def good_pieces_of(spec: ItemSpec) -> int:
    return pieces_of(spec) if quality_of(spec) in ("artefact", "good") else 0
