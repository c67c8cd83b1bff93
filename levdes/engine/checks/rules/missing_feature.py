"""A map lacks what its tags promise: the branch entrance, the altars or the arrival stair.

The builder picks a map tagged `lair_entry` so as to have a Lair entrance, one tagged
`temple_altars_6` so as to have six altars, and an arrival vault so as to have a `{` to start on.
The last is only a hint, since the builder then puts the stair elsewhere.

    TAGS: lair_entry
    MAP
    .O.
    ENDMAP

Here `O` is plain floor until it is defined:

    KFEAT: O = enter_lair
"""

import re
from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import ALTAR, BRANCH_ENTRY, EXIT, PORTAL, STAIR_UP, Scene

_ALTAR_COUNT = re.compile(r"temple_(?:altars|overflow|overflow_generic)_(\d+)")


def find(scene: Scene) -> Iterator[Fault]:
    tags = scene.subject.tags
    if not scene.subject.stands_alone or "dummy" in tags:
        return
    if scene.game.era.arrival_tag in tags and not scene.where(STAIR_UP + EXIT):
        message = "this arrival vault has no stair, so the game starts somewhere else"
        yield Fault(message, "Draw a {.", severity="hint")
    counts = []
    for tag in sorted(tags):
        if tag.endswith("_entry"):
            yield from _entrance(scene, tag)
        elif match := _ALTAR_COUNT.fullmatch(tag):
            counts.append(int(match[1]))
    altars = scene.where(ALTAR).bit_count()
    if counts and altars < min(counts):
        message = f"the map's tags promise {min(counts)} altars, but it has {altars}"
        yield Fault(message, "Correct the tag, or the altars.")


def _entrance(scene: Scene, tag: str) -> Iterator[Fault]:
    branch = scene.game.branch(tag.removesuffix("_entry"))
    if not branch or branch.removed or scene.where(BRANCH_ENTRY + PORTAL):
        return
    at_entrance = scene.place.branch == branch.parent and scene.place.depth in branch.entry_depths
    if scene.subject.summary.depths and not at_entrance:
        return
    # In old games the builder itself turns `O` into the entrance.
    if "O" not in scene.game.era.random_item_glyphs or not scene.glyphs(b"O"):
        fix = f"Draw an O, with KFEAT: O = {branch.entry_feature}."
        yield Fault(f"the map is tagged {tag}, but has no entrance", fix)


RULE = Rule("missing-feature", "no-exit", "warning", __doc__, in_roll=find)
