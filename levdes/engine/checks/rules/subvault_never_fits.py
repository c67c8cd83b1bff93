"""A subvault is too big for every map that asks for its tag.

The game quietly picks another map with the tag, so this one is never seen. A subvault must fit the
rectangle around the SUBVAULT's glyphs in its parent, as drawn or turned.

    SUBVAULT: A : my_cell

Make the subvault smaller, or draw more `A` in the parent.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if not map_rolls.built or not checked.is_subvault or checked.summary.needs_box:
        return
    sizes = {(roll.width, roll.height) for roll in map_rolls.built}
    if "no_rotate" not in checked.tags:
        sizes |= {(height, width) for width, height in sizes}
    # A box that is unknown, because its key comes and goes, might be big enough.
    boxes = [
        box
        for parent in checked.parents
        for tag, box in zip(parent.subvault_tags, parent.boxes, strict=True)
        if tag in checked.tags
    ]
    if all(box and all(w > box.width or h > box.height for w, h in sizes) for box in boxes):
        room = max((box for box in boxes if box), key=lambda box: box.width * box.height)
        roll = map_rolls.built[0]
        yield Fault(
            f"this subvault is {roll.width}x{roll.height}, and the most room that any map"
            f" gives it is {room.width}x{room.height}",
            "Make it smaller, or enlarge the parent's key.",
        )


RULE = Rule("subvault-never-fits", "never-placed", "warning", __doc__, in_map=find)
