"""The entrances of a vault do not lead to each other.

The builder joins each `@`, and each door on the edge, to the level, and nothing makes the level
join them to each other. Unless there is a way through or around, the vault can cut the level in
two: the game then vetoes the level, or leaves each half with only its own stairs.

    SUBST: ? = x.
    MAP
    xx@xx
    x???x
    xx@xx
    ENDMAP

Keep one way open (`NSUBST: ? = 1:. / *=x.`), or draw floor around the vault.

Entrances that are often apart are taken to be so by design, unless the map is a minivault that none
of them leads into: that is a plug in whatever passage it lands on.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import Scene

_OFTEN, _RARELY = 0.3, 0.01


def find(scene: Scene) -> Iterator[Fault]:
    roll, entrances = scene.roll, scene.entrances
    if entrances.bit_count() < 2 or not scene.subject.stands_alone or scene.place.branch == "Abyss":
        return
    zones = sorted(scene.zones(entrances), key=int.bit_count)
    if len(zones) < 2 or scene.may_change or "no_exits" in roll.tags:
        return
    # The layout is built around a vault with an ORIENT, unless it counts on a way through.
    meant_from: float | None = _OFTEN if not roll.orient or "transparent" in roll.tags else _RARELY
    if not roll.orient and not any(zone & ~scene.rim for zone in zones):
        meant_from = None
    joined = scene.reached_from(zones[-1], scene.walkable)
    for zone in zones[:-1]:
        if not zone & joined:
            yield Fault(
                "the vault's entrances do not lead to each other, so it can split the level",
                "Keep a way open between them, or draw floor around the vault.",
                zone & entrances,
                meant_from=meant_from,
            )


RULE = Rule("split-vault", "disconnected", "warning", __doc__, in_roll=find)
