"""Natives that work on strings."""

from typing import Any

from levdes.engine.lua.binding import native
from levdes.engine.runtime.context import RollContext

_BLANKS = " \t\r\n"


@native("crawl.split")
def split(ctx: RollContext, text: str, separator: str, reverse: bool) -> list[str]:
    pieces = [piece.strip(_BLANKS) for piece in (text.split(separator) if separator else [text])]
    return [piece for piece in pieces if piece][:: -1 if reverse else 1]


@native("crawl.trim")
def trim(ctx: RollContext, text: str) -> str:
    return text.strip(_BLANKS)


@native("crawl.string_compare")
def string_compare(ctx: RollContext, first: str, second: str) -> int:
    return (first > second) - (first < second)


@native("crawl.article_a")
def article_a(ctx: RollContext, noun: str, lower: bool = True) -> str:
    article = "an" if noun[:1].lower() in ("a", "e", "i", "o", "u") else "a"
    return f"{article if lower else article.capitalize()} {noun}" if noun else noun


@native("crawl.grammar")
def grammar(ctx: RollContext, noun: str, given: Any) -> str:
    form = given if isinstance(given, str) else "plain"
    if noun[:1].isupper() or noun.startswith(("the ", "a ", "an ", "some ")):
        return noun
    if form.lower() == "a":
        return article_a(ctx, noun, form == "a")
    return f"{form} {noun}" if form.lower() in ("the", "your") else noun


@native("crawl.split_bytes")
def split_bytes(ctx: RollContext, number: int = 0) -> tuple[int, ...]:
    return tuple((number & 0xFFFFFFFF).to_bytes(4))
