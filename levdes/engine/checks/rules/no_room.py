"""The map is too big for the level, or its ORIENT puts it outside.

The upper levels of the hells use only the middle of the grid. A map that is not the level's first
must lie within 41x36 cells there, and so cannot be at an edge.

    DEPTH: Dis:3
    MAP
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    @...........................................@
    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    ENDMAP

Make it smaller, or give it another DEPTH. It is a hint if the map has other levels where it fits.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.game.model.places import describe_places
from levdes.engine.level.bounds import vault_bounds
from levdes.engine.level.position import can_ever_fit


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked, game = map_rolls.checked, map_rolls.checked.game
    if not (map_rolls.built and checked.stands_alone and checked.states_its_places):
        return
    rolls = {(roll.width, roll.height, roll.orient): roll for roll in map_rolls.built}.values()
    cramped = [
        place
        for placing in checked.placings
        if placing.role != "primary"
        and not any(can_ever_fit(roll, game, placing.places[0]) for roll in rolls)
        for place in placing.places
    ]
    if cramped:
        left, top, right, bottom = vault_bounds(game, cramped[0])
        yield Fault(
            f"the map never finds room on {describe_places(cramped, game.branches)}:"
            f" it must lie within the middle {right - left + 1}x{bottom - top + 1} cells",
            "Make it smaller, make it float, or leave those levels out of its DEPTH.",
            at=checked.locate(cramped[0].branch, "DEPTH", "PLACE"),
            severity="hint"
            if len(cramped) < sum(len(p.places) for p in checked.placings)
            else None,
        )


RULE = Rule("no-room", "never-placed", "warning", __doc__, in_map=find)
