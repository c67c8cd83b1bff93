"""A map holds the gem of another branch.

Each gem belongs to one branch, and shatters when the player has spent too long in that one. The
usual cause is a line copied from another branch's end.

    PLACE: Elf:$
    KITEM: R = jade gem

A checkout is needed, to say which gem is whose.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked, gems = map_rolls.checked, map_rolls.checked.game.gems
    if not gems or not checked.in_main_game or (checked.is_piece and not checked.is_subvault):
        return
    for roll in map_rolls.built:
        for item in (item for item in roll.items if item.spec.name in gems):
            gem, home = item.spec.name, gems[item.spec.name]
            if away := [
                place.branch for place in map_rolls.places_of(roll) if place.branch != home
            ]:
                own = next((other for other in gems if gems[other] == away[0]), None)
                yield Fault(
                    f"the {gem} belongs in {home}, not in {away[0]}",
                    f"Use the {own} there." if own else "Keep the gem out of that branch.",
                    at=checked.position_of(item.origin, gem),
                )


RULE = Rule("wrong-gem", "logic", "warning", __doc__, in_map=find)
