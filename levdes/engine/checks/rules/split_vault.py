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

If the entrances are apart in at least 2% of the rolls, that is taken to be on purpose. The
exception is a minivault that only blocks the passage that it lands on. In such a vault, no entrance
leads inside, or two of them lead to empty dead ends.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import GOALS, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_AT_TIMES = 0.02


def find(geometry: RollGeometry) -> Iterator[Fault]:
    checked, entrances = geometry.checked, geometry.entrances
    if entrances.bit_count() < 2 or geometry.place.branch == "Abyss":
        return
    zones = sorted(geometry.zones(entrances), key=int.bit_count)
    if len(zones) < 2 or checked.is_piece or not checked.stands_alone:
        return
    if geometry.may_change or "no_exits" in geometry.roll.tags:
        return
    leading_in = sum(bool(zone & ~geometry.rim) for zone in zones)
    is_empty = not (geometry.where(GOALS) or geometry.roll.monsters or geometry.roll.items)
    is_passage = is_empty and entrances.bit_count() == leading_in == 2
    is_plug = not geometry.roll.orient and (is_passage or not leading_in)
    joined = geometry.reached_from(zones[-1], geometry.walkable)
    for zone in zones[:-1]:
        if not zone & joined:
            yield Fault(
                "the vault's entrances do not lead to each other, so it can split the level",
                "Keep a way open between them, or draw floor around the vault.",
                zone & entrances,
                meant_from=None if is_plug else _AT_TIMES,
            )


RULE = Rule("split-vault", "disconnected", "warning", __doc__, in_roll=find)
