"""Natives that say what glyphs stand for, and how the map dresses its level."""

from collections.abc import Callable
from typing import Any

from levdes.core.origin import Origin
from levdes.engine.game.game import Game
from levdes.engine.lua.binding import native
from levdes.engine.lua.chunks import from_bytes
from levdes.engine.lua.faults import LuaError
from levdes.engine.natives.header_native import Action, header_function, header_native, parse_value
from levdes.engine.roll.draft import Draft
from levdes.engine.roll.legend import ITEM_SLOTS, MONSTER_SLOTS, Entry
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.base import Parsed, SpecError
from levdes.engine.specs.features import parse_border, parse_feature_name, parse_features
from levdes.engine.specs.items import parse_item_slot, parse_items
from levdes.engine.specs.looks import parse_flags, parse_level_colour, parse_level_tile
from levdes.engine.specs.monsters import parse_monster_slot, parse_monsters
from levdes.engine.specs.transform_specs import parse_keyed


def _slot_native(name: str, slots: Callable[[Draft], list[Any]]) -> Callable[[Action], Action]:
    """Given nil, `mons` and `item` empty their slots; given nothing, they do nothing."""

    def declare(action: Action) -> Action:
        add = header_function(name, action, deferrable=False)

        @native(f"dgn.{name}")
        def call(ctx: RollContext, draft: Draft, *texts: str | None) -> None:
            if texts and texts[0] is None:
                slots(draft).clear()
            elif texts:
                add(ctx, draft, texts[0])

        return action

    return declare


@_slot_native("mons", lambda draft: draft.legend.monster_slots)
def add_monster_slot(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    slots = draft.legend.monster_slots
    choices = ctx.parse(parse_monster_slot, text)
    slots.append(Entry(choices, origin).settled(ctx.dice, "monster", False))
    return MONSTER_SLOTS[len(slots) - 1 : len(slots)]


@_slot_native("item", lambda draft: draft.legend.item_slots)
def add_item_slot(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    slots = draft.legend.item_slots
    choices = ctx.parse(parse_item_slot, text)
    slots.append(Entry(choices, origin).settled(ctx.dice, "item", False))
    return ITEM_SLOTS[len(slots) - 1 : len(slots)]


@header_native("kfeat", deferrable=False)
def kfeat(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    keyed, entry = parse_keyed(text), Entry(parse_value(ctx, parse_features, text), origin)
    entry = entry.settled(ctx.dice, "feature", keyed.fixed)
    for glyph in keyed.key:
        draft.legend.meaning(glyph).feature = entry
    return keyed.key


@header_native("kmons", deferrable=False)
def kmons(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    keyed, slots = parse_keyed(text), parse_value(ctx, parse_monsters, text)
    entries = tuple([Entry(s, origin).settled(ctx.dice, "monster", keyed.fixed) for s in slots])
    for glyph in keyed.key:
        draft.legend.meaning(glyph).monsters = entries
    return keyed.key


@header_native("kitem", deferrable=False)
def kitem(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    keyed, slots = parse_keyed(text), parse_value(ctx, parse_items, text)
    entries = tuple([Entry(s, origin).settled(ctx.dice, "item", keyed.fixed) for s in slots])
    for glyph in keyed.key:
        draft.legend.meaning(glyph).items = entries
    return keyed.key


def _parse_masks(text: str, game: Game) -> Parsed[tuple[str, ...]]:
    return parse_flags("KMASK", text, game)


@header_native("kmask", deferrable=False)
def kmask(ctx: RollContext, draft: Draft, text: str, origin: Origin) -> bytes:
    key, masks = parse_keyed(text).key, parse_value(ctx, _parse_masks, text)
    # The game adds to the first glyph's masks, and gives the other glyphs a copy.
    if ctx.game.era.masks_accumulate:
        masks = draft.legend.meaning(key[0]).masks + masks
    for glyph in key:
        draft.legend.meaning(glyph).masks = masks
    return key


def _parse_level_flags(text: str, game: Game) -> Parsed[tuple[str, ...]]:
    return parse_flags("LFLAGS", text, game)


def _parse_branch_flags(text: str, game: Game) -> Parsed[tuple[str, ...]]:
    return parse_flags("BFLAGS", text, game)


_NEVER_ASKED = ("order", "set_border_fill_type")
"""The others also answer with their value, at least in some release."""
_FORMER_NATIVES = {"lfloorcol": ["dgn.floor_colour"], "lrockcol": ["dgn.rock_colour"]}


def _declare_setting(name: str, parser: Callable[[str, Game], Parsed[Any]] | None) -> None:
    @native(f"dgn.{name}", *_FORMER_NATIVES.get(name, ()))
    def setting(ctx: RollContext, draft: Draft, text: str | None) -> str:
        if text is None and name in _NEVER_ASKED:
            raise LuaError(f"{name} needs an argument")
        try:
            if text and parser:
                ctx.parse(parser, text)
        except SpecError as error:
            ctx.refuse(error, text or "")
        if text is not None:
            draft.settings[name] = from_bytes(text).strip()
        return draft.settings.get(name, "")


for _name, _parser in {
    "lfloorcol": parse_level_colour,
    "lrockcol": parse_level_colour,
    "lfloortile": parse_level_tile,
    "lrocktile": parse_level_tile,
    "lflags": _parse_level_flags,
    "bflags": _parse_branch_flags,
    "set_border_fill_type": parse_border,
    "desc": None,
    "order": None,
    "welcome": None,
}.items():
    _declare_setting(_name, _parser)


@native("dgn.set_feature_name")
def set_feature_name(ctx: RollContext, draft: Draft, feature: str, name: str, *more: Any) -> None:
    if more:
        raise LuaError("set_feature_name takes a feature and its new name, and no more")
    ctx.parse(parse_feature_name, feature)
    draft.feature_names[feature] = from_bytes(name)
