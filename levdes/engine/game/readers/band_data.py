"""Who follows whom: a game's two tables of bands, and the code that makes exceptions to them."""

import re
from typing import Any

from levdes.engine.game.bestiary.routines import Node
from levdes.engine.game.readers.cpp import Code, enclosed
from levdes.engine.game.readers.cpp_routines import read_routine

_PAIR = re.compile(r"\{\s*(MONS_\w+)\s*,\s*(\d{1,6})\s*\}")
_BAND = re.compile(r"\{\s*(BAND_\w+)\s*,\s*\{\s*(\d{1,3})\s*,\s*(\d{1,3})\s*\}")
_ALWAYS: Node = ("return", ("number", 1))


def read_bands(placing: Code) -> tuple[Any, ...]:
    """The tables that Bands takes."""
    text = placing.text
    leaders = {}
    for entry in _pieces(_definition(text, "bands_by_leader")):
        leader, chosen = [*_pieces(entry), "", ""][:2]
        conditions, bands = [*_pieces(_definition(text, chosen)), "", ""][:2]
        sizes = [(band, int(low), int(end)) for band, low, end in _BAND.findall(bands)]
        leaders[leader] = *_conditions(text, conditions), sizes
    members = {}
    for entry in _pieces(_definition(text, "band_membership")):
        band, ranks = [*_pieces(entry), "", ""][:2]
        members[band] = [[(m, int(w)) for m, w in _PAIR.findall(rank)] for rank in _pieces(ranks)]
    sizing = _switch(placing.function(r"\b_choose_band"))
    return leaders, members, sizing, _switch(placing.function(r"\b_band_member"))


def _pieces(braced: str) -> list[str]:
    return list(filter(None, enclosed(braced, 0)[0])) if braced.startswith("{") else []


def _definition(text: str, value: str) -> str:
    """A value in braces or a lambda, which may be given by the name of a constant."""
    if not value.isidentifier():
        return value
    found = re.search(rf"\b{value}\s*=\s*([^{{;]*)\{{", text)
    return text[found.start(1) : enclosed(text, found.end() - 1)[1]] if found else ""


def _conditions(text: str, written: str) -> tuple[int, int, Node]:
    """One chance in how many, the least absolute depth, and a test."""
    braced = _definition(text, written)
    fields = _pieces(braced)
    one_in, depth = [*fields, "0", "0"][:2]
    if not braced or not all(re.fullmatch("[0-9]{1,4}", number) for number in (one_in, depth)):
        return 0, 0, ("unread",)
    if len(fields) < 3:
        return int(one_in), int(depth), _ALWAYS
    return int(one_in), int(depth), read_routine(_definition(text, fields[2]).partition(")")[2])


def _switch(body: str) -> Node:
    found = re.search(r"\bswitch\b", body)
    return read_routine(body[found.start() :] if found else "")
