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

These are taken as meant: a cell masked `opaque`; an altar or shop marked `no_tele_into`; a map
tagged `no_exits`; a map with a trigger; and, if it is so in most rolls, a room with stairs of its
own, or anything but a branch entrance that a flying player can reach.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import ALTAR, BRANCH_ENTRY, PORTAL, SHOP, STAIRS, Scene

_OFTEN = 0.3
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
    by_stairs = scene.reached_from(scene.where(STAIRS), scene.walkable)
    goals = {noun: scene.where(sorts) for sorts, noun in _GOALS.items()} | {"a rune": scene.runes}
    scenery = scene.where(ALTAR + SHOP) & scene.no_teleport
    for noun, cells in goals.items():
        for zone in scene.zones(cells & beyond & ~scenery):
            entrance = zone & cells & scene.where(BRANCH_ENTRY)
            has_a_way = zone & by_stairs or (zone & by_air and not entrance)
            how = "only by flying" if zone & by_air else "only by digging or teleporting"
            how = "only from the stairs beside it" if zone & by_stairs else how
            message = f"{noun} can be reached {how}"
            if noun == _GOALS[STAIRS]:
                message = "a stair is cut off, so a player who arrives by it must turn back"
            yield Fault(message, _FIX, zone & cells, meant_from=_OFTEN if has_a_way else None)


RULE = Rule("cut-off", "disconnected", "warning", __doc__, in_roll=find)
