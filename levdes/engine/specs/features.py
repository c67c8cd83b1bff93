"""The value of KFEAT: terrain, traps and shops."""

import re
from dataclasses import dataclass

from levdes.engine.game.game import Game
from levdes.engine.specs.base import Parsed, SpecError, Weighted
from levdes.engine.specs.items import ItemSpec, read_item_slot
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.spec_words import Span, Words, integer

_MIMIC_WORDS = frozenset({"mimic", "mimic:", "no_mimic"})
_SHOP_WORDS = frozenset({"use_all", "gozag", "name:", "type:", "suffix:", "count:", "greed:"})
_NEVER_MIMICS = ("floor", "shallow_water", "deep_water")
_MOST_STOCK = 20
_ANY = ("any", "random")
_ANY_TRAP = re.compile(r"(?<!\S)(?:any|random) trap(?!\S)")
_OLD_TRAP_PICKS = ("suitable", "nonteleport", "noteleport", "nontele", "notele")
_TRAP_FEATURES = {
    "permanent teleport": ("trap_teleport_permanent", "trap_teleport"),
    "pressure plate": ("trap_pressure_plate", "trap_plate"),
    "passage": ("passage of golubria", "passage_of_golubria"),
    "shaft": ("trap_shaft", "shaft", "trap_natural"),
    "teleport": ("trap_teleport", "trap_magical"),
    "alarm": ("trap_alarm", "trap_magical"),
    "zot": ("trap_zot", "trap_magical"),
}


@dataclass(frozen=True, slots=True)
class Shop:
    kind: str
    """`weapon`, `general` and so on, or `random`."""
    name: str = ""
    sign: str = ""
    """What `type:` says that it sells."""
    suffix: str = ""
    count: int | None = None
    greed: int | None = None
    use_all: bool = False
    stock: tuple[Weighted[ItemSpec], ...] = ()


@dataclass(frozen=True, slots=True)
class FeatureSpec:
    text: str
    feature: str = ""
    """The feature that the cell gets, unless `glyph` is set."""
    glyph: str = ""
    """A glyph whose built-in sense the cell gets."""
    offset: int = 0
    trap: str = ""
    """The kind of trap, or `random`."""
    shop: Shop | None = None
    mimic: int = 0
    """It is a mimic one time in this many, or never if 0."""

    @property
    def label(self) -> str:
        """What to call it in a list or a description."""
        if self.shop:
            return f"{self.shop.sign or self.shop.kind} shop"
        return f"{self.trap} trap" if self.trap else self.feature.replace("_", " ") or self.glyph


def parse_features(text: str, game: Game) -> Parsed[Weighted[FeatureSpec]]:
    lookup = Lookup(game)
    options = [_read_option(piece, lookup) for piece in Span(text).pieces("/")]
    return lookup.parsed(Weighted.of(options, FeatureSpec("", glyph=".")))


def _read_option(written: Span, lookup: Lookup) -> tuple[FeatureSpec, int]:
    words = written.words()
    weight = lookup.take_positive_weight(words)
    taken = words.take_all(lookup.traits.modifiers["feature"] & _MIMIC_WORDS)
    mimic = (integer(taken["mimic:"].text) or 0) if "mimic:" in taken else int("mimic" in taken)
    if "mimic:" in taken and "mimic" in taken:
        raise SpecError("'mimic' cannot go with 'mimic:'", taken["mimic"].offset)
    name = words.rest
    feature, glyph, trap, shop = name.text, "", "", None
    if len(name.text) == 1:
        feature, glyph = "", name.text
    elif trap := _read_trap(words, lookup):
        feature = trap_feature(trap, lookup.game)
    elif words.take("shop"):
        feature, shop = "enter_shop", _read_shop(words, lookup)
    elif not name.text:
        raise SpecError("the feature's name is missing", written.offset)
    else:
        check_feature(name, lookup)
    if mimic > 0 and (feature or lookup.game.era.terrain_of(glyph)) in _NEVER_MIMICS:
        lookup.doubt(written, "the game crashes when it puts a mimic on floor or water")
    spec = FeatureSpec(written.text, feature, glyph, written.offset, trap, shop, mimic)
    return spec, weight


