"""The values of MONS and KMONS."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from levdes.engine.game.game import Game
from levdes.engine.specs.base import DEFAULT_WEIGHT, Parsed, SpecError, Weighted
from levdes.engine.specs.depths import read_level
from levdes.engine.specs.items import ItemSpec, read_item_slot
from levdes.engine.specs.looks import check_colour, check_tile
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.monster_names import (
    NOTHING,
    RANDOM,
    UNDEAD_KINDS,
    MonsterName,
    find_kind,
    is_boneless,
    is_dummy,
    leaves_no_corpse,
)
from levdes.engine.specs.spec_words import Span, Words, integer, leading_integer

_GLYPH_PICKS = {
    "0": RANDOM.name,
    "9": "random monster, out of depth",
    "8": "random monster, far out of depth",
}
_ATTITUDES = ("hostile", "friendly", "neutral", "good_neutral", "strict_neutral", "fellow_slime")
_SUMMON_TYPES = ("clone", "animate", "chaos", "miscast", "zot", "wrath", "aid")
_NAME_FORMS = re.compile(r"n_...|name_\w+")
_EQUIPMENT_SLOTS = 12
_PEOPLES = "draconian|demonspawn"


@dataclass(frozen=True, slots=True)
class MonsterSpec:
    text: str
    name: str
    """The game's kind (`zombie` for an orc zombie), or a phrase that starts with `random`."""
    offset: int = 0
    base: str = ""
    """What an undead or a statue was made from, or a draconian's colour."""
    band: bool = False
    quantity: int = 1
    equipment: tuple[Weighted[ItemSpec], ...] = ()
    colour: str = ""
    title: str = ""
    """What `name:` calls it."""
    attitude: str = "hostile"
    place: str = ""
    """The level whose monsters it is drawn from."""
    hit_dice: int | None = None
    hit_points: int | None = None
    spells: tuple[tuple[str, ...], ...] = ()
    """Spell sets, of which it gets one."""
    modifiers: tuple[tuple[str, str], ...] = ()
    """The rest, in written order: (`god:`, `trog`), (`patrolling`, ``)."""

    @property
    def nothing(self) -> bool:
        return self.name == NOTHING.name

    @property
    def random(self) -> bool:
        return self.name.startswith("random ")

    @property
    def label(self) -> str:
        """What to call it in a list or a description."""
        kind = self.name
        if self.base and kind == "spectral thing":
            kind = f"spectral {self.base}"
        elif self.base:
            kind = f"{self.base} {kind}" if kind in UNDEAD_KINDS else f"{kind} ({self.base})"
        kind += " band" if self.band else ""
        return f"{self.title} ({kind})" if self.title else kind


def random_monster(glyph: str) -> MonsterSpec:
    """What the glyphs 0, 9 and 8 place."""
    return MonsterSpec(glyph, _GLYPH_PICKS.get(glyph, RANDOM.name))


def parse_monsters(text: str, game: Game) -> Parsed[tuple[Weighted[MonsterSpec], ...]]:
    """One set of alternatives for each comma piece: MONS slots, or KMONS fallbacks."""
    lookup = Lookup(game)
    return lookup.parsed(tuple(_read_slot(piece, lookup) for piece in Span(text).pieces(",")))


def parse_monster_slot(text: str, game: Game) -> Parsed[Weighted[MonsterSpec]]:
    """What one call of `mons` takes. A comma means nothing here."""
    lookup = Lookup(game)
    return lookup.parsed(_read_slot(Span(text), lookup))


def _read_slot(span: Span, lookup: Lookup) -> Weighted[MonsterSpec]:
    words = span.words()
    fixed = lookup.takes("monster", "fix_slot") and words.take("fix_slot") is not None
    options = [_read_option(option, lookup) for option in words.split("/")]
    # Each list of items makes the game forget that an earlier monster could not use its own.
    if equipped := [spec for spec, _ in options if spec.equipment]:
        _check_can_carry(equipped[-1], lookup)
    return Weighted.of(options, random_monster("0"), fixed)


