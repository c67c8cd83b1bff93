"""Natives that change a map's glyphs, or attach things to the cells that hold them now."""

import re
from collections.abc import Callable
from typing import Any

from levdes.core.origin import NOWHERE, Origin
from levdes.engine.lua.binding import native
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.header_native import header_native, parse_value
from levdes.engine.roll import transforms
from levdes.engine.roll.draft import Draft, Layer, Paint
from levdes.engine.roll.result import Marker
from levdes.engine.runtime.context import RollContext
from levdes.engine.runtime.phases import run_function
from levdes.engine.specs import looks
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.features import parse_feature_name
from levdes.engine.specs.transform_specs import (
    parse_clear,
    parse_keyed,
    parse_nsubst,
    parse_shuffle,
    parse_subst,
)

_NEXT_MARKER = re.compile(r",\s*(?=.\s*=\s*feat:)")


@header_native("subst")
def subst(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    spec = parse_subst(text.strip(), ctx.game.era.lenient_weights)
    transforms.subst(draft.grid, spec, ctx.dice)
    return spec.key


@header_native("nsubst")
def nsubst(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    spec = parse_nsubst(text, ctx.game.era.lenient_weights)
    transforms.nsubst(draft.grid, spec, ctx.dice)
    return spec.key


@header_native("shuffle")
def shuffle(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    blocks = parse_shuffle(text)
    transforms.shuffle(draft.grid, blocks, ctx.dice)
    return b"".join(blocks)


@header_native("clear")
def clear(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    key = parse_clear(text)
    transforms.clear(draft.grid, key)
    return key


def _declare_removal(name: str) -> None:
    @native(f"dgn.{name}_remove")
    def remove(ctx: RollContext, draft: Draft, *texts: str) -> None:
        """Takes back a transform that is still waiting."""
        if draft.deferred:
            gone = {(name, "".join(text.split())) for text in texts}
            draft.deferred[:] = [
                each for each in draft.deferred if (each[0], "".join(each[1].split())) not in gone
            ]


def _declare_paint(layer: Layer, parser: Callable[..., Any]) -> None:
    @header_native(layer)
    def paint(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
        keyed, choices = parse_keyed(text), parse_value(ctx, parser, text)
        if ctx.detail.steps if layer == "kprop" else ctx.detail.looks:
            draft.paints.append(Paint(layer, choices, keyed.fixed, draft.grid.find(keyed.key)))
        return keyed.key


for _name in ("subst", "nsubst", "shuffle"):
    _declare_removal(_name)
_declare_paint("colour", looks.parse_colours)
_declare_paint("tile", looks.parse_tiles)
_declare_paint("ftile", looks.parse_tiles)
_declare_paint("rtile", looks.parse_tiles)
_declare_paint("fheight", looks.parse_heights)
_declare_paint("kprop", looks.parse_properties)


@header_native("marker")
def marker(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    keyed = parse_keyed(text)
    kind, _, value = keyed.value.partition(":")
    if kind in ("lua", "lua_mapless"):
        function = ctx.evaluate(f"return function () return {value}\nend")[0]
        _put_lua_markers(ctx, draft, keyed.key, function, origin)
    elif kind == "feat":
        # The old manuals show several markers on one line, which no game takes.
        is_as_shown = not ctx.game.dat and ctx.game.spec_traits.manuals_of_2009
        for each in _NEXT_MARKER.split(text) if is_as_shown else [text]:
            _put_feature_markers(ctx, draft, each, origin)
    elif draft.grid.find(keyed.key):
        _drop_marker(ctx, "a marker starts with feat: or lua:", text, keyed.offset)
    return keyed.key


def _put_feature_markers(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> None:
    keyed = parse_keyed(text)
    name, cells = keyed.value.removeprefix("feat:").strip(), draft.grid.find(keyed.key)
    if _NEXT_MARKER.search(name):
        _drop_marker(ctx, "each marker needs a line of its own", text, keyed.offset)
        return
    if unknown := parse_feature_name(name, ctx.game).unknown:
        if unknown[0].certain:
            _drop_marker(ctx, unknown[0].message, text, text.rindex(name))
            return
        ctx.parse(parse_feature_name, name)
    draft.markers += [
        Marker(*cell, keyed.value, origin, {"feat": name}, False, None) for cell in cells
    ]


def _drop_marker(ctx: RollContext, fault: str, text: str, offset: int) -> None:
    """Only a game that defers its transforms hears that a marker could not be made."""
    if ctx.game.era.deferred_transforms:
        raise SpecError(fault, offset)
    message = f"the game silently drops this marker: {fault}"
    ctx.report("misread-spec", "bad-name", message, "warning", (text, offset))


@native("dgn.lua_marker")
def lua_marker(ctx: RollContext, draft: Draft, key: str, maker: Any, *more: Any) -> None:
    if more or ctx.lua.values.type_of(maker) not in ("function", "table"):
        raise LuaError("lua_marker takes a key, then a marker or a function that makes one")
    glyphs = key.encode("latin-1")
    origin = ctx.origin() if ctx.detail.steps else NOWHERE

    def put() -> None:
        _put_lua_markers(ctx, draft, glyphs, maker, origin)
        if ctx.detail.steps:
            draft.record("lua_marker", key, glyphs, origin)

    if draft.deferred is None:
        put()
    else:
        draft.deferred.append(("lua_marker", key, put))


def _put_lua_markers(
    ctx: RollContext, draft: Draft, key: bytes, maker: Any, origin: Origin
) -> None:
    lua, text = ctx.lua, _as_written(draft, origin)
    for x, y in draft.grid.find(key):
        is_function = lua.values.type_of(maker) == "function"
        table = run_function(ctx, draft, maker) if is_function else maker
        if lua.values.type_of(table) != "table":
            raise LuaError(f"a marker must be a table, not {lua.values.type_of(table)}")
        if ctx.detail.steps:
            fields, triggers = ctx.call(lua.describe_marker, table)
            properties = dict(sorted(fields.items()))
            draft.markers.append(
                Marker(x, y, text, origin, properties, triggers, len(ctx.state.lua.marker_tables))
            )
            ctx.state.lua.marker_tables.append(table)


def _as_written(draft: Draft, origin: Origin) -> str:
    for header in draft.source.headers("MARKER") if draft.source else ():
        if header.line == origin.line and "lua:" in header.value:
            return header.value[header.value.index("lua:") :]
    return "lua"
