"""A vault has no way in from the rest of the level.

The game checks this only as it loads a map, on one roll, and lets any stair excuse it. So it misses
a vault that only some rolls seal, and an arrival vault that leaves the player walled in.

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

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import STAIRS, Scene

_AT_TIMES = 0.1
_FIX = "Put an @ or a door on the edge of the map, or tag it no_exits if this is meant."


def find(scene: Scene) -> Iterator[Fault]:
    roll = scene.roll
    if scene.encompass or not scene.subject.stands_alone or "no_exits" in roll.tags:
        return
    if scene.game.era.arrival_tag in roll.tags:
        shut_in = scene.starting_stair & ~scene.reached
        if shut_in and not scene.may_change:
            yield Fault("the game starts with the player shut off from the level", _FIX, shut_in)
    elif scene.is_sealed:
        meant = scene.where(STAIRS) or not scene.landings or "unrand" in roll.tags
        yield Fault("the vault has no opening", _FIX, meant_from=_AT_TIMES if meant else None)


RULE = Rule("no-opening", "disconnected", "warning", __doc__, in_roll=find)
