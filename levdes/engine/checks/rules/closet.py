"""A teleport can land where there is no way out on foot.

The way out can be the rest of the level, a stair, a hatch, a shaft, a teleport trap or a
transporter. A room that a trigger opens is still a closet: the player can arrive before it fires.

    MAP
    x@xxx
    x.x.x
    xxxxx
    ENDMAP

Open the area, put a hatch in it, or keep teleports out:

    KPROP: - = no_tele_into
    SUBST: - = .

Games that know `allow_tele_closets` mark closets themselves, except in portals and islanded
branches. There, a closet that only some rolls have is a hint.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import Scene

_SEALED = "a teleport can land on {cells} with no way out"
_ISLAND = "a teleport can land on {cells} that only a flying player can leave"


def find(scene: Scene) -> Iterator[Fault]:
    for zone in scene.closets(scene.stranded & scene.landings, scene.walkable):
        if zone & scene.stranded_in_flight:
            message, fix = _SEALED, "Open the area, or mark it with KPROP no_tele_into."
        else:
            message, fix = _ISLAND, "Add a hatch or a path, or mark it with KPROP no_tele_into."
        yield Fault(message, fix, zone & scene.landings, matters_from=scene.closet_threshold)


RULE = Rule("closet", "closet", "warning", __doc__, in_roll=find)
