"""A roll with its tiles, which the rolls of a check leave out."""

from levdes.core.dice import Dice, Seed
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.roll.result import Roll


def tiled_roll(map_rolls: MapRolls) -> Roll:
    """The first roll that was built, again."""
    checked, first = map_rolls.checked, map_rolls.built[0]
    dice, place = Dice(Seed.parse(first.seed)), checked.game.place(first.place)
    return checked.roller.roll(checked.name, dice, place, traced=False, spawns=False)
