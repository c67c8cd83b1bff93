"""A gate to the Abyss in Pandemonium looks like the way out, and is not.

`enter_abyss` has the tile of `exit_through_abyss`, but the way back from it leads to Pandemonium.

    : if you.in_branch("Pan") then
    KFEAT: O = exit_through_abyss
    : else
    KFEAT: O = enter_abyss
    : end
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if "exit_through_abyss" not in checked.game.features:
        return
    for roll in map_rolls.built:
        has_gate = (
            "enter_abyss" in roll.palette and roll.palette.index("enter_abyss") in roll.ground
        )
        if has_gate and any(place.branch == "Pan" for place in map_rolls.places_of(roll)):
            message = "in Pan, enter_abyss looks like the way out, but leads back to Pan"
            yield Fault(message, "Use exit_through_abyss there.", at=checked.locate("enter_abyss"))
            return


RULE = Rule("abyss-gate-in-pan", "logic", "hint", __doc__, in_map=find)
