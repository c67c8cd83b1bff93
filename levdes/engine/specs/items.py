"""The values of ITEM and KITEM, a monster's equipment and a shop's stock."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from levdes.engine.game.game import Game
from levdes.engine.specs.base import DEFAULT_WEIGHT, Parsed, SpecError, UnknownName, Weighted
from levdes.engine.specs.egos import check_ego
from levdes.engine.specs.item_kinds import (
    GLYPHS,
    ItemKind,
    category_of,
    is_item,
    is_unrand,
    read_class,
    unrand_class,
)
from levdes.engine.specs.item_modifiers import check_plus, take_modifiers
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.monster_names import find_kind, has_no_skeleton, is_dummy, leaves_no_corpse
from levdes.engine.specs.spec_words import Span, Words, integer

_RANDOM = ItemKind("random item")
_GOOD = ItemKind("random good item")
_SUPERB = ItemKind("random superb item")
_GOLD = ItemKind("gold", "gold")
_NOTHING = ItemKind("nothing")
_SHORTHANDS = {
    "any": _RANDOM,
    "random": _RANDOM,
    "%": _RANDOM,
    "*": _GOOD,
    "|": _SUPERB,
    "$": _GOLD,
    "gold": _GOLD,
    "nothing": _NOTHING,
}
_SPELT_OUT = {"star_item": _GOOD, "superb_item": _SUPERB}
_OLD_GLYPHS = {
    "O": ItemKind("rune of Zot", "rune"),
    "P": ItemKind("random rune of Zot, or nothing", "rune"),
    "R": ItemKind("random honeycomb or royal jelly", "food"),
    "Z": ItemKind("Orb of Zot", "orb"),
}
_REMAINS = ("corpse", "skeleton", "chunk")


@dataclass(frozen=True, slots=True)
class ItemSpec:
    text: str
    name: str
    """The item's kind, or a phrase that starts with `random`."""
    offset: int = 0
    category: str = ""
    """`weapon`, `potion` and so on, or nothing if it could be anything."""
    quantity: int | None = None
    ego: str = ""
    modifiers: tuple[tuple[str, str], ...] = ()
    """All that were given, in written order: (`plus:`, `3`), (`randart`, ``)."""

    @property
    def nothing(self) -> bool:
        return self.name == _NOTHING.name

    @property
    def random(self) -> bool:
        return self.name.startswith("random ")

    @property
    def glyph(self) -> str:
        """The symbol of its class, or of unknown loot."""
        return GLYPHS.get(self.category) or ("|" if self.name == _SUPERB.name else "*")

    @property
    def label(self) -> str:
        """What to call it in a list or a description."""
        flags = {modifier for modifier, _ in self.modifiers}
        notes: list[str] = [note for note in ("good_item", "randart", "acquire") if note in flags]
        notes += [self.ego] if self.ego not in ("", "none") else []
        count = f"{self.quantity} x " if self.quantity and self.quantity > 1 else ""
        return count + self.name + (f" ({', '.join(notes).replace('_', ' ')})" if notes else "")


@cache
def random_item(glyph: str) -> ItemSpec:
    """What a glyph such as $, %, * or | places."""
    kind = _SHORTHANDS.get(glyph) or _OLD_GLYPHS.get(glyph, _RANDOM)
    return ItemSpec(glyph, kind.name, category=kind.category)


def parse_items(text: str, game: Game) -> Parsed[tuple[Weighted[ItemSpec], ...]]:
    """One set of alternatives for each comma piece: ITEM slots, or the pile of a KITEM."""
    lookup = Lookup(game)
    pieces = Span(text).pieces(",")
    return lookup.parsed(tuple(read_item_slot(piece.words(), lookup) for piece in pieces))


def parse_item_slot(text: str, game: Game) -> Parsed[Weighted[ItemSpec]]:
    """What one call of `item` takes. A comma means nothing here."""
    lookup = Lookup(game)
    return lookup.parsed(read_item_slot(Span(text).words(), lookup))


def read_item_slot(words: Words, lookup: Lookup, separator: str = "/") -> Weighted[ItemSpec]:
    fixed = lookup.takes("item", "fix_slot") and words.take("fix_slot") is not None
    choices = words.split(separator)
    forgiving = lookup.has_habit("drops bad items")
    options: list[tuple[ItemSpec, int]] = []
    reports: list[UnknownName] = []
    # Backwards, since whether a fault counts depends on the choices after it.
    cleared = False
    for choice in reversed(choices):
        own = Lookup(lookup.game)
        if cleared and forgiving:
            option = _read_or_drop(choice, own)
        else:
            option = _read_option(choice, own, cleared)
        reports[:0] = own.unknown
        if option:
            options.insert(0, option)
            cleared = cleared or _clears_faults(option[0])
    lookup.unknown += reports
    return Weighted.of(options, random_item("%"), fixed)


def _clears_faults(spec: ItemSpec) -> bool:
    """Whether reading this makes the game forget a fault in an earlier choice."""
    read_early = any(
        key.startswith(("acquire", "randbook", "parchment")) for key, _ in spec.modifiers
    )
    return not read_early and spec.name not in (_RANDOM.name, _GOOD.name, _SUPERB.name, _GOLD.name)


def _read_or_drop(words: Words, lookup: Lookup) -> tuple[ItemSpec, int] | None:
    written = words.rest
    try:
        option = _read_option(words, lookup)
    except SpecError as error:
        lookup.unknown = [
            UnknownName("item", written.text, error.offset, True, fault=error.message)
        ]
    if not any(name.certain for name in lookup.unknown):
        return option
    lookup.unknown = [replace(name, certain=False, dropped=True) for name in lookup.unknown]
    return None


