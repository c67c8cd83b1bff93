"""The modifiers of an item spec, and the values that they may have."""

from collections.abc import Mapping

from levdes.engine.specs.base import SpecError
from levdes.engine.specs.depths import read_level
from levdes.engine.specs.looks import check_tile
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.spec_words import Span, Words, integer

_BOOK_ONLY = frozenset(
    {"disc:", "disc2:", "numspells:", "slevels:", "spell:", "spells:", "title:", "owner:"}
)
_PARCHMENT_ONLY = frozenset({"disc:", "slevel:", "of"})
_NUMERIC = ("q:", "level:", "uniq:", "charges:", "plus:", "numspells:", "slevels:", "mimic:")
_RACES = ("elven", "dwarven", "orcish", "none", "no_race")
_IDENTIFIED = ("type", "pluses", "properties")
_SPECIAL_LEVELS = range(-5, -1)
"""Star, superb, damaged and bad items, as the game numbers them."""
_BOOK_SIZE = 8
_SCHOOLS = (
    *("conjuration", "hexes", "charms", "enchantment", "fire", "ice", "air", "earth", "poison"),
    *("transmutation", "necromancy", "summoning", "translocation", "divination", "holy"),
    *("alchemy", "forgecraft", "random", "tmut", "tloc", "erth", "frge", "chrm", "rndm"),
)
_HIGHEST_PLUS = 30


def take_modifiers(words: Words, lookup: Lookup) -> dict[str, Span]:
    known = lookup.traits.modifiers["item"]
    taken = words.take_all(known - _BOOK_ONLY - _PARCHMENT_ONLY)
    if "randbook" in taken:
        taken |= words.take_all(known & _BOOK_ONLY)
    elif "parchment" in taken:
        taken |= words.take_all(known & _PARCHMENT_ONLY)
    given = {modifier: span for modifier, span in taken.items() if span.text}
    lookup.doubt_numbers(given, _NUMERIC)
    _check_numbers(given, lookup)
    _check_rivals(given, lookup)
    _check_names(given, lookup)
    return given


def _check_numbers(given: Mapping[str, Span], lookup: Lookup) -> None:
    for modifier, span in given.items():
        number = integer(span.text)
        if number is None and modifier == "plus:" and not lookup.has_habit("any plus"):
            raise SpecError(f"'plus:' takes a whole number, not '{span.text}'", span.offset)
        if number is None:
            continue
        if modifier == "level:" and number <= 0 and number not in _SPECIAL_LEVELS:
            raise SpecError(f"an item's level must be above 0, not {number}", span.offset)
        if modifier == "uniq:" and number <= 0:
            raise SpecError(f"'uniq:' must be above 0, not {number}", span.offset)
        if modifier == "numspells:" and not 1 <= number <= _BOOK_SIZE:
            raise SpecError(f"a book holds 1 to {_BOOK_SIZE} spells, not {number}", span.offset)
        if modifier == "slevels:" and number == 0:
            raise SpecError("a book's spell levels cannot add up to 0", span.offset)


def _check_rivals(given: Mapping[str, Span], lookup: Lookup) -> None:
    """The game reads one of each pair, and takes the other for part of the name."""
    rivals = [("good_item", "level:"), ("allow_uniq", "uniq:")]
    rivals += [(way, late) for way in ("acquire", "acquire:") for late in lookup.traits.unacquired]
    for first, second in rivals:
        if first in given and second in given:
            raise SpecError(f"'{second}' cannot go with '{first}'", given[second].offset)


def check_plus(plus: Span, category: str, lookup: Lookup) -> None:
    is_too_high = abs(integer(plus.text) or 0) > _HIGHEST_PLUS
    if is_too_high and category in ("weapon", "armour") and not lookup.has_habit("any plus"):
        raise SpecError(f"a plus on {category} is at most {_HIGHEST_PLUS}", plus.offset)


def _check_names(given: Mapping[str, Span], lookup: Lookup) -> None:
    if place := given.get("place:"):
        read_level(place, lookup)
    if god := given.get("acquire:"):
        lookup.check_spaced("god", god)
    if (race := given.get("race:")) and race.text.lower() not in _RACES:
        raise SpecError(f"'race:' takes one of {', '.join(_RACES)}", race.offset)
    if (ident := given.get("ident:")) and ident.text != "all":
        parts = (*_IDENTIFIED, "curse") if lookup.says("item", "curse") else _IDENTIFIED
        for part in ident.pieces("|"):
            if part.text not in parts:
                message = f"'ident:' takes all, or any of {', '.join(parts)} joined by '|'"
                raise SpecError(message, part.offset)
    for modifier, sheet in (("tile:", "item"), ("wtile:", "monster")):
        if (tile := given.get(modifier)) and given.keys().isdisjoint(("randbook", "parchment")):
            check_tile(tile, lookup, sheet)
    only_ampersands = lookup.traits.exact and lookup.says("item", "&")
    if spells := given.get("spells:") or given.get("spell:"):
        for spell in spells.pieces("&" if "&" in spells.text or only_ampersands else "|"):
            lookup.check_spaced("spell", spell)
    for modifier in ("disc:", "disc2:"):
        if school := given.get(modifier):
            _check_school(school, lookup)
    if properties := given.get("artprops:"):
        _check_properties(properties, lookup)


def _check_school(written: Span, lookup: Lookup) -> None:
    """Any part of a school's name will do, if no other school has it."""
    name, listed = written.text.lower(), lookup.names("school")
    schools = listed or _SCHOOLS
    having = [school for school in schools if name in school]
    # A school has a long name and a short one, and the game counts each sort by itself.
    long_ones = [school for school in having if len(school) > len("conj")]
    if not having:
        lookup.report("spell school", written, schools, lookup.traits.exact)
    elif listed and name not in listed and 1 not in (len(long_ones), len(having) - len(long_ones)):
        raise SpecError(f"'{written.text}' is part of several schools' names", written.offset)


def _check_properties(written: Span, lookup: Lookup) -> None:
    """`rF:2&Fly&Str:-3`."""
    known = lookup.game.artefact_properties
    bounds = {name.lower(): bound for name, bound in known.items()}
    for setting in written.pieces("&"):
        name, _, value = setting.text.partition(":")
        at_value = setting.offset + len(name) + 1
        if name.lower() == "brand":
            raise SpecError("a brand is set with 'ego:', not with 'artprops:'", setting.offset)
        if (number := integer(value or "1")) is None:
            raise SpecError(f"the value of {name} must be a whole number, not '{value}'", at_value)
        if known and name.lower() not in bounds:
            lookup.report("artefact property", Span(name, setting.offset), known, certain=True)
        lowest, highest = bounds.get(name.lower(), (None, None))
        if (lowest is not None and number < lowest) or (highest is not None and number > highest):
            allowed = f"{lowest} or more" if highest is None else f"{lowest} or {highest}"
            raise SpecError(f"{name} can be {allowed}, not {number}", at_value)
