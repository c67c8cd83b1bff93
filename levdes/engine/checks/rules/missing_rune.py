"""A map that holds a rune has none in some rolls.

A branch's rune comes from its one end vault, so a roll without it takes a rune out of that game.

    KITEM:  O = serpentine rune of Zot
    NSUBST: L = 1:KKO / *:.

Attach the rune to a glyph that every roll has. A map that chooses in Lua whether to define a rune
is taken to mean it.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if (
        "rune" not in geometry.checked.source.text.lower()
        or not geometry.checked.stands_alone
        or geometry.runes
    ):
        return
    for step in geometry.roll.steps:
        certain = "rune of zot" in step.argument.lower() and "/" not in step.argument
        if step.action in ("kitem", "item") and certain and geometry.checked.position_of_step(step):
            yield Fault(
                "the map defines a rune, but this roll has none",
                "Attach the rune to a glyph that every roll has.",
                at=geometry.checked.position_of_step(step),
                meant_from=1.0,  # then it is an unused definition
            )


RULE = Rule("missing-rune", "logic", "warning", __doc__, in_roll=find)