def _read_option(words: Words, lookup: Lookup, cleared: bool = False) -> tuple[ItemSpec, int]:
    """`cleared` if a later choice makes the game forget the faults that it reads on past."""
    written = words.rest
    weight, offset = lookup.take_weight(words)
    if weight is not None and weight <= 0:
        raise SpecError(f"an item's weight must be above 0, not {weight}", offset)
    given = take_modifiers(words, lookup)
    kind = _read_kind(words, given, lookup)
    if (
        (ego := given.get("ego:"))
        and kind in (_RANDOM, _GOOD, _SUPERB, _GOLD)
        and not _is_acquired(given)
    ):
        message = "an ego needs a weapon, armour or missile, not just any item"
        if not cleared or kind == _GOLD:
            raise SpecError(message, ego.offset)
        lookup.doubt(ego, f"the game ignores this: {message}")
    if cleared and _is_acquired(given):
        lookup.unknown = [replace(name, certain=False) for name in lookup.unknown]
    value = {modifier: span.text if modifier[-1] == ":" else "" for modifier, span in given.items()}
    spec = ItemSpec(
        text=written.text,
        offset=written.offset,
        name=kind.name,
        category=kind.category,
        quantity=integer(value.get("q:", "")),
        ego=value.get("ego:", ""),
        modifiers=tuple(value.items()),
    )
    return spec, weight or DEFAULT_WEIGHT


def _is_acquired(given: Mapping[str, Span]) -> bool:
    return "acquire" in given or "acquire:" in given


def _read_kind(words: Words, given: Mapping[str, Span], lookup: Lookup) -> ItemKind:
    written, ego = words.rest, given.get("ego:")
    name = written.text
    if _is_acquired(given):
        return _RANDOM if name == "any" else _read_class(words, written, lookup)
    if "randbook" in given:
        return ItemKind("random themed book", "book")
    if "parchment" in given:
        return _read_parchment(written, lookup)
    if "deck" in name and lookup.has_habit("decks"):
        return ItemKind(name.replace("any ", "random "), "misc")
    kind = _SHORTHANDS.get(name) or (_SPELT_OUT.get(name) if lookup.says("item", name) else None)
    if kind:
        return kind
    if remains := next((e for e in _REMAINS if name.endswith(e) and lookup.says("item", e)), ""):
        return _read_remains(words, remains, lookup)
    plain = name.lower() in lookup.names("item")
    if not plain and lookup.has_habit("bare unrands") and is_unrand(name, lookup):
        return ItemKind(name.replace("_", " "), unrand_class(name, lookup))
    kind = _read_plain(words, lookup)
    if unrand := given.get("unrand:"):
        if not is_unrand(unrand.text, lookup):
            lookup.check_spaced("unrand", unrand)
        return kind._replace(name=unrand.text.replace("_", " "))
    if plus := given.get("plus:"):
        check_plus(plus, kind.category, lookup)
    if ego:
        check_ego(ego, kind, lookup)
    return kind


def _read_parchment(spell: Span, lookup: Lookup) -> ItemKind:
    name = spell.text.replace("_", " ").lower()
    if name in ("", "any", "random"):
        return ItemKind("random parchment", "book")
    if lookup.has_list("spell"):
        lookup.check_among("spell", Span(name, spell.offset), lookup.names("spell"))
    return ItemKind(f"parchment of {name}", "book")


def _read_plain(words: Words, lookup: Lookup) -> ItemKind:
    written = words.rest
    if not written.text:
        raise SpecError("the item's name is missing", written.offset)
    for prefix in ("cursed ", "damaged "):
        if written.text.startswith(prefix) and lookup.says("item", prefix):
            written = written.after(len(prefix))
    for prefix in ("any ", "random "):
        if written.text.startswith(prefix):
            return _read_class(words, written.after(len(prefix)).trimmed(), lookup)
    # Some early books came in editions: `book of minor magic [frost]`.
    name = re.sub(r"^(book .*) \[.*\]$", r"\1", written.text.lower())
    settled = is_item(name, lookup) or lookup.blame_modifier("item", words.left)
    if not settled and lookup.has_list("item"):
        known = lookup.names("item") | lookup.names("unrand")
        lookup.report("item", written, known, lookup.has_full_list("item"))
    return ItemKind(name, category_of(name, lookup))


def _read_class(words: Words, written: Span, lookup: Lookup) -> ItemKind:
    if not written.text:
        raise SpecError("an item class is missing, such as 'weapon' or 'any'", written.offset)
    if lookup.blame_modifier("item", words.left):
        return _RANDOM
    return read_class(written, lookup)


def _read_remains(words: Words, remains: str, lookup: Lookup) -> ItemKind:
    words.take_all(lookup.traits.modifiers["monster"])
    written = words.rest
    owner = Span(written.text.removesuffix(remains).partition(";")[0].strip(), written.offset)
    category = "food" if remains == "chunk" else "corpse"
    if owner.text in ("", "0", "8", "9"):
        return ItemKind(f"random {remains}", category)
    kind = find_kind(owner.text, lookup)
    if kind is None and not lookup.blame_modifier("item", words.left):
        lookup.report_monster(owner)
    if kind and (
        leaves_no_corpse(kind.name, lookup)
        or is_dummy(kind.name, lookup)
        or (remains == "skeleton" and has_no_skeleton(kind.name, lookup))
        or kind.name == "random nonbase draconian"
    ):
        raise SpecError(f"'{kind.name}' leaves no {remains}", owner.offset)
    return ItemKind(f"{kind.name if kind else owner.text} {remains}", category)
