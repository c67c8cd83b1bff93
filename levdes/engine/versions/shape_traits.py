"""How the natives that draw on a map changed from release to release."""

from dataclasses import dataclass

from levdes.engine.versions.releases import Changes, Release, as_of


@dataclass(frozen=True, slots=True)
class ShapeTraits:
    early_figures: bool = True
    """Circles are tight, a box has a `width` and centred doors, and no figure checks its bounds."""
    paths_wander: bool = False
    """`join_the_dots` takes a random way, not one with a single bend."""
    farthest_is_random: bool = False
    """Before this, `farthest_from` always gave the last cell but one that it visited."""


_CHANGES: Changes = {
    13: {"early_figures": False},
    16: {"paths_wander": True},
    31: {"farthest_is_random": True},
}


def shape_traits(release: Release) -> ShapeTraits:
    return as_of(release.newest, ShapeTraits(), _CHANGES)