def _read_option(whole: Words, lookup: Lookup) -> tuple[MonsterSpec, int]:
    written = whole.rest
    # Spell lists hold semicolons too, so they go before the equipment is cut off.
    books = whole.take_each("spells:") if lookup.takes("monster", "spells:") else []
    spells = tuple(_read_spells(book, lookup) for book in books)
    words, equipment = _split_equipment(whole, lookup)
    weight = _read_weight(words, lookup)
    taken = _take_modifiers(words, lookup)
    quantity = _take_quantity(words)
    value = {modifier: span.text for modifier, span in taken.items()}
    kind = _read_kind(words, value.get("place:", ""), lookup)
    if equipment and kind.name.startswith("random ") and not re.search(_PEOPLES, kind.name):
        raise SpecError("a random monster cannot be given items", written.offset)
    colour = value.get("col:", "")
    spec = MonsterSpec(
        text=written.text,
        offset=written.offset,
        name=kind.name,
        base=kind.base,
        band="band" in taken,
        quantity=quantity,
        equipment=equipment,
        colour=kind.colour if colour in ("", "any") else colour,
        title=value.get("name:", "").replace("_", " "),
        attitude=value["att:"] if value.get("att:") in _ATTITUDES else "hostile",
        place=value.get("place:", ""),
        hit_dice=integer(value.get("hd:", "")),
        hit_points=integer(value.get("hp:", "")),
        spells=spells,
        modifiers=tuple((key, text if key.endswith(":") else "") for key, text in value.items()),
    )
    return spec, weight


def _read_weight(words: Words, lookup: Lookup) -> int:
    if not lookup.has_habit("zero weights"):
        return lookup.take_positive_weight(words)
    weight, _ = lookup.take_weight(words)
    return DEFAULT_WEIGHT if weight is None else weight


def _split_equipment(whole: Words, lookup: Lookup) -> tuple[Words, tuple[Weighted[ItemSpec], ...]]:
    parts = whole.split(";")
    if not parts:
        raise SpecError("a monster is missing here", whole.rest.offset)
    if len(parts) > 2:
        message = "a monster takes one ';': part its items with '.', and alternatives with '|'"
        raise SpecError(message, parts[2].rest.offset)
    pieces = parts[1].split(".") if len(parts) == 2 else []
    if len(pieces) > _EQUIPMENT_SLOTS:
        message = f"a monster carries at most {_EQUIPMENT_SLOTS} items"
        raise SpecError(message, pieces[_EQUIPMENT_SLOTS].rest.offset)
    return parts[0], tuple(read_item_slot(piece, lookup, separator="|") for piece in pieces)


def _take_modifiers(words: Words, lookup: Lookup) -> dict[str, Span]:
    for prefix in ("ench:", "perm_ench:"):
        if lookup.takes("monster", prefix):
            for enchantment in words.take_each(prefix):
                _check_enchantment(enchantment, 3 if prefix == "ench:" else 2, lookup)
    taken = words.take_all(lookup.traits.modifiers["monster"])
    given = {modifier: span for modifier, span in taken.items() if span.text}
    lookup.doubt_numbers(given, ("hd:", "hp:", "dur:"))
    _check_companions(given)
    _check_values(given, lookup)
    return given


def _check_companions(given: Mapping[str, Span]) -> None:
    """Some modifiers are read only beside another."""
    for modifier, span in given.items():
        needed = "name:" if _NAME_FORMS.fullmatch(modifier) else ""
        needed = "god:" if modifier == "god_gift" else needed
        if needed and needed not in given:
            raise SpecError(f"'{modifier}' needs '{needed}' beside it", span.offset)
    duration = integer(given["dur:"].text) if "dur:" in given else None
    for modifier in ("sum:", "nas:"):
        if modifier in given and not 1 <= (duration or 0) <= 6:
            message = f"'{modifier}' marks a summon, which needs 'dur:' from 1 to 6"
            raise SpecError(message, given[modifier].offset)


def _check_values(given: Mapping[str, Span], lookup: Lookup) -> None:
    if place := given.get("place:"):
        read_level(place, lookup)
    if (colour := given.get("col:")) and colour.text != "any":
        check_colour(colour, lookup)
    if god := given.get("god:"):
        lookup.check_spaced("god", god)
    if tile := given.get("tile:"):
        check_tile(tile, lookup, "monster")
    if (summon := given.get("sum:")) and summon.text not in _SUMMON_TYPES:
        lookup.check_spaced("spell", summon)
    if (attitude := given.get("att:")) and not lookup.says("monster", attitude.text):
        lookup.check_among("attitude", attitude, _ATTITUDES)


def _check_enchantment(span: Span, most_parts: int, lookup: Lookup) -> None:
    parts = span.pieces(":")
    if not 1 <= len(parts) <= most_parts:
        message = f"an enchantment is a name and at most {most_parts - 1} numbers, joined by ':'"
        raise SpecError(message, span.offset)
    lookup.check("ench", parts[0])
    for number in parts[1:]:
        if integer(number.text) is None:
            raise SpecError(f"'{number.text}' should be a whole number", number.offset)


