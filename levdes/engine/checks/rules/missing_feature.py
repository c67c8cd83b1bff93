"""A map lacks what its tags promise: the branch entrance, the altars or the arrival stair.

The builder picks a map tagged `lair_entry` so as to have a Lair entrance, one tagged
`temple_altars_6` so as to have six altars, and an arrival vault so as to have a `{` to start on.
A missing `{` is only a hint, since the builder then puts the stair elsewhere. A temple that comes
in several sizes is rolled at each size. Too many altars are reported too.

    TAGS: lair_entry
    MAP
    .O.
    ENDMAP

Here `O` is plain floor until it is defined:

    KFEAT: O = enter_lair
"""

import re
from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import (
    ALTAR,
    BRANCH_ENTRY,
    EXIT,
    PORTAL,
    STAIR_UP,
    RollGeometry,
)
from levdes.engine.checks.facts.rule import Fault, Rule

_ALTAR_COUNT = re.compile(r"temple_(?:altars|overflow|overflow_generic)_(\d+)")


def find(geometry: RollGeometry) -> Iterator[Fault]:
    tags = geometry.checked.tags
    if not geometry.checked.stands_alone or "dummy" in tags:
        return
    if geometry.game.era.arrival_tag in tags and not geometry.where(STAIR_UP + EXIT):
        message = "this arrival vault has no stair, so the game starts somewhere else"
        yield Fault(message, "Draw a {.", severity="hint")
    for tag in sorted(tags):
        if tag.endswith("_entry"):
            yield from _entrance(geometry, tag)
    yield from _altars(geometry)


def _altars(geometry: RollGeometry) -> Iterator[Fault]:
    tags = geometry.checked.tags if geometry.roll.request is None else geometry.roll.request
    is_temple = geometry.encompass and geometry.place.branch == "Temple"
    counts = [int(match[1]) for match in map(_ALTAR_COUNT.fullmatch, tags) if match]
    if not (counts or is_temple):
        return
    altars = geometry.where(ALTAR)
    # The builder gives its gods to the `B` glyphs. Any other altar is the author's own.
    found, offered = altars.bit_count(), (altars & geometry.glyphs(b"B")).bit_count()
    if counts and (found < min(counts) or offered > max(counts)):
        wanted, has = (min(counts), found) if found < min(counts) else (max(counts), offered)
        message = f"the map's tags promise {wanted} altar{'s' * (wanted != 1)}, but it has {has}"
        yield Fault(message, "Correct the tag, or the altars.")
    elif not (altars or counts):
        yield Fault("this Temple has no altars", "Draw a B for each altar.")


def _entrance(geometry: RollGeometry, tag: str) -> Iterator[Fault]:
    branch = geometry.game.branch(tag.removesuffix("_entry"))
    if not branch or branch.removed or geometry.where(BRANCH_ENTRY + PORTAL):
        return
    at_entrance = (
        geometry.place.branch == branch.parent and geometry.place.depth in branch.entry_depths
    )
    if geometry.checked.summary.depths and not at_entrance:
        return
    # In old games the builder itself turns `O` into the entrance.
    if "O" not in geometry.game.era.random_item_glyphs or not geometry.glyphs(b"O"):
        fix = f"Draw an O, with KFEAT: O = {branch.entry_feature}."
        yield Fault(f"the map is tagged {tag}, but has no entrance", fix)


RULE = Rule("missing-feature", "no-exit", "warning", __doc__, in_roll=find)
