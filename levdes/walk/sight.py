"""Line of sight. As in the game, a cell is in view if any straight line reaches it."""

from collections.abc import Callable
from functools import lru_cache

from levdes.core.bitboard import Cell
from levdes.engine.versions.walk_traits import SightRange

CLEAR, HALF, OPAQUE = 0, 1, 2
"""Opacities. They add up along a line, so that one cloud is seen through and two are not."""

_Rays = dict[Cell, "_Rays"]
"""Lines from the viewer, sharing their first cells."""


@lru_cache(maxsize=4)
def _rays(reach: SightRange) -> _Rays:
    """The game takes cells for diamonds, so its lines are exactly the digital straight lines."""
    steps = range(1, reach.radius + 1)
    lines = {
        tuple((x, (rise * x + offset) // run) for x in steps)
        for run in steps
        for rise in range(run + 1)
        for offset in range(run)
    }
    rays: _Rays = {}
    for line in lines:
        for across, down in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            _add(rays, [(x * across, y * down) for x, y in line], reach)
            _add(rays, [(y * across, x * down) for x, y in line], reach)
    return rays


def _add(rays: _Rays, line: list[Cell], reach: SightRange) -> None:
    for offset in line:
        if not reach.covers(*offset):
            return
        rays = rays.setdefault(offset, {})


def visible_from(viewer: Cell, reach: SightRange, opacity: Callable[[Cell], int]) -> set[Cell]:
    """The cells in view. `opacity` must stop sight at the edge of the level."""
    x, y = viewer
    opacities = {viewer: CLEAR}
    pending = [(_rays(reach), CLEAR)]
    while pending:
        rays, haze = pending.pop()
        for (dx, dy), onward in rays.items():
            cell = (x + dx, y + dy)
            if cell not in opacities:
                opacities[cell] = opacity(cell)
            if onward and haze + opacities[cell] < OPAQUE:
                pending.append((onward, haze + opacities[cell]))
    return set(opacities)
