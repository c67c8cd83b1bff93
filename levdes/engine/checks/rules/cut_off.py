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

These are taken as meant:

- a cell masked `opaque`, and an altar, shop or portal marked `no_tele_into`;
- a map tagged `no_exits`, or with a trigger;
- a room with a stair or hatch of its own, if it is apart in a tenth of rolls or more;
- what a flying player can reach, from three rolls in ten (nine, for a branch entrance).
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import ALTAR, BRANCH_ENTRY, PORTAL, SHOP, STAIRS, Scene

_AT_TIMES, _OFTEN, _NEARLY_ALWAYS = 0.1, 0.3, 0.9
_GOALS = {
    STAIRS: "a stair",
    BRANCH_ENTRY: "a branch entrance",
    PORTAL: "a portal",
    ALTAR: "an altar",
    SHOP: "a shop",
}
_FIX = "Keep a way open with NSUBST, or refuse such rolls in a validate block."


def find(scene: Scene) -> Iterator[Fault]:
    if not scene.subject.stands_alone or "no_exits" in scene.roll.tags:
        return
    beyond = scene.walkable & ~scene.reached & ~scene.masked("opaque")
    if not beyond or not scene.reached or scene.may_change:
        return
    by_air = scene.reached_from(scene.start, scene.flyable)
    goals = {noun: scene.where(sorts) for sorts, noun in _GOALS.items()} | {"a rune": scene.runes}
    beyond &= ~(scene.where(ALTAR + SHOP + PORTAL) & scene.no_teleport) & ~scene.starting_stair
    for noun, cells in goals.items():
        for zone in scene.zones(cells & beyond):
            if noun == _GOALS[STAIRS]:
                message = "a stair is cut off, so a player who arrives by it must turn back"
                yield Fault(message, _FIX, zone & cells, meant_from=_AT_TIMES)
            elif zone & by_air:
                often = _NEARLY_ALWAYS if noun == _GOALS[BRANCH_ENTRY] else _OFTEN
                yield Fault(
                    f"{noun} can be reached only by flying", _FIX, zone & cells, meant_from=often
                )
            elif scene.leading_to(scene.ways_out, scene.walkable) & zone:
                message = f"{noun} is sealed in a room with its own way off the level"
                yield Fault(message, _FIX, zone & cells, meant_from=_AT_TIMES)
            else:
                yield Fault(f"{noun} is walled off", _FIX, zone & cells)


RULE = Rule("cut-off", "disconnected", "warning", __doc__, in_roll=find)
