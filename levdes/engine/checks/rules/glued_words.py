"""A continued header joins two words into one.

The game drops the backslash and the next line's indent, and puts nothing in their place.

    MONS: orc\\
          warrior

Put a space before the backslash.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    for header in map_rolls.checked.source.headers("MONS", "KMONS", "ITEM", "KITEM", "KFEAT"):
        for offset, _ in header.continuations:
            if offset and header.value[offset - 1 : offset + 1].isalpha():
                message = "this runs on from the line above with no space between the words"
                yield Fault(message, "Put a space before the backslash.", at=header.locate(offset))


RULE = Rule("glued-words", "style", "hint", __doc__, in_map=find)
