"""The `highlight` property is still set.

It marks cells in the game while a map is tested, and should not ship.

    KPROP: x = highlight
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if cells := geometry.roll.properties.get("highlight", 0):
        at = geometry.checked.locate("highlight", "KPROP", "TAGS")
        yield Fault("highlight is for testing", "Remove it before you submit the map.", cells, at)


RULE = Rule("leftover-highlight", "style", "hint", __doc__, in_roll=find)
