"""Natives for what a map is and where it goes: name, tags, depths, weight, chance and orient."""

from typing import Any

from levdes.core.errors import did_you_mean
from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.chunks import to_bytes
from levdes.engine.roll.draft import Draft
from levdes.engine.runtime.context import RollContext
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.depths import Depths, parse_chance, parse_depths, parse_place, parse_weight

ORIENTS = (
    *("north", "south", "east", "west", "northwest", "northeast", "southwest", "southeast"),
    *("encompass", "float", "centre"),
)

lua_class(Draft, "map")


@native("dgn.name")
def name(ctx: RollContext, draft: Draft) -> str:
    return to_bytes(draft.name)


@native("dgn.filename")
def filename(ctx: RollContext, draft: Draft) -> str:
    """Only the last part: the folders above it are none of a map's business."""
    path = draft.source.file if draft.source else ""
    return to_bytes(path.replace("\\", "/").rpartition("/")[2])


@native("dgn.is_validating")
def is_validating(ctx: RollContext, draft: Draft) -> bool:
    return ctx.loading


@native("dgn.map_register_flag")
def map_register_flag(ctx: RollContext, tag: str) -> None:
    """The game uses these only to see whether a map has any other tag."""


@native("dgn.tags")
def tags(ctx: RollContext, draft: Draft, *added: str | None) -> str:
    for words in added[:1]:
        if words is None:
            draft.tags.clear()
        else:
            draft.tags.update(words.split())
    return "" if ctx.header else " ".join(sorted(draft.tags))


@native("dgn.tags_remove")
def tags_remove(ctx: RollContext, draft: Draft, *removed: str) -> str:
    draft.tags.difference_update(" ".join(removed).split())
    return tags(ctx, draft)


@native("dgn.has_tag")
def has_tag(ctx: RollContext, draft: Draft, tag: str) -> bool:
    return tag in draft.tags or (tag == "minivault" and not draft.orient)


def _depths(ctx: RollContext, text: str, *, place: bool = False) -> Depths:
    try:
        return ctx.parse(parse_place if place else parse_depths, text)
    except SpecError as error:
        ctx.refuse(error, text)
        return Depths()


@native("dgn.depth")
def depth(ctx: RollContext, draft: Draft, *ranges: str | None) -> str | None:
    for text in ranges:
        added = Depths() if text is None else _depths(ctx, text)
        # Only the depths that a map has when loaded count, and a roll starts with those.
        if ctx.loading:
            draft.depths = added if text is None else draft.depths + added
    return None if ranges else str(draft.depths)


@native("dgn.default_depth")
def default_depth(ctx: RollContext, *ranges: Any) -> None:
    if ranges:
        ctx.lacks("dgn.default_depth")


@native("dgn.place")
def place(ctx: RollContext, draft: Draft, *ranges: str | None) -> str:
    for text in ranges[:1]:
        draft.place = Depths() if text is None else _depths(ctx, text, place=True)
    return "" if ctx.header else str(draft.place)


@native("dgn.weight")
def weight(ctx: RollContext, draft: Draft, text: str | None) -> None:
    try:
        draft.weights += ctx.parse(parse_weight, text) if text else ()
    except SpecError as error:
        ctx.refuse(error, text or "")


@native("dgn.depth_weight")
def depth_weight(ctx: RollContext, draft: Draft, ranges: str, value: int) -> None:
    weight(ctx, draft, f"{value} ({ranges})")


@native("dgn.chance")
def chance(ctx: RollContext, draft: Draft, first: str | None, second: int | None = None) -> None:
    """Old games take a priority first."""
    text = f"{first} : {second}" if second is not None and ctx.game.era.chance_priority else first
    try:
        draft.chances += ctx.parse(parse_chance, text) if text else ()
    except SpecError as error:
        ctx.refuse(error, text or "")


@native("dgn.depth_chance")
def depth_chance(ctx: RollContext, draft: Draft, ranges: str, first: int, *more: int) -> None:
    """Releases that still had priorities give one before the chance."""
    chance(ctx, draft, f"{(first, *more)[-1]} ({ranges})")


@native("dgn.orient")
def orient(ctx: RollContext, draft: Draft, *given: str | None) -> str:
    for text in given[:1]:
        if text and text not in ORIENTS:
            message = f"unknown ORIENT '{text}'{did_you_mean(text, ORIENTS)}"
            ctx.report("unknown-name", "bad-name", message, spec=(text, 0))
        else:
            draft.orient = text or ""
    return draft.orient
