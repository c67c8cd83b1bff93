"""Cellular and simplex noise, with the scale and spread of the game's.

Both are fixed functions of position. Layouts get their chance from the offsets that they roll.
"""

from functools import lru_cache
from hashlib import blake2b
from itertools import product, repeat
from math import dist, floor, sqrt
from operator import mul, sub
from random import Random
from typing import NamedTuple

Point = tuple[float, float, float]

_CUBES_PER_UNIT = 0.39815
"""Makes the mean distance to the nearest point 1."""
_POINTS_PER_CUBE = (6, 41, 92, 55, 35, 27)
"""The weights of 0 to 5 points."""


class Nearby(NamedTuple):
    distance: float
    identity: int
    """A number below 2**32 that is the same all over the point's cell."""
    direction: Point


@lru_cache(maxsize=8192)
def _cube(x: int, y: int, z: int) -> tuple[tuple[Point, int], ...]:
    stream = Random(f"{x},{y},{z}")
    (count,) = stream.choices(range(len(_POINTS_PER_CUBE)), _POINTS_PER_CUBE)
    rolls = ((stream.random(), stream.random(), stream.random()) for _ in range(count))
    unit = _CUBES_PER_UNIT
    return tuple(
        (((x + dx) / unit, (y + dy) / unit, (z + dz) / unit), stream.getrandbits(32))
        for dx, dy, dz in rolls
    )


@lru_cache(maxsize=1024)
def _neighbourhood(x: int, y: int, z: int) -> tuple[list[Point], list[int]]:
    cubes = product((x - 1, x, x + 1), (y - 1, y, y + 1), (z - 1, z, z + 1))
    found = [entry for cube in cubes for entry in _cube(*cube)]
    return [point for point, _ in found], [identity for _, identity in found]


def worley(at: Point) -> list[Nearby]:
    """The nearest and second nearest of an endless scattering of points."""
    x, y, z = at
    unit = _CUBES_PER_UNIT
    points, identities = _neighbourhood(floor(x * unit), floor(y * unit), floor(z * unit))
    distances = list(map(dist, points, repeat(at)))
    nearest = []
    for distance in sorted(distances)[:2]:
        index = distances.index(distance)
        px, py, pz = points[index]
        nearest.append(Nearby(distance, identities[index], (px - x, py - y, pz - z)))
    return nearest


class _Lattice(NamedTuple):
    skew: float
    unskew: float
    reach: float
    """The square of the distance at which a corner's effect ends."""
    scale: float
    gradients: tuple[tuple[int, ...], ...]


def _lattice(dimensions: int, reach: float, scale: float) -> _Lattice:
    # Gradients point at the edges of a cube or hypercube; in the plane, at their shadows.
    edges = (e for e in product((-1, 0, 1), repeat=max(dimensions, 3)) if e.count(0) == 1)
    root = sqrt(dimensions + 1)
    gradients = tuple(edge[:dimensions] for edge in edges)
    return _Lattice((root - 1) / dimensions, (1 - 1 / root) / dimensions, reach, scale, gradients)


_LATTICES = {2: _lattice(2, 0.5, 70), 3: _lattice(3, 0.6, 32), 4: _lattice(4, 0.6, 27)}


@lru_cache(maxsize=8192)
def _corners(
    origin: tuple[int, ...], axes: tuple[int, ...]
) -> list[tuple[tuple[float, ...], tuple[int, ...], float]]:
    """For each corner of one simplex: where it is, its gradient, and their product."""
    lattice, corner, found = _LATTICES[len(origin)], list(origin), []
    for axis in (*axes, None):
        shift = sum(corner) * lattice.unskew
        place = tuple(value - shift for value in corner)
        gradient = _gradient(tuple(corner))
        found.append((place, gradient, sum(map(mul, place, gradient))))
        if axis is not None:
            corner[axis] += 1
    return found


@lru_cache(maxsize=8192)
def _gradient(corner: tuple[int, ...]) -> tuple[int, ...]:
    gradients = _LATTICES[len(corner)].gradients
    digest = blake2b(repr(corner).encode(), digest_size=4).digest()
    return gradients[int.from_bytes(digest) % len(gradients)]


def simplex(at: tuple[float, ...]) -> float:
    """Smooth noise from -1 to 1, in two to four dimensions."""
    lattice = _LATTICES[len(at)]
    shift = sum(at) * lattice.skew
    skewed = [value + shift for value in at]
    origin = tuple(map(floor, skewed))
    behind = list(map(sub, origin, skewed))
    total = 0.0
    for place, gradient, offset in _corners(
        origin, tuple(sorted(range(len(at)), key=behind.__getitem__))
    ):
        strength = lattice.reach - dist(at, place) ** 2
        if strength > 0:
            total += strength**4 * (sum(map(mul, at, gradient)) - offset)
    return lattice.scale * total
