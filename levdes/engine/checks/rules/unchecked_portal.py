"""Nothing checks that a portal can be reached.

The builder digs to a vault's doors, but may fail. It notices only if the vault is tagged
`transparent`. A portal behind one or two doors of any other vault is then lost, often on a timer.

    KFEAT: O = enter_ossuary
    MAP
    ccccc
    c..Oc
    c+ccc
    ENDMAP

Add the tag `transparent`.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import PORTAL, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_FEW_WAYS_IN = 2


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if (
        "transparent" in geometry.roll.tags
        or geometry.encompass
        or not geometry.checked.stands_alone
    ):
        return
    portals = (
        geometry.where(PORTAL) & ~geometry.mimics & ~geometry.masked("!opaque") & ~geometry.rim
    )
    if not portals or not geometry.branch or geometry.branch.portal:
        return
    for zone in geometry.zones(portals):
        ways_in = zone & geometry.rim
        if 0 < ways_in.bit_count() <= _FEW_WAYS_IN and not zone & geometry.ways_out:
            message = "nothing checks that the way to this portal is joined to the level"
            yield Fault(message, "Add the tag transparent.", zone & portals)


RULE = Rule("unchecked-portal", "disconnected", "hint", __doc__, in_roll=find)
