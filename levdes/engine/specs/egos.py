"""Which egos the game lets which items have."""

from levdes.engine.specs.base import SpecError
from levdes.engine.specs.item_kinds import ItemKind
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.spec_words import Span

_CLASSES = ("weapon", "armour", "missile")

_FEET = ("boots", "barding")
_HEAD = ("helmet", "hat", "cap")
_BACK = ("cloak", "scarf")
_OFFHAND = ("shield", "buckler", "orb")
BODY_ARMOURS = ("armour", "mail", "robe", "skin", "scales")
_LAUNCHERS = ("bow", "sling", "arbalest", "cannon")
# By the last word of the item's name. Where releases differ, whatever any of them allows.
_ONLY_ON = {
    "flying": BODY_ARMOURS + _FEET,
    "stealth": (*_FEET, *_BACK, *_HEAD, "gloves"),
    "invisibility": _BACK,
    **dict.fromkeys(("running", "jumping", "rampaging", "earth"), _FEET),
    **dict.fromkeys(("preservation", "corrosion_resistance"), (*_BACK, *_OFFHAND, "armour")),
    **dict.fromkeys(("reflection", "protection"), _OFFHAND),
    **dict.fromkeys(("hurling", "fire", "parrying"), ("gloves",)),
    **dict.fromkeys(("see_invisible", "intelligence", "sniping", "ice"), _HEAD),
    **dict.fromkeys(("repulsion", "harm", "shadows", "cloud_immunity"), ("scarf",)),
    **dict.fromkeys(("wrath", "mayhem", "guile", "energy"), ("orb",)),
    "light": ("orb", "helmet"),
}
_MELEE_ONLY = ("vampirism", "pain", "distortion", "spectral", "reaping")
_RETIRED = "returning reaching orc_slaying dragon_slaying evasion flame frost"
_DARTS_ONLY = ("curare", "datura", "paralysis")
_DRAWN_FROM = {
    "random shield": ("buckler", "kite shield", "tower shield"),
    "random body armour": ("robe", "plate armour"),
    "random aux armour": ("cloak", "helmet", "gloves", "boots"),
}
"""For these the game draws a kind as it reads the spec, and then tests the ego on that."""


def check_ego(ego: Span, kind: ItemKind, lookup: Lookup) -> None:
    if kind.category and kind.category not in _CLASSES:
        message = f"only weapons, armour and missiles take an ego, not '{kind.name}'"
        raise SpecError(message, ego.offset)
    name = ego.text.lower() if lookup.takes("item", "race:") else ego.text
    if name == "none":
        return
    egos = {category: lookup.names(f"{category}_ego") for category in _CLASSES}
    takers = [category for category in _CLASSES if name in egos[category]]
    certain = lookup.has_full_list("weapon_ego")
    if not takers and lookup.has_list("weapon_ego"):
        known = egos.get(kind.category) or frozenset().union(*egos.values())
        lookup.report("ego", ego, known, certain)
    elif takers and kind.category not in ("", *takers):
        message = f"the {takers[0]} ego '{name}' cannot go on '{kind.name}'"
        # New egos keep coming, but our lists of the old ones are whole.
        if certain or lookup.traits.manuals_of_2009:
            raise SpecError(message, ego.offset)
        lookup.doubt(ego, message)
    elif _is_misfit(name, kind, lookup):
        raise SpecError(f"the ego '{name}' cannot go on '{kind.name}'", ego.offset)
    elif kind.name.startswith("random ") and lookup.traits.manuals_of_2009:
        lookup.doubt(ego, "the manuals of this era allow an ego only on an item that is named")


def _is_misfit(ego: str, kind: ItemKind, lookup: Lookup) -> bool:
    if any(ego in (lookup.game.misfit_egos(each) or ()) for each in _DRAWN_FROM.get(kind.name, ())):
        return True
    if (misfits := lookup.game.misfit_egos(kind.name)) is not None:
        return ego in misfits
    return lookup.traits.usual_egos and not _fits(ego, kind)


def _fits(ego: str, kind: ItemKind) -> bool:
    if kind.name.startswith("random "):
        return True
    if kind.category == "armour":
        return ego not in _ONLY_ON or kind.name.endswith(_ONLY_ON[ego])
    if kind.category == "missile":
        refused = ("chaos", "silver") if kind.name == "dart" else _DARTS_ONLY
        return ego not in ("flame", "frost", *refused)
    if kind.category == "weapon":
        wrong_kind = _MELEE_ONLY if kind.name.endswith(_LAUNCHERS) else ("penetration",)
        too_fast = (kind.name, ego) == ("quick blade", "speed")
        return ego not in (*wrong_kind, *_RETIRED.split()) and not too_fast
    return True
