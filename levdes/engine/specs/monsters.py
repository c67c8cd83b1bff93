"""The values of MONS and KMONS."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from levdes.engine.game.game import Game
from levdes.engine.specs.base import DEFAULT_WEIGHT, Parsed, SpecError, Weighted
from levdes.engine.specs.depths import read_level
from levdes.engine.specs.items import ItemSpec, read_item_slot
from levdes.engine.specs.looks import check_colour, check_tile
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.monster_limits import check_can_carry, check_can_exist, check_can_suffer
from levdes.engine.specs.monster_names import NOTHING, RANDOM, UNDEAD_KINDS, MonsterName, find_kind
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
_ONE_OF_EACH = (
    ("name_suffix", "n_suf", "name_adjective", "n_adj", "name_replace", "n_rpl"),
    ("name_definite", "n_the"),
    ("name_descriptor", "n_des"),
    ("name_species", "n_spe"),
    ("name_zombie", "n_zom"),
    ("name_nocorpse", "n_noc"),
)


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
    def is_left_to_the_game(self) -> bool:
        """Whether the game chooses its kind, or what it was in life."""
        unnamed = not self.base or self.base.startswith("random ")
        return self.random or (unnamed and self.name in UNDEAD_KINDS)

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


@cache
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
        last = equipped[-1]
        check_can_carry(MonsterName(last.name, last.base), last.equipment, last.offset, lookup)
    return Weighted.of(options, random_monster("0"), fixed)


def _read_option(whole: Words, lookup: Lookup) -> tuple[MonsterSpec, int]:
    written = whole.rest
    # Spell lists hold semicolons too, so they go before the equipment is cut off.
    books = whole.take_each("spells:") if lookup.takes("monster", "spells:") else []
    spells = tuple(_read_spells(book, lookup) for book in books)
    words, equipment = _split_equipment(whole, lookup)
    weight = _read_weight(words, lookup)
    # The game looks for a count once the plain flags are gone, so `8 hd:5` is eight of nothing.
    taken = words.take_all(set(filter(_is_read_early, lookup.traits.modifiers["monster"])))
    quantity = _take_quantity(words)
    enchantments = _take_enchantments(words, lookup)
    taken = _take_modifiers(words, taken, lookup)
    value = {modifier: span.text for modifier, span in taken.items()}
    if quantity in (8, 9) and not words.rest.text and "place:" not in value:
        message = f"the game reads this {quantity} as a count: write it after the modifiers"
        raise SpecError(message, written.offset)
    kind = _read_kind(words, value.get("place:", ""), lookup)
    for enchantment in enchantments:
        check_can_suffer(kind, enchantment, lookup)
    if equipment and kind == NOTHING:
        raise SpecError("'nothing' cannot be given items", written.offset)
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


def _is_read_early(modifier: str) -> bool:
    is_flag = not modifier.endswith(":") and not _NAME_FORMS.fullmatch(modifier)
    return modifier == "att:" or (is_flag and modifier != "god_gift")


def _take_enchantments(words: Words, lookup: Lookup) -> list[Span]:
    return [
        _read_enchantment(enchantment, most_parts, lookup)
        for prefix, most_parts in (("ench:", 3), ("perm_ench:", 2))
        if lookup.takes("monster", prefix)
        for enchantment in words.take_each(prefix)
    ]


def _take_modifiers(words: Words, early: dict[str, Span], lookup: Lookup) -> dict[str, Span]:
    """All the modifiers that are given, in written order."""
    late = words.take_all(lookup.traits.modifiers["monster"].difference(early))
    taken = dict(sorted((early | late).items(), key=lambda pair: pair[1].offset))
    given = {modifier: span for modifier, span in taken.items() if span.text}
    lookup.doubt_numbers(given, ("hd:", "hp:", "dur:"))
    _check_companions(given)
    _check_values(given, lookup)
    return given


def _check_companions(given: Mapping[str, Span]) -> None:
    """Some modifiers are read only beside another."""
    # What the game does not take stays in the monster's name, which `place:` makes it ignore.
    for forms in () if "place:" in given else _ONE_OF_EACH:
        if len(rivals := [form for form in given if form in forms]) > 1:
            raise SpecError(f"'{rivals[1]}' cannot go with '{rivals[0]}'", given[rivals[1]].offset)
    for modifier, span in () if "place:" in given else given.items():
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
    colour = given.get("col:")
    if colour and colour.text != "any" and check_colour(colour, lookup) == "black":
        raise SpecError("a monster cannot be black: use darkgrey", colour.offset)
    if god := given.get("god:"):
        lookup.check_spaced("god", god)
    if tile := given.get("tile:"):
        check_tile(tile, lookup, "monster")
    if (summon := given.get("sum:")) and summon.text not in _SUMMON_TYPES:
        lookup.check_spaced("spell", summon)
    if (attitude := given.get("att:")) and not lookup.says("monster", attitude.text):
        lookup.check_among("attitude", attitude, _ATTITUDES)


def _read_enchantment(span: Span, most_parts: int, lookup: Lookup) -> Span:
    parts = span.pieces(":")
    if not 1 <= len(parts) <= most_parts:
        message = f"an enchantment is a name and at most {most_parts - 1} numbers, joined by ':'"
        raise SpecError(message, span.offset)
    lookup.check("ench", parts[0])
    for number in parts[1:]:
        if integer(number.text) is None:
            raise SpecError(f"'{number.text}' should be a whole number", number.offset)
    return parts[0]


def _read_spells(book: Span, lookup: Lookup) -> tuple[str, ...]:
    """Each is `name`, or later `name.frequency.flag.flag`."""
    spells = []
    for slot in book.pieces(";"):
        parts = slot.pieces(".") if lookup.says("monster", "wizard") else [slot]
        if not parts or slot.text.lower().replace("_", " ") in (".", "none", "no spell"):
            continue
        spells.append(lookup.check_spaced("spell", parts[0]))
        castable = lookup.names("monster_spell")
        if castable and spells[-1] in lookup.names("spell") and spells[-1] not in castable:
            raise SpecError(f"monsters cannot cast '{parts[0].text}'", parts[0].offset)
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
    if place and not place.endswith(":0") and written.text not in ("8", "9"):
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
        check_can_exist(kind, written, lookup)
    return kind or MonsterName(written.text)
