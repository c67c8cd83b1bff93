"""The noise functions from which layouts are made."""

from levdes.engine.lua.binding import native
from levdes.engine.roll.shapes import noise
from levdes.engine.runtime.context import RollContext

_FARTHEST = 1e18


def _finite(value: float) -> float:
    """Some layouts divide by zero at their centre, and the game gives them noise all the same."""
    return value if abs(value) < _FARTHEST else 0.0


@native("crawl.worley")
def worley(ctx: RollContext, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> tuple[float, ...]:
    first, second = noise.worley((_finite(x), _finite(y), _finite(z)))
    distances, identities = (first.distance, second.distance), (first.identity, second.identity)
    return *distances, *identities, *first.direction, *second.direction


@native("crawl.worley_diff")
def worley_diff(
    ctx: RollContext, x: float = 0.0, y: float = 0.0, z: float = 0.0
) -> tuple[float, int]:
    first, second = noise.worley((_finite(x), _finite(y), _finite(z)))
    return second.distance - first.distance, first.identity


@native("crawl.simplex")
def simplex(ctx: RollContext, *position: float | None) -> float | None:
    at = tuple([_finite(value) for value in position[:4] if value is not None])
    return noise.simplex(at) if len(at) >= 2 else None
