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

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import Scene


def find(scene: Scene) -> Iterator[Fault]:
    if scene.encompass or not scene.subject.stands_alone or scene.roll.subvaults:
        return
    if inner := scene.glyphs(b"@") & ~scene.rim:
        message = "an @ away from the edge is plain floor, not an entrance"
        yield Fault(message, "Move it to the edge, or CLEAR the rock beside it.", inner)


RULE = Rule("inner-entrance", "style", "hint", __doc__, in_roll=find)
