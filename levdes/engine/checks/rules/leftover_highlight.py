"""The `highlight` property is still set.

It marks cells in the game while a map is tested, and should not ship.

    KPROP: x = highlight
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import Scene


def find(scene: Scene) -> Iterator[Fault]:
    if cells := scene.roll.properties.get("highlight", 0):
        at = scene.subject.locate("highlight", "KPROP", "TAGS")
        yield Fault("highlight is for testing", "Remove it before you submit the map.", cells, at)


RULE = Rule("leftover-highlight", "style", "hint", __doc__, in_roll=find)