def _read_spells(book: Span, lookup: Lookup) -> tuple[str, ...]:
    """Each is `name`, or later `name.frequency.flag.flag`."""
    spells = []
    for slot in book.pieces(";"):
        parts = slot.pieces(".") if lookup.says("monster", "wizard") else [slot]
        if not parts or slot.text.lower().replace("_", " ") in (".", "none", "no spell"):
            continue
        spells.append(lookup.check_spaced("spell", parts[0]))
        if len(parts) > 1 and leading_integer(parts[1].text) <= 0:
            message = f"a spell's frequency must be a number above 0, not '{parts[1].text}'"
            raise SpecError(message, parts[1].offset)
        for flag in parts[2:]:
            if not lookup.says("monster", flag.text.lower().replace("_", " ")):
                lookup.doubt(flag, f"the game ignores '{flag.text}', which is no spell flag")
    return tuple(spells)


def _take_quantity(words: Words) -> int:
    filled = [word for word in words.left if word.text]
    if len(filled) < 2 or not re.fullmatch("[0-9]+", filled[0].text):
        return 1
    words.left.remove(filled[0])
    count = leading_integer(filled[0].text)
    return count if 1 <= count <= 99 else 1


def _read_kind(words: Words, place: str, lookup: Lookup) -> MonsterName:
    written = words.rest
    if place and written.text not in ("8", "9"):
        # Beside a place the game heeds only a kind of undead, and ignores any other word.
        made = find_kind(f"orc {written.text}", lookup)
        undead = made.name if made and made.name in UNDEAD_KINDS else "monster"
        if undead == "monster" and written.text not in ("", "0", "any", "random"):
            lookup.doubt(written, f"beside 'place:' the game ignores '{written.text}'")
        return MonsterName(f"random {undead} of {place}")
    if written.text in _GLYPH_PICKS:
        return MonsterName(_GLYPH_PICKS[written.text])
    if not written.text:
        raise SpecError("the monster's name is missing", written.offset)
    kind = find_kind(written.text, lookup)
    if kind is None and not lookup.blame_modifier("monster", words.left):
        lookup.report_monster(written)
    if kind:
        _check_can_exist(kind, written.offset, lookup)
    return kind or MonsterName(written.text)


def _check_can_exist(kind: MonsterName, offset: int, lookup: Lookup) -> None:
    if is_dummy(kind.name, lookup):
        message = f"'{kind.name}' only names a family of monsters, and cannot be placed"
        raise SpecError(message, offset)
    if kind.name in UNDEAD_KINDS and (reason := _why_not_undead(kind, lookup)):
        raise SpecError(f"'{kind.base}' {reason}, so it makes no {kind.name}", offset)


def _why_not_undead(kind: MonsterName, lookup: Lookup) -> str:
    if is_dummy(kind.base, lookup) and lookup.has_habit("refuses undead dummies"):
        return "only names a family of monsters"
    if lookup.traits.undead_need_corpses and leaves_no_corpse(kind.base, lookup):
        return "leaves no corpse"
    if kind.name in ("skeleton", "draugr") and is_boneless(kind.base, lookup):
        return "has no bones"
    living = lookup.game.monster(kind.base)
    return "cannot be raised" if kind.name == "zombie" and living and living.never_zombie else ""


def _check_can_carry(spec: MonsterSpec, lookup: Lookup) -> None:
    # Some undead and all animated objects take items, although their kind uses none.
    if not _uses_no_items(spec.name, lookup):
        return
    if re.search("zombie|skeleton|draugr", spec.name):
        if lookup.has_habit("arms undead as in life") and _uses_no_items(spec.base, lookup):
            raise SpecError(f"'{spec.base}' cannot use items, even as a {spec.name}", spec.offset)
    elif not (made_of := re.search("weapon|armour", spec.name)):
        raise SpecError(f"'{spec.name}' cannot use items", spec.offset)
    elif lookup.has_habit("defining items") and len(items := spec.equipment[0].options) == 1:
        fitting = ("weapon", "staff") if made_of[0] == "weapon" else ("armour",)
        if items[0].category not in ("", *fitting):
            raise SpecError(f"'{spec.name}' cannot be made of '{items[0].name}'", items[0].offset)


def _uses_no_items(name: str, lookup: Lookup) -> bool:
    monster = lookup.game.monster(name)
    return monster is not None and monster.uses_items is False
