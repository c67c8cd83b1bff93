"""How the drawing of levels changed from release to release."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from levdes.engine.versions.releases import Changes, Release, as_of


class SwampShape(NamedTuple):
    """The ground starts at `base`, under the trees, and is raised into patches."""

    base: int
    margin: int
    shallows_above: int
    floor_above: int
    pools_above: int
    pools_rise: int
    """How much sooner the middle of a patch turns to water, for each level of depth."""
    deep_from: int | None
    ragged: bool
    """Half the trees at the water's edge are water too."""


class Shores(NamedTuple):
    """The chance, in percent, that one neighbour makes deep water shallow."""

    dry: int
    dry_per_depth: int
    shallow: int
    early: bool
    """Whether that happens before the level is judged. It is then mostly done twice."""


@dataclass(frozen=True, slots=True)
class LayoutTraits:
    by_tag: bool
    """Layouts are maps with the tag `layout`. Before, the C++ chose, and drew most of them."""
    swamp: SwampShape | None
    """None where the Swamp is an ordinary level, flooded."""
    shoals_by_height: bool
    sea_deepens_early: bool
    """The sea is deep when vaults are joined to the islands, so joining them raises more land."""
    lair_caves: bool
    lair_ruin: Literal["never", "before vaults", "after vaults"]
    ruin_tags: bool
    cave_branches: tuple[str, ...]
    """Where a vault's exit is joined to the level by a cave, not a corridor."""
    wide_slime: bool
    shores: Shores
    walls: dict[str, str]
    """What rock becomes, by branch."""
    vaults_walls: Literal["by depth", "last level", "none"]


_FIRST = LayoutTraits(
    by_tag=False,
    swamp=None,
    shoals_by_height=False,
    sea_deepens_early=True,
    lair_caves=True,
    lair_ruin="never",
    ruin_tags=False,
    cave_branches=(),
    wide_slime=False,
    shores=Shores(dry=84, dry_per_depth=-4, shallow=5, early=False),
    walls={"Dis": "metal_wall", "Crypt": "stone_wall"},
    vaults_walls="by depth",
)
_CHANGES: Changes = {
    6: {
        "swamp": SwampShape(-17, 2, -13, -9, 0, 0, deep_from=14, ragged=True),
        "shoals_by_height": True,
        "lair_caves": False,
        "lair_ruin": "before vaults",
    },
    7: {"ruin_tags": True},
    8: {"by_tag": True, "cave_branches": ("Orc", "Swamp", "Slime", "Forest"), "wide_slime": True},
    11: {
        "swamp": SwampShape(-19, 2, -10, -8, 8, 2, deep_from=14, ragged=False),
        "shores": Shores(dry=40, dry_per_depth=0, shallow=5, early=False),
        "walls": {"Dis": "metal_wall", "Crypt": "stone_wall", "Slime": "slimy_wall"},
    },
    12: {"vaults_walls": "last level"},
    13: {"lair_ruin": "after vaults"},
    26: {"swamp": SwampShape(-19, 6, -10, -8, 8, 2, deep_from=None, ragged=False)},
    33: {"shores": Shores(dry=20, dry_per_depth=0, shallow=10, early=True)},
    34: {"vaults_walls": "none"},
    35: {"sea_deepens_early": False},
}


@cache
def layout_traits(release: Release) -> LayoutTraits:
    return as_of(release.number, _FIRST, _CHANGES)
