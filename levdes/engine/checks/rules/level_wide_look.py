"""A vault that is only part of a level sets the look of all of it.

LFLOORCOL, LROCKCOL, LFLOORTILE and LROCKTILE belong in portal vaults and other whole levels.

    LFLOORCOL: red

For the vault's own cells, write `COLOUR: . = red`.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if checked.summary.orient == "encompass" or checked.summary.place or not checked.stands_alone:
        return
    for header in checked.source.headers("LFLOORCOL", "LROCKCOL", "LFLOORTILE", "LROCKTILE"):
        message = f"{header.keyword} changes the whole level, not just this vault"
        yield Fault(message, "Use COLOUR, FTILE or RTILE.", at=(header.line, 1))


RULE = Rule("level-wide-look", "style", "hint", __doc__, in_map=find)
