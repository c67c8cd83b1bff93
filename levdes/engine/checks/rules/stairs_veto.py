"""The game will veto the level, because of where the vault's stairs are.

A level has three stone stairs each way, or fewer at the ends of a branch and in the hells. If a
vault holds all of them, the level gets no others. The builder then wants a walk from a stair up to
a stair down, and a stair in the ground around the vault, whose inside it does not see. Only a
second vault with stairs of its own can then save the level.

    ORIENT: float
    DEPTH: D:5
    MAP
    xxxxxxx
    x{([x.@
    xxxxxxx
    ENDMAP

Join the stairs to the vault's entrance, and tag it `transparent`.

It is a hint if under one roll in twenty is vetoed, or if only some of the map's levels mind it.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.checks.rules.transparent_veto import ZONE_VETOES

_JOIN = "Keep a way open on foot. The builder follows no transporter, and on trunk passes no trap."
_SEE_IT = "See it with render --view level."
_FAULTS = {
    "no-way-through": ("no stone stair up leads to a stone stair down", _JOIN),
    "no-way-up": ("it has no stone stair up", "Add a { to the map."),
    "no-way": ("an entrance leads to no stone stair", _JOIN),
    "no-floor": ("an area has no floor for the stair or hatch that it needs", "Add plain floor."),
    "stair-count": ("it has more stairs than the level takes, all apart", "Remove some stairs."),
}
_ALL_STAIRS = (
    "the vault holds the level's stairs, and the ground around it has none",
    "Tag it transparent, or leave a stair to the level.",
)


def find(geometry: RollGeometry) -> Iterator[Fault]:
    for veto, where in geometry.vetoes:
        if veto.kind in ZONE_VETOES and veto.cells:
            continue
        usual = _ALL_STAIRS if veto.kind in ZONE_VETOES else (veto.message, _SEE_IT)
        cause, fix = _FAULTS.get(veto.kind, usual)
        yield Fault(
            f"the game will veto the level{where}: {cause}",
            fix,
            veto.cells,
            severity="hint" if where else None,
            matters_from=0.05,
        )


RULE = Rule("stairs-veto", "never-placed", "warning", __doc__, in_roll=find)
