"""The map's validation refuses nearly every roll.

The game tries a map 25 times and then gives up on it, which can cost the whole level. A map that
passes less than one try in ten fails altogether at least 7% of the time.

    SUBST: ? = x:50 .
    validate {{ return glyphs_connected('{', '}') }}

Make good rolls likelier, for instance by keeping one path open with NSUBST.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule

_LEAST_PASSING = 0.1


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    if map_rolls.passing is None or map_rolls.passing >= _LEAST_PASSING:
        return
    blocks = map_rolls.checked.source.lua("validate")
    how = (
        f"passes only 1 try in {round(1 / map_rolls.passing)}"
        if map_rolls.passing
        else "never passes"
    )
    yield Fault(
        f"validation {how}, and the game gives up on the map after 25",
        "Make good rolls likelier, or ask for less.",
        at=(blocks[0].line, 1) if blocks else None,
    )


RULE = Rule("strict-validation", "never-placed", "warning", __doc__, in_map=find)
