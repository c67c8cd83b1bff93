"""The values of SUBST, NSUBST, SHUFFLE, CLEAR and SUBVAULT, and the key that headers share."""

import re
from dataclasses import dataclass
from functools import lru_cache

from levdes.engine.specs.base import DEFAULT_WEIGHT, SpecError, Weighted
from levdes.engine.specs.spec_words import Span, integer, leading_integer

# The first character is always a glyph, so that `=` and `:` can be keys.
_SEPARATOR = re.compile(r"(?<=.)[=:]", re.DOTALL)
_BLANKS = " \t\r\n"
_TAG_WEIGHT = re.compile(r"(?:^| )(?:weight|w):(\S*)")

_remembered = lru_cache(maxsize=2048)


@dataclass(frozen=True, slots=True)
class Keyed:
    """`key = value`, or `key : value`."""

    key: bytes
    fixed: bool
    value: str
    offset: int


@dataclass(frozen=True, slots=True)
class Replacement:
    """Distinct glyphs and their weights."""

    glyphs: bytes
    weights: tuple[int, ...]
    fixed: bool
    count: int | None = None
    """How many cells an NSUBST term takes; None for all that are left."""


@dataclass(frozen=True, slots=True)
class Substitution:
    key: bytes
    terms: tuple[Replacement, ...]


@_remembered
def parse_keyed(text: str) -> Keyed:
    separator = _SEPARATOR.search(text)
    if not separator:
        raise SpecError(f"'{text}' needs a glyph, then = or :, then its meaning")
    key, value = text[: separator.start()].strip(_BLANKS), text[separator.end() :]
    if not key:
        raise SpecError(f"'{text}' has no glyph before its {separator[0]}")
    if not value.strip(_BLANKS):
        raise SpecError(f"'{text}' has nothing after its {separator[0]}", separator.start())
    offset = len(text) - len(value.lstrip(_BLANKS))
    return Keyed(key.encode("latin-1"), separator[0] == ":", value.strip(_BLANKS), offset)


@_remembered
def parse_subst(text: str, lenient: bool = False) -> Substitution:
    """Old games are `lenient`: they ignore what follows a number, and a bad weight."""
    keyed = parse_keyed(text)
    glyphs, weights = _read_glyphs(Span(keyed.value, keyed.offset), lenient)
    return Substitution(keyed.key, (Replacement(glyphs, weights, keyed.fixed),))


@_remembered
def parse_nsubst(text: str, lenient: bool = False) -> Substitution:
    keyed = parse_keyed(text)
    written = [term for term in Span(keyed.value, keyed.offset).pieces("/") if term.text]
    terms = (_read_term(term, term is written[-1], lenient) for term in written)
    return Substitution(keyed.key, tuple(terms))


def _read_term(term: Span, last: bool, lenient: bool) -> Replacement:
    if "=" not in term.text and ":" not in term.text:
        return Replacement(*_read_glyphs(term, lenient), False, None if last else 1)
    try:
        keyed = parse_keyed(term.text)
    except SpecError:
        raise SpecError(f"'{term.text}' needs a count, as in 1:x or *=x", term.offset) from None
    written = keyed.key.decode("latin-1")
    count = -1 if written == "*" else _number(written, lenient)
    if not count:
        message = f"'{written}' is not a count: a term with = or : must start with a number or *"
        raise SpecError(message, term.offset)
    glyphs, weights = _read_glyphs(Span(keyed.value, term.offset + keyed.offset), lenient)
    return Replacement(glyphs, weights, keyed.fixed, count if count > 0 else None)


def _number(text: str, lenient: bool) -> int:
    return leading_integer(text) if lenient else integer(text) or 0


def _read_glyphs(written: Span, lenient: bool) -> tuple[bytes, tuple[int, ...]]:
    weights: dict[str, int] = {}
    for match in re.finditer(r"[^ \t\r\n]+", written.text):
        glyphs, weight = match[0], DEFAULT_WEIGHT
        if len(glyphs) > 2 and glyphs[1] == ":":
            glyphs, weight = glyphs[0], _number(glyphs[2:], lenient)
            if weight < 1 and not lenient:
                message = f"the weight in '{match[0]}' must be a number above 0"
                raise SpecError(message, written.offset + match.start())
        for glyph in glyphs:
            weights[glyph] = weights.get(glyph, 0) + (weight if weight > 0 else DEFAULT_WEIGHT)
    return "".join(weights).encode("latin-1"), tuple(weights.values())


@_remembered
def parse_shuffle(text: str) -> tuple[bytes, ...]:
    """The blocks that change places; each is one glyph unless there is a `/`."""
    if "," in text:
        raise SpecError("one shuffle cannot hold a comma: use / between blocks", text.index(","))
    glyphs = parse_clear(text) if text.strip() else b""
    if b"/" not in glyphs:
        return tuple(bytes([glyph]) for glyph in glyphs)
    blocks = tuple(filter(None, map(bytes.strip, glyphs.split(b"/"))))
    if not blocks:
        raise SpecError(f"'{text}' has no glyphs to shuffle")
    if len({len(block) for block in blocks}) > 1:
        raise SpecError(f"the blocks of '{text}' must be equally long")
    return blocks


@_remembered
def parse_clear(text: str) -> bytes:
    if not text.strip():
        raise SpecError("there are no glyphs to clear")
    return text.encode("latin-1").translate(None, b" \t")


@_remembered
def parse_subvault(text: str) -> tuple[bytes, Weighted[str]]:
    """The key, and the tags that a subvault may be chosen by."""
    keyed = parse_keyed(text)
    if not keyed.fixed:
        raise SpecError("SUBVAULT takes : after its key, not =", text.index("=", 1))
    tags = [_read_tag(tag) for tag in Span(keyed.value, keyed.offset).pieces("/") if tag.text]
    if not all(tag for tag, _ in tags):
        raise SpecError("a subvault's tag is missing beside this weight", keyed.offset)
    return keyed.key, Weighted.of(tags, "")


def _read_tag(written: Span) -> tuple[str, int]:
    tag = written.text.lower()
    if match := _TAG_WEIGHT.search(tag):
        return _TAG_WEIGHT.sub("", tag).strip(), leading_integer(match[1])
    tag, colon, number = tag.partition(":")
    weight = integer(number.strip()) if colon else DEFAULT_WEIGHT
    if not weight or weight < 0:
        raise SpecError(f"the weight in '{written.text}' must be a number above 0", written.offset)
    return tag.strip(), weight
