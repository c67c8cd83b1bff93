"""A DEPTH range names no branch.

A bare range counts from the top of the dungeon, and matches every branch that is so deep.

    DEPTH: 10-15

Name the branches: `DEPTH: D:10-15, Lair`.
"""

import re
from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if not checked.game.era.place_ranges:  # in old games it is the usual form
        return
    for header in checked.source.headers("DEPTH"):
        for bare in re.finditer(r"(?:^|,)\s*(\d[\d-]*)\s*(?=,|$)", header.value):
            yield Fault(
                f"{bare[1]} names no branch, so it matches that depth in all of them",
                f"Write D:{bare[1]}, or name the branches.",
                at=header.locate(bare.start(1)),
            )


RULE = Rule("branchless-depth", "style", "hint", __doc__, in_map=find)
