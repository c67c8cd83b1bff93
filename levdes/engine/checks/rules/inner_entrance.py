"""An `@` is not on the edge of the map.

The builder joins an `@` to the level only if it is on the map's border or beside a blank.

    MAP
    xxxxx
    x@..x
    xxxxx
    ENDMAP

Move it to the edge.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if geometry.encompass or not geometry.checked.stands_alone or geometry.roll.subvaults:
        return
    if inner := geometry.glyphs(b"@") & ~geometry.rim:
        message = "an @ away from the edge is plain floor, not an entrance"
        yield Fault(message, "Move it to the edge, or CLEAR the rock beside it.", inner)


RULE = Rule("inner-entrance", "style", "hint", __doc__, in_roll=find)
