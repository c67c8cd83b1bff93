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
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import Scene

_OFTEN = 0.3


def find(scene: Scene) -> Iterator[Fault]:
    entrances = scene.entrances
    if entrances.bit_count() < 2 or not scene.subject.stands_alone:
        return
    zones = sorted(scene.zones(entrances), key=int.bit_count)
    if len(zones) < 2 or scene.may_change or "no_exits" in scene.roll.tags:
        return
    joined = scene.reached_from(zones[-1], scene.walkable)
    for zone in zones[:-1]:
        if not zone & joined:
            yield Fault(
                "the vault's entrances do not lead to each other, so it can split the level",
                "Keep a way open between them, or draw floor around the vault.",
                zone & entrances,
                meant_from=None if zone == zone & entrances else _OFTEN,
            )


RULE = Rule("split-vault", "disconnected", "warning", __doc__, in_roll=find)
