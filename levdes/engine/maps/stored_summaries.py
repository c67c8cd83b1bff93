"""The summaries of one file's maps as plain data, for the cache."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from levdes.engine.roll.summary import SubvaultMask, Summary
from levdes.engine.specs.depths import Depths, LevelRange, Odds

T = TypeVar("T", bound=Hashable)

Stored = dict[str, list[Any]]
"""`maps` has a row for each map. Depths and odds, which many maps share, are given by number."""


def pack(summaries: Sequence[Summary]) -> Stored:
    """Problems are left out: the index does not look for any."""
    stored: Stored = {"depths": [], "odds": []}

    def numbering(table: str, row_of: Callable[[T], object]) -> Callable[[T], int]:
        numbers: dict[T, int] = {}

        def number(value: T) -> int:
            if value not in numbers:
                numbers[value] = len(numbers)
                stored[table].append(row_of(value))
            return numbers[value]

        return number

    def ranges_row(depths: Depths) -> object:
        return [[r.branch, r.shallowest, r.deepest, r.deny, r.offset] for r in depths.ranges]

    def odds_row(odds: tuple[Odds, ...]) -> object:
        return [[o.value, None if o.depths is None else depths(o.depths), o.priority] for o in odds]

    depths, odds = numbering("depths", ranges_row), numbering("odds", odds_row)
    stored["maps"] = [
        [
            *(s.name, s.line, sorted(s.tags), depths(s.depths), depths(s.place)),
            *(odds(s.weights), odds(s.chances), s.orient, s.width, s.height),
            list(s.subvault_tags),
            [box and [box.width, box.height, box.cells.decode("latin-1")] for box in s.boxes],
            *(s.needs_box, s.setup, list(s.approximate)),
        ]
        for s in summaries
    ]
    return stored


def unpack(stored: Stored, file: str) -> list[Summary]:
    depths = [Depths(tuple(LevelRange(*each) for each in row)) for row in stored["depths"]]
    odds = [
        tuple(Odds(value, None if n is None else depths[n], priority) for value, n, priority in row)
        for row in stored["odds"]
    ]
    return [
        Summary(
            name=name,
            file=file,
            line=line,
            tags=frozenset(tags),
            depths=depths[depth],
            place=depths[place],
            weights=odds[weights],
            chances=odds[chances],
            orient=orient,
            width=width,
            height=height,
            subvault_tags=tuple(subvault_tags),
            boxes=tuple([b and SubvaultMask(b[0], b[1], b[2].encode("latin-1")) for b in boxes]),
            needs_box=needs_box,
            setup=setup,
            approximate=tuple(approximate),
        )
        for (
            name, line, tags, depth, place, weights, chances, orient, width, height,
            subvault_tags, boxes, needs_box, setup, approximate,
        ) in stored["maps"]
    ]  # fmt: skip
