"""A vault has no way in from the rest of the level.

The game checks this on only one roll, as it loads the map. It passes any map with a stair. So it
misses a vault that only some rolls seal, and an arrival vault that leaves the player walled in.

    SUBST: ? = @x
    MAP
    x?x
    x.x
    x?x
    ENDMAP

Make sure of one opening (`NSUBST: ? = 1:@ / *=@x`). Tag a vault `no_exits` if it is meant to be
sealed.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import STAIRS, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_AT_TIMES = 0.1
_FIX = "Put an @ or a door on the edge of the map, or tag it no_exits if this is meant."


def find(geometry: RollGeometry) -> Iterator[Fault]:
    roll = geometry.roll
    if geometry.encompass or not geometry.checked.stands_alone or "no_exits" in roll.tags:
        return
    if geometry.game.era.arrival_tag in roll.tags:
        shut_in = geometry.starting_stair & ~geometry.reached
        if shut_in and not geometry.may_change:
            yield Fault("the game starts with the player shut off from the level", _FIX, shut_in)
    elif geometry.is_sealed:
        meant = geometry.where(STAIRS) or not geometry.landings or "unrand" in roll.tags
        yield Fault("the vault has no opening", _FIX, meant_from=_AT_TIMES if meant else None)


RULE = Rule("no-opening", "disconnected", "warning", __doc__, in_roll=find)
