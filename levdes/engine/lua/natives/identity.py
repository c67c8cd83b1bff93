"""Natives for what a map is and where it goes: name, tags, depths, weight, chance and orient."""

from typing import Any

from levdes.engine.lua.binding import lua_class, native
from levdes.engine.lua.chunks import to_bytes
from levdes.engine.lua.play import Play
from levdes.engine.roll.draft import Draft
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.depths import Depths, parse_chance, parse_depths, parse_place, parse_weight
from levdes.errors import did_you_mean

ORIENTS = (
    *("north", "south", "east", "west", "northwest", "northeast", "southwest", "southeast"),
    *("encompass", "float", "centre"),
)

lua_class(Draft, "map")


@native("dgn.name")
def name(play: Play, draft: Draft) -> str:
    return to_bytes(draft.name)


@native("dgn.filename")
def filename(play: Play, draft: Draft) -> str:
    """Only the last part: the folders above it are none of a map's business."""
    path = draft.source.file if draft.source else ""
    return to_bytes(path.replace("\\", "/").rpartition("/")[2])


@native("dgn.is_validating")
def is_validating(play: Play, draft: Draft) -> bool:
    return play.loading


@native("dgn.map_register_flag")
def map_register_flag(play: Play) -> None:
    """The game uses these only to see whether a map has any other tag."""


@native("dgn.tags")
def tags(play: Play, draft: Draft, *added: str | None) -> str:
    for words in added[:1]:
        if words is None:
            draft.tags.clear()
        else:
            draft.tags.update(words.split())
    return "" if play.header else " ".join(sorted(draft.tags))


@native("dgn.tags_remove")
def tags_remove(play: Play, draft: Draft, *removed: str) -> str:
    draft.tags.difference_update(" ".join(removed).split())
    return tags(play, draft)


@native("dgn.has_tag")
def has_tag(play: Play, draft: Draft, tag: str) -> bool:
    return tag in draft.tags or (tag == "minivault" and not draft.orient)


def _depths(play: Play, text: str, *, place: bool = False) -> Depths:
    try:
        return play.parse(parse_place if place else parse_depths, text)
    except SpecError as error:
        play.refuse(error, text)
        return Depths()


@native("dgn.depth")
def depth(play: Play, draft: Draft, *ranges: str | None) -> str | None:
    for text in ranges:
        added = Depths() if text is None else _depths(play, text)
        # Only the depths that a map has when loaded count, and a roll starts with those.
        if play.loading:
            draft.depths = added if text is None else draft.depths + added
    return None if ranges else str(draft.depths)


@native("dgn.default_depth")
def default_depth(play: Play, *ranges: Any) -> None:
    if ranges:
        play.lacks("dgn.default_depth")


@native("dgn.place")
def place(play: Play, draft: Draft, *ranges: str | None) -> str:
    for text in ranges[:1]:
        draft.place = Depths() if text is None else _depths(play, text, place=True)
    return "" if play.header else str(draft.place)


@native("dgn.weight")
def weight(play: Play, draft: Draft, text: str | None) -> None:
    try:
        draft.weights += play.parse(parse_weight, text) if text else ()
    except SpecError as error:
        play.refuse(error, text or "")


@native("dgn.depth_weight")
def depth_weight(play: Play, draft: Draft, ranges: str, value: int) -> None:
    weight(play, draft, f"{value} ({ranges})")


@native("dgn.chance")
def chance(play: Play, draft: Draft, first: str | None, second: int | None = None) -> None:
    """Old games take a priority first."""
    text = f"{first} : {second}" if second is not None and play.game.era.chance_priority else first
    try:
        draft.chances += play.parse(parse_chance, text) if text else ()
    except SpecError as error:
        play.refuse(error, text or "")


@native("dgn.depth_chance")
def depth_chance(play: Play, draft: Draft, ranges: str, first: int, *more: int) -> None:
    """Releases that still had priorities give one before the chance."""
    chance(play, draft, f"{(first, *more)[-1]} ({ranges})")


@native("dgn.orient")
def orient(play: Play, draft: Draft, *given: str | None) -> str:
    for text in given[:1]:
        if text and text not in ORIENTS:
            message = f"unknown ORIENT '{text}'{did_you_mean(text, ORIENTS)}"
            play.report("unknown-name", "bad-name", message, spec=(text, 0))
        else:
            draft.orient = text or ""
    return draft.orient
