"""Places in short, as DEPTH would list them."""

from collections.abc import Iterable
from itertools import groupby


def ranges_of(places: Iterable[str]) -> str:
    """`D:2, D:3, D:4` becomes `D:2-4`."""
    levels = [(branch, int(depth)) for branch, _, depth in (p.rpartition(":") for p in places)]
    order = {branch: index for index, branch in enumerate(dict(levels))}
    levels.sort(key=lambda level: (order[level[0]], level[1]))
    ranges = []
    for (branch, _), run in groupby(enumerate(levels), lambda e: (e[1][0], e[1][1] - e[0])):
        first, *rest = (depth for _, (_, depth) in run)
        ranges.append(f"{branch}:{first}-{rest[-1]}" if rest else f"{branch}:{first}")
    return ", ".join(ranges)
