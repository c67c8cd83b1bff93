"""A stair, branch entrance, portal, altar, shop or rune cannot be reached.

The walk starts outside the vault; in a map that is a whole level, it starts at the arch or at the
stairs. It follows transporters.

    KFEAT: O = enter_lair
    SUBST: ? = l.
    MAP
    .....
    .???.
    .?O?.
    .???.
    .....
    ENDMAP

Keep one way open (`NSUBST: ? = 1:. / *=l.`), or refuse the bad rolls:

    validate {{ return has_exit_from_glyph('O') }}

These are taken to be on purpose, and are not reported:

- a cell masked `opaque`, and an altar, shop or portal marked `no_tele_into`;
- a map tagged `no_exits`, or with a trigger;
- a room with a stair or hatch of its own, if it is cut off in at least a tenth of the rolls;
- a goal that needs flight in at least 30% of the rolls (90%, for a branch entrance).
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import (
    ALTAR,
    BRANCH_ENTRY,
    PORTAL,
    SHOP,
    STAIRS,
    RollGeometry,
)
from levdes.engine.checks.facts.rule import Fault, Rule

_AT_TIMES, _OFTEN, _NEARLY_ALWAYS = 0.1, 0.3, 0.9
_GOALS = {
    STAIRS: "a stair",
    BRANCH_ENTRY: "a branch entrance",
    PORTAL: "a portal",
    ALTAR: "an altar",
    SHOP: "a shop",
}
_FIX = "Keep a way open with NSUBST, or refuse such rolls in a validate block."


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if not geometry.checked.stands_alone or "no_exits" in geometry.roll.tags:
        return
    beyond = geometry.walkable & ~geometry.reached & ~geometry.masked("opaque")
    if not beyond or not geometry.reached or geometry.may_change:
        return
    by_air = geometry.reached_from(geometry.start, geometry.flyable)
    goals = {noun: geometry.where(sorts) for sorts, noun in _GOALS.items()} | {
        "a rune": geometry.runes
    }
    beyond &= (
        ~(geometry.where(ALTAR + SHOP + PORTAL) & geometry.no_teleport) & ~geometry.starting_stair
    )
    for noun, cells in goals.items():
        for zone in geometry.zones(cells & beyond):
            if noun == _GOALS[STAIRS]:
                message = "a stair is cut off, so a player who arrives by it must turn back"
                yield Fault(message, _FIX, zone & cells, meant_from=_AT_TIMES)
            elif zone & by_air:
                often = _NEARLY_ALWAYS if noun == _GOALS[BRANCH_ENTRY] else _OFTEN
                yield Fault(
                    f"{noun} can be reached only by flying", _FIX, zone & cells, meant_from=often
                )
            elif geometry.leading_to(geometry.ways_out, geometry.walkable) & zone:
                message = f"{noun} is sealed in a room with its own way off the level"
                yield Fault(message, _FIX, zone & cells, meant_from=_AT_TIMES)
            else:
                yield Fault(f"{noun} is walled off", _FIX, zone & cells)


RULE = Rule("cut-off", "disconnected", "warning", __doc__, in_roll=find)
