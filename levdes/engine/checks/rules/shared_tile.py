"""Two kinds of terrain are given one tile, so a player cannot tell them apart.

Here only the rock can be dug, and nothing shows which walls are rock:

    TILE: xc = wall_brick_brown

Give each its own tile. Floor is left aside, since FTILE is meant to lie under everything.
"""

from collections import defaultdict
from collections.abc import Iterator

from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.checks.facts.tiled_roll import tiled_roll
from levdes.engine.roll.result import OUTSIDE

_DIFFER_IN_PLAY = ("wall", "tree", "statue", "deep_water", "water", "lava")


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    steps = [step for run in map_rolls.runs for step in run if step.action in ("tile", "rtile")]
    if not steps:
        return
    roll = tiled_roll(map_rolls)
    terrains: dict[str, set[str]] = defaultdict(set)
    for cell, layers in roll.tiles.items():
        name = roll.feature_at(*cell)
        tile = layers.get("tile") or (layers.get("rtile") if name == "rock_wall" else None)
        if tile and name != OUTSIDE and checked.game.feature(name).kind in _DIFFER_IN_PLAY:
            terrains[tile.lower()].add(name)
    for tile, names in terrains.items():
        own = (checked.position_of_step(step) for step in steps if tile in step.argument.lower())
        if len(names) > 1 and tile != "none" and (at := next(filter(None, own), None)):
            message = f"{' and '.join(sorted(names))} are both drawn as {tile}"
            yield Fault(message, "Give each terrain a tile of its own.", at=at)


RULE = Rule("shared-tile", "style", "hint", __doc__, in_map=find)
