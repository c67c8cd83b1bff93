"""A branch's end takes the file's default-depth, so it can also appear as an ordinary vault.

`default-depth` applies to every map below it that has no DEPTH, even to one that has a PLACE. The
end can then turn up on any of those levels, rune and all.

    default-depth: Snake

    NAME:  ann_snake_end
    PLACE: Snake:$

Put an empty `default-depth:` line above the ends.
"""

import re
from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule

_ASKING = re.compile(r"(?:you\.|dgn\.br_)\w+")
_PRIZES = (" gem", "rune of zot")


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    summary, game, default = checked.summary, checked.game, checked.source.default_depth
    if not default or checked.source.headers("DEPTH") or "depth(" in _ASKING.sub("", checked.lua):
        return
    if not checked.in_main_game or not checked.tags.isdisjoint(game.builder_traits.not_by_depth):
        return
    if summary.place and not game.era.place_ranges:  # old games never pick such a map by depth
        return
    if any(tag.endswith("entry") for tag in checked.tags):
        return
    meant = summary.place.places(game)
    is_end = meant and all(map(checked.is_last_level, meant))
    items = (item.spec.name.lower() for roll in map_rolls.built for item in roll.items)
    if not is_end and not any(name.endswith(_PRIZES) for name in items):
        return
    others = [
        place
        for place in summary.depths.places(game)
        if place not in meant and not checked.is_last_level(place) and summary.weight(place, game)
    ]
    if others:
        yield Fault(
            f"this end takes the default-depth of line {default.line}, "
            f"so it can also appear on {others[0]}",
            "Put an empty default-depth: line above it.",
        )


RULE = Rule("inherited-depth", "logic", "warning", __doc__, in_map=find)
