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

Recent games, those with the tag `allow_tele_closets`, mark closets `no_tele_into` themselves. They
do not do so in portals, or in branches of islands such as Shoals. Where the game does it, an island
or a closet that only some rolls have is a hint. A room that is always sealed stays a warning,
because Crawl's guidelines ask the author to mark it.
"""

from collections.abc import Iterator
from math import inf

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_SEALED = "a teleport can land on {cells} with no way out"
_ISLAND = "a teleport can land on {cells} that only a flying player can leave"
_MARK_IT = "Open it, or mark it with KPROP no_tele_into: the builder's own marking is for chance."


def find(geometry: RollGeometry) -> Iterator[Fault]:
    for zone in geometry.closets(geometry.stranded & geometry.landings, geometry.walkable):
        sealed, cells = zone & geometry.stranded_in_flight, zone & geometry.landings
        if geometry.game_marks_closets:
            if sealed:
                yield Fault("there is no way out of {cells}", _MARK_IT, cells, matters_from=inf)
            else:
                yield Fault(
                    "only a flying player can leave {cells}", _MARK_IT, cells, severity="hint"
                )
        elif sealed:
            yield Fault(_SEALED, "Open the area, or mark it with KPROP no_tele_into.", cells)
        else:
            yield Fault(_ISLAND, "Add a hatch or a path, or mark it KPROP no_tele_into.", cells)


RULE = Rule("closet", "closet", "warning", __doc__, in_roll=find)
