"""Lava or a trap is given another colour.

Players know these dangers by their colour, and blue lava reads as water.

    COLOUR: l = blue
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    steps = {step.origin: step for run in map_rolls.runs for step in run if step.action == "colour"}
    for step in steps.values():
        if step.key in (b"l", b"^") and (at := checked.position_of_step(step)):
            message = "players know lava and traps by their colour"
            yield Fault(message, "Leave them their own.", at=at)


RULE = Rule("recoloured-hazard", "style", "hint", __doc__, in_map=find)
