"""A flying player can teleport onto sealed water or lava.

Teleports put a player who flies or swims on deep water, and one who flies on lava. A pool behind
glass is then a trap like any other closet.

    MAP
    x@xxx
    x.mwx
    xxxxx
    ENDMAP

Keep teleports out of the pool:

    KPROP: w = no_tele_into

It is a hint where the game marks closets itself: see `closet`.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import LIQUID, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    pools = geometry.where(LIQUID) & ~geometry.no_teleport
    for zone in geometry.closets(pools and pools & geometry.stranded_in_flight, geometry.flyable):
        yield Fault(
            "a flying player can teleport onto {cells} of water or lava with no way out",
            "Open the pool, or mark it with KPROP no_tele_into.",
            zone & pools,
            severity="hint" if geometry.game_marks_closets else None,
        )


RULE = Rule("flying-closet", "closet", "warning", __doc__, in_roll=find)
