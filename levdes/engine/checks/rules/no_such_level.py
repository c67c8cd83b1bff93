"""A DEPTH or PLACE names levels past the end of the branch.

The game accepts the range, and it matches nothing.

    DEPTH: Lair:20

Use a level that the branch has, or `$` for its last. A range that only ends too deep is fine.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.specs.base import SpecError
from levdes.engine.specs.depths import parse_depths


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    game = map_rolls.checked.game
    for header in map_rolls.checked.source.headers("DEPTH", "PLACE"):
        try:
            ranges = parse_depths(header.value, game).value.ranges
        except SpecError:  # the roller reports it
            continue
        for each in ranges:
            branch = game.branch(each.branch or "")
            if branch and not each.deny and not branch.removed and not each.places(game):
                yield Fault(
                    f"{each} matches no level: {branch.name} ends at {branch.levels}",
                    f"Use a level up to {branch.levels}, or {branch.name}:$ for the last.",
                    at=header.locate(each.offset),
                )


RULE = Rule("no-such-level", "never-placed", "warning", __doc__, in_map=find)
