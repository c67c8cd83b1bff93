"""The game will veto the level, because the builder sees an isolated area in the vault.

The builder's tests look inside a vault that is tagged `transparent`, and at cells with
`KMASK: !opaque`. They throw the level away if they find floor there that leads to no stair. A vault
that always has such an area is never seen.

    TAGS: transparent
    MONS: rat
    MAP
    .....
    .mmm.
    .m1m.
    .mmm.
    .....
    ENDMAP

Hide the area from the tests, or drop the tag:

    KMASK: 1 = opaque

A stair saves the area only in a level's first map, and not on D:1 or in Pandemonium. A dispersal
or permanent teleport trap cuts an area off. Trunk is stricter: any trap does, a hatch is no stair,
and Elf:2 must be one zone. `passable` counts only in the Vaults.

It is a hint if under one roll in twenty has the area, or if only some of the map's levels mind it.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import HATCH, RollGeometry
from levdes.engine.checks.facts.lost_masks import lost_mask
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.level.open_ground import OwnVeto
from levdes.engine.level.place_stairs import level_exits
from levdes.engine.state.terrain_sets import travellable

ZONE_VETOES = ("more-zones", "no-stairs", "only-traps", "only-hatches", "one-zone")


def find(geometry: RollGeometry) -> Iterator[Fault]:
    for veto, where in geometry.vetoes:
        if veto.kind not in ZONE_VETOES:
            continue
        is_transparent = "transparent" in geometry.roll.tags
        vault = "this transparent vault" if is_transparent else "this vault"
        undo = "drop the transparent tag" if is_transparent else "leave it opaque"
        for zone in geometry.board.zones(veto.cells):
            yield Fault(
                f"the game will veto the level{where}: {vault} isolates {{cells}}"
                + _cause(geometry, veto, zone),
                lost_mask(geometry.roll, zone, "opaque")
                or f"Mask the area with KMASK opaque, or {undo}.",
                zone,
                severity="hint" if where else None,
                matters_from=0.05,
            )


def _cause(geometry: RollGeometry, veto: OwnVeto, zone: int) -> str:
    """Why it counts, where an author may well think that it does not."""
    traps = geometry.walkable & ~travellable(geometry.roll, geometry.game)
    if veto.kind == "one-zone":
        return ", and the level must be one zone"
    if veto.kind == "only-traps" or geometry.board.grow(zone) & traps:
        return ", since the builder does not pass the trap"
    if zone & level_exits(geometry.roll, geometry.game):
        late = veto.kind == "more-zones"
        return ", and only a level's first map may add a zone" if late else " with no way up"
    if zone & geometry.where(HATCH):
        return ", and a hatch is not enough"
    return ", and passable counts only in the Vaults" * ("passable" in geometry.roll.tags)


RULE = Rule("transparent-veto", "never-placed", "warning", __doc__, in_roll=find)
