"""Colours, tiles, heights and flags."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from levdes.core.errors import did_you_mean
from levdes.engine.game.game import Game
from levdes.engine.game.model.colours import COLOURS, SPELLINGS
from levdes.engine.specs.base import DEFAULT_WEIGHT, Parsed, SpecError, UnknownName, Weighted
from levdes.engine.specs.lookup import Lookup
from levdes.engine.specs.spec_words import Span, integer

_LEVEL_FLAGS = ("no_tele_control", "not_mappable", "no_magic_map")
_BRANCH_FLAGS = (*_LEVEL_FLAGS, "islanded")
_TILE_OPTIONS = re.compile(r"(?<!\S)(?:no_random|last_tile)(?!\S)")


def parse_colours(text: str, game: Game) -> Parsed[Weighted[str]]:
    """COLOUR. `none` leaves a cell its own colour."""
    return _parse_choices(text, game, "none", check_colour)


def parse_level_colour(text: str, game: Game) -> Parsed[str]:
    """LFLOORCOL and LROCKCOL, which take one colour and no alternatives."""
    lookup = Lookup(game)
    if not re.fullmatch(r"\w+", text):
        raise SpecError("a level's colour is one name, with no weights or alternatives")
    if (colour := check_colour(Span(text), lookup)) == "black":
        raise SpecError("a level's floor and rock cannot be black: use darkgrey")
    return lookup.parsed(colour)


def parse_tiles(text: str, game: Game) -> Parsed[Weighted[str]]:
    """TILE, FTILE and RTILE. `none` leaves a cell its own tile."""
    text = _TILE_OPTIONS.sub(lambda option: " " * len(option[0]), text)
    if not text.strip():
        raise SpecError("the tile's name is missing")
    return _parse_choices(text, game, "none", check_tile)


def parse_level_tile(text: str, game: Game) -> Parsed[str]:
    """LFLOORTILE and LROCKTILE. The game takes any name, and keeps its own tile for a bad one."""
    lookup = Lookup(game)
    check_tile(Span(text), lookup)
    return Parsed(text, tuple(replace(name, certain=False) for name in lookup.unknown))


def parse_properties(text: str, game: Game) -> Parsed[Weighted[str]]:
    """KPROP, whose `/` parts alternatives. `nothing` sets no property."""
    return _parse_choices(text, game, "nothing", _check_property)


def parse_heights(text: str, game: Game) -> Parsed[Weighted[str]]:
    """FHEIGHT."""
    return _parse_choices(text, game, "0", _check_height)


def parse_flags(kind: str, text: str, game: Game) -> Parsed[tuple[str, ...]]:
    """KMASK, LFLAGS or BFLAGS, where `!` clears a flag."""
    known = game.era.masks if kind.upper() == "KMASK" else _level_flags(kind.lower(), game)
    flags = Span(text).pieces("/")
    for flag in flags:
        _check_flag(kind.upper(), flag.after(flag.text.startswith("!")), known)
    return Parsed(tuple(flag.text for flag in flags))


def _level_flags(kind: str, game: Game) -> Collection[str]:
    return game.names(kind).names or (_BRANCH_FLAGS if kind == "bflags" else _LEVEL_FLAGS)


def check_colour(written: Span, lookup: Lookup) -> str:
    number = re.match(r"(\d|1[0-5])(?!\d)", written.text)
    if number and lookup.has_habit("numbered colours"):
        return COLOURS[int(number[0])]
    name = SPELLINGS.get(written.text, written.text)
    lookup.check("colour", written, name)
    return name


def check_tile(written: Span, lookup: Lookup, sheet: str = "terrain") -> str:
    """The game looks only among the tiles for terrain, for monsters or for items."""
    name, kind = written.text.lower(), f"{sheet}_tile"
    lookup.check("tile", written, name)
    if name in lookup.names("tile") and lookup.has_list(kind) and name not in lookup.names(kind):
        fault = f"'{written.text}' is not among the {sheet} tiles"
        certain = lookup.has_full_list(kind)
        lookup.unknown.append(
            UnknownName("tile", written.text, written.offset, certain, fault=fault)
        )
    return written.text


def _check_flag(header: str, written: Span, known: Collection[str]) -> str:
    if written.text not in known:
        advice = did_you_mean(written.text, known)
        if any(joint in written.text for joint in " ,"):
            advice = "; part flags with '/'" if header != "KPROP" else "; give each its own line"
        message = f"unknown {header} flag '{written.text}'{advice}"
        raise SpecError(message, written.offset, "unknown-flag")
    return written.text


def _check_property(written: Span, lookup: Lookup) -> str:
    return _check_flag("KPROP", written, lookup.game.era.properties)


def _check_height(written: Span, lookup: Lookup) -> str:
    if integer(written.text) is None:
        raise SpecError(f"a height is a whole number, not '{written.text}'", written.offset)
    return written.text


def _parse_choices(
    text: str, game: Game, neutral: str, check: Callable[[Span, Lookup], str]
) -> Parsed[Weighted[str]]:
    """Alternatives with weights, written `red w:5` or `red:5`."""
    lookup, options = Lookup(game), []
    for piece in Span(text.lower()).pieces("/"):
        words = piece.words()
        weight, _ = lookup.take_weight(words)
        name = words.rest
        if weight is None and ":" in name.text:
            head, _, tail = name.text.partition(":")
            weight = integer(tail)
            if weight is None or weight <= 0:
                message = f"a weight is a whole number above 0, not '{tail}'"
                raise SpecError(message, name.offset + len(head) + 1)
            name = Span(head, name.offset).trimmed()
        if not name.text:
            raise SpecError("a name is missing beside this weight", piece.offset)
        value = neutral if name.text == neutral else check(name, lookup)
        options.append((value, DEFAULT_WEIGHT if weight is None else weight))
    return lookup.parsed(Weighted.of(options, neutral))
