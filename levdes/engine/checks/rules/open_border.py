"""The game crashes, because the vault puts something other than a wall on the level's border.

A map with an ORIENT such as `north` lies flush against that side of the level, and an 80x70 map
against all four. The outermost cells of a level must be wall, trees or an endless sea.

    ORIENT: north
    MAP
    xx.xx
    x...x
    xx@xx
    ENDMAP

Close that side with a row of wall.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.level.position import on_the_border


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if not (geometry.checked.stands_alone and geometry.game.builder_traits.tests_border):
        return
    if cells := on_the_border(geometry.roll) & geometry.flyable:
        message = "the game will crash: the level's border is open at {cells}"
        yield Fault(message, "Close that side of the map with wall.", cells)


RULE = Rule("open-border", "logic", "warning", __doc__, in_roll=find)
