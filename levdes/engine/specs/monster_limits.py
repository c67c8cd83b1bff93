"""What each kind of monster cannot be, carry or suffer."""

import re

from levdes.engine.specs.base import SpecError, Weighted
from levdes.engine.specs.egos import BODY_ARMOURS
from levdes.engine.specs.items import ItemSpec
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.monster_names import (
    UNDEAD_KINDS,
    MonsterName,
    is_boneless,
    is_dummy,
    leaves_no_corpse,
)
from levdes.engine.specs.spec_words import Span, leading_integer

_ANIMATED = re.compile(r"(?:dancing|spectral) (weapon)|(?:animated |haunted )?(armour)(?: echo)?")
_MOST_HEADS = 20
_HEADS_IN_WORDS = """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
""".split()
_CONDITIONS = {"blind": "blindness", "fear": "fear"}


def check_can_exist(kind: MonsterName, written: Span, lookup: Lookup) -> None:
    if is_dummy(kind.name, lookup):
        message = f"'{kind.name}' only names a family of monsters, and cannot be placed"
        raise SpecError(message, written.offset)
    if kind.name in UNDEAD_KINDS and (reason := _why_not_undead(kind, lookup)):
        raise SpecError(f"'{kind.base}' {reason}, so it makes no {kind.name}", written.offset)
    if heads := re.match(r"(?:spectral )?(.*?)-headed ", written.text.lower()):
        count = leading_integer(heads[1])
        if count > _MOST_HEADS:
            lookup.doubt(written, f"the game gives a {kind.name} at most {_MOST_HEADS} heads")
        elif count < 1 and heads[1] not in _HEADS_IN_WORDS:
            lookup.doubt(written, f"the game cannot read '{heads[1]}' as a number of heads")


def _why_not_undead(kind: MonsterName, lookup: Lookup) -> str:
    if is_dummy(kind.base, lookup) and lookup.has_habit("refuses undead dummies"):
        return "only names a family of monsters"
    if lookup.traits.undead_need_corpses and leaves_no_corpse(kind.base, lookup):
        return "leaves no corpse"
    if kind.name in ("skeleton", "draugr") and is_boneless(kind.base, lookup):
        return "has no bones"
    living = lookup.game.monster(kind.base)
    if living and lookup.has_habit("undead by nature"):
        if kind.name in ("simulacrum", "spectral thing"):
            return "" if living.makes_spectre else "is not alive, or has no attack"
        return "" if living.makes_zombie else "has no body to raise, or no attack"
    return "cannot be raised" if kind.name == "zombie" and living and living.never_zombie else ""


def check_can_carry(
    kind: MonsterName, equipment: tuple[Weighted[ItemSpec], ...], offset: int, lookup: Lookup
) -> None:
    # Some undead and all animated objects take items, although their kind uses none.
    if animated := _ANIMATED.fullmatch(kind.name):
        if lookup.has_habit("defining items"):
            if len(equipment) > 1 and _uses_no_items(kind.name, lookup):
                raise SpecError(f"'{kind.name}' takes only the item that it is made of", offset)
            for item in equipment[0].options:
                if not _can_be_animated(item, animated[1] or animated[2], lookup):
                    raise SpecError(f"'{kind.name}' cannot be made of '{item.name}'", item.offset)
    elif not _uses_no_items(kind.name, lookup):
        return
    elif not re.search("zombie|skeleton|draugr", kind.name):
        raise SpecError(f"'{kind.name}' cannot use items", offset)
    elif lookup.has_habit("arms undead as in life"):
        if not kind.base:
            raise SpecError(f"a {kind.name} uses items only if you say what it was", offset)
        if _uses_no_items(kind.base, lookup):
            raise SpecError(f"'{kind.base}' cannot use items, even as a {kind.name}", offset)


def _can_be_animated(item: ItemSpec, wanted: str, lookup: Lookup) -> bool:
    if not item.category:
        return not (item.random or item.nothing)
    if wanted == "weapon":
        return item.category in ("weapon", "staff")
    base = lookup.game.unrand_base(item.name)
    name, is_known = base or item.name, base or item.random or item.name in lookup.names("armour")
    on_the_body = name.endswith(BODY_ARMOURS) and name not in ("random armour", "random aux armour")
    return item.category == "armour" and (on_the_body or not is_known)


def _uses_no_items(name: str, lookup: Lookup) -> bool:
    monster = lookup.game.monster(name)
    return monster is not None and monster.uses_items is False


def check_can_suffer(kind: MonsterName, enchantment: Span, lookup: Lookup) -> None:
    monster = lookup.game.monster(kind.name)
    if monster and enchantment.text in monster.immune_to:
        condition = _CONDITIONS[enchantment.text]
        lookup.doubt(enchantment, f"'{kind.name}' is immune to {condition}, by the game's own data")
