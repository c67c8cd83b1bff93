"""A name for each spec, which two specs share just when the game makes the same of them."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd

from levdes.engine.specs.base import DEFAULT_WEIGHT, Weighted
from levdes.engine.specs.features import FeatureSpec, Shop
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.monsters import MonsterSpec

_OF_LOOKS = ("tile:", "wtile:", "col:")
_SAID_ELSEWHERE = (
    *("w:", "weight:", "q:", "ego:", "good_item", "randart", "acquire"),
    *("band", "name:", "hd:", "hp:", "att:", "spells:", "place:"),
    *_OF_LOOKS,
)


@lru_cache(maxsize=4096)
def monster_label(spec: MonsterSpec) -> str:
    words = [f"{spec.quantity} x"] if spec.quantity > 1 else []
    words.append(spec.label)
    given = {"hd:": spec.hit_dice, "hp:": spec.hit_points, "place:": spec.place}
    words += (f"{key}{value}" for key, value in given.items() if value)
    words += [f"att:{spec.attitude}"] if spec.attitude != "hostile" else []
    words += _modifiers(spec.modifiers)
    words += sorted(f"spells:{';'.join(spells)}" for spells in spec.spells)
    gear = " . ".join(sorted(map(_alternatives, spec.equipment)))
    return " ".join(words) + (f" ; {gear}" if gear else "")


@lru_cache(maxsize=4096)
def item_label(spec: ItemSpec) -> str:
    no_ego = ["ego:none"] if spec.ego == "none" else []
    return " ".join([spec.label, *no_ego, *_modifiers(spec.modifiers)])


def own_look(spec: MonsterSpec | ItemSpec) -> str:
    """The tile or colour that a spec gives itself, if any."""
    looks = {key + value for key, value in spec.modifiers if key in _OF_LOOKS}
    if isinstance(spec, MonsterSpec) and spec.colour:
        looks.add(f"col:{spec.colour}")
    return f"{spec.name} with {' '.join(sorted(looks))}" if looks else ""


def feature_label(spec: FeatureSpec) -> str:
    """Empty where the terrain's own name says it all."""
    if not (spec.shop or spec.trap or spec.mimic):
        return ""
    words = [spec.label, *([f"mimic:{spec.mimic}"] if spec.mimic else [])]
    if shop := spec.shop:
        given = {"kind:": shop.sign and shop.kind, "name:": shop.name, "suffix:": shop.suffix}
        words += (f"{key}{value}" for key, value in given.items() if value)
    return " ".join(words)


def stock_labels(shop: Shop) -> list[str]:
    terms = {"count:": shop.count, "greed:": shop.greed, "use_all:": shop.use_all}
    said = [f"a shop with {key}{value}" for key, value in terms.items() if value]
    for slot in shop.stock:
        pairs = zip(slot.options, slot.weights, strict=True)
        said += (f"{item_label(item)}{_weight(weight)} in a shop" for item, weight in pairs)
    return said


def _weight(weight: int) -> str:
    return "" if weight == DEFAULT_WEIGHT else f" w:{weight}"


def _modifiers(modifiers: Iterable[tuple[str, str]]) -> list[str]:
    return sorted(key + value for key, value in modifiers if key not in _SAID_ELSEWHERE)


def _alternatives(slot: Weighted[ItemSpec]) -> str:
    weights: dict[str, int] = {}
    for item, weight in zip(slot.options, slot.weights, strict=True):
        weights[item_label(item)] = weights.get(item_label(item), 0) + weight
    unit, even = gcd(*weights.values()), len(set(weights.values())) == 1
    return " | ".join(
        label if even else f"{label} w:{weight // unit}"
        for label, weight in sorted(weights.items())
    )