def parse_feature_name(text: str, game: Game) -> Parsed[str]:
    """One feature by its own name, as markers and natives take it."""
    lookup = Lookup(game)
    check_feature(Span(text), lookup)
    return lookup.parsed(text)


def parse_border(text: str, game: Game) -> Parsed[str]:
    """What `set_border_fill_type` takes."""
    feature = game.features.get(text)
    if (
        feature
        and feature.kind not in ("wall", "tree")
        and text not in game.spec_traits.open_borders
    ):
        raise SpecError(f"a level's border is a wall, a tree or an endless sea, not {text}")
    return parse_feature_name(text, game)


def check_feature(written: Span, lookup: Lookup) -> None:
    if written.text == "unseen" and not lookup.traits.manuals_of_2009:
        raise SpecError("'unseen' is the game's word for no feature", written.offset)
    lookup.check("feature", written)


def trap_feature(trap: str, game: Game) -> str:
    """The feature that holds a kind of trap. Many kinds once shared one."""
    names = (*_TRAP_FEATURES.get(trap, ()), "trap_" + trap.replace(" ", "_"), "trap_mechanical")
    if trap == "random":
        names = ("trap_magical", "trap_teleport")
    return next((name for name in names if name in game.features), names[0])


def _read_trap(words: Words, lookup: Lookup) -> str:
    """The kind of trap, or nothing if this is no trap."""
    if words.rest.text in ("any trap", "random trap"):
        return "random"
    if lookup.says("feature", "any trap") and _ANY_TRAP.search(words.rest.text):
        lookup.doubt(words.rest, "beside 'any trap' the game ignores every other word")
        return "random"
    if words.rest.text == "web" and lookup.says("feature", "web"):
        return "web"
    if not lookup.takes("feature", "trap") or not words.take("trap"):
        return ""
    words.take("trap")  # the game strips the word twice, here and for shops
    if lookup.takes("feature", "known"):
        words.take("known")
    written = words.rest
    name = written.text.lower()
    if name in _ANY or (name in _OLD_TRAP_PICKS and lookup.traits.old_trap_picks):
        return "random"
    if not name:
        raise SpecError("say which trap, or 'any trap'", written.offset)
    lookup.check("trap", written, name)
    return name


def _read_shop(words: Words, lookup: Lookup) -> Shop:
    words.take("shop")
    taken = words.take_all(lookup.traits.modifiers["feature"] & _SHOP_WORDS)
    value = {modifier: span.text.replace("_", " ") for modifier, span in taken.items()}
    lookup.doubt_numbers(taken, ("count:", "greed:"))
    parts = words.split(";")
    if not parts:
        raise SpecError("say which kind of shop, or 'any shop'", words.rest.offset)
    if len(parts) > 2:
        raise SpecError("a shop takes one ';': part its stock with '|'", parts[2].rest.offset)
    written = parts[0].rest
    kind = written.text.lower() if lookup.traits.shops_in_any_case else written.text
    if kind not in _ANY and not lookup.blame_modifier("feature", parts[0].left):
        lookup.check("shop", written, kind)
    count = integer(value.get("count:", ""))
    stock = parts[1].split("|") if len(parts) == 2 else []
    return Shop(
        kind="random" if kind in _ANY else kind,
        name=value.get("name:", ""),
        sign=value.get("type:", ""),
        suffix=value.get("suffix:", ""),
        count=count and min(count, _MOST_STOCK),
        greed=integer(value.get("greed:", "")),
        use_all="use_all" in taken,
        stock=tuple(read_item_slot(item, lookup) for item in stock),
    )
