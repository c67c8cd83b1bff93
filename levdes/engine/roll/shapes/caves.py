"""Organic shapes: smears, spots, delved tunnels and pools."""

from collections.abc import Iterator, Mapping

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.roll.shapes.canvas import COMPASS, ORTHOGONAL, Canvas, around
from levdes.engine.roll.shapes.walled_rooms import in_random_order

_CROSS = ((0, 0), *ORTHOGONAL, *((2 * dx, 2 * dy) for dx, dy in ORTHOGONAL))
_SPOT_MARGIN = 4
_BANK = -1


def _darts(dice: Dice, box: Rect, count: int) -> Iterator[Cell]:
    left, top, width, area = box.left, box.top, box.width, box.area
    for _ in range(count if area else 0):
        y, x = divmod(dice.below(area), width)
        yield left + x, top + y


def smear(
    canvas: Canvas,
    dice: Dice,
    box: Rect,
    *,
    glyph: int,
    onto: bytes,
    boxy: bool,
    count: int,
    tries: int,
) -> None:
    """Spread a glyph to `count` cells beside it. An empty `onto` allows any cell."""
    steps = ORTHOGONAL if boxy else COMPASS
    for cell in _darts(dice, box.shrunk(1), tries if count > 0 else 0):
        if onto and canvas[cell] not in onto:
            continue
        if any(canvas[other] == glyph for other in around(cell, steps)):
            canvas[cell] = glyph
            count -= 1
            if not count:
                return


def add_spots(
    canvas: Canvas,
    dice: Dice,
    box: Rect,
    *,
    rock: bytes,
    fill: int,
    boxy: bool,
    count: int,
    tries: int,
) -> None:
    """Eat into rock with `count` small spots, each within two steps of something else."""
    spot = ((0, 0), *(COMPASS if boxy else ORTHOGONAL))
    for cell in _darts(dice, box.shrunk(_SPOT_MARGIN), tries if count > 0 else 0):
        if any(canvas[other] not in rock for other in around(cell, _CROSS)):
            canvas.paint((other for other in around(cell, spot) if canvas[other] in rock), fill)
            count -= 1
            if not count:
                return


def add_pools(
    canvas: Canvas,
    dice: Dice,
    box: Rect,
    *,
    ground: bytes,
    bank: int,
    contents: Mapping[int, int],
    size: int,
    separation: int,
) -> None:
    """Share the ground out among pools that touch neither one another nor a wall."""
    cells = canvas.find(ground, box)
    seeds = _pool_seeds(dice, list(cells), max(size, 1), separation)
    owners = _spread_pools(dice, box.within(canvas.box), set(cells), seeds)
    faces = sorted(contents)
    weights = [contents[face] for face in faces]
    fills = [faces[dice.weighted(weights)] for _ in seeds]
    canvas.paint(cells, bank)
    for cell, pool in owners.items():
        canvas[cell] = bank if pool == _BANK else fills[pool]


def _pool_seeds(dice: Dice, cells: list[Cell], size: int, separation: int) -> list[Cell]:
    seeds: list[Cell] = []
    wanted = (len(cells) + dice.below(size)) // size
    for _, (x, y) in zip(range(wanted), in_random_order(cells, dice), strict=False):
        if all((x - sx) ** 2 + (y - sy) ** 2 >= separation**2 for sx, sy in seeds):
            seeds.append((x, y))
    return seeds


def _spread_pools(dice: Dice, box: Rect, ground: set[Cell], seeds: list[Cell]) -> dict[Cell, int]:
    owners = {seed: pool for pool, seed in enumerate(seeds)}
    # A seed claims its four neighbours even if they are wall.
    edge = [cell for seed in seeds for cell in around(seed, ORTHOGONAL) if box.holds(cell)]
    unclaimed = ground.difference(seeds, edge)
    walls = set(box.cells()).difference(ground, edge)
    for cell in in_random_order(edge, dice):
        near = around(cell)
        pools = {owners.get(other, _BANK) for other in near} - {_BANK}
        if len(pools) > 1 or not walls.isdisjoint(near):
            owners[cell] = _BANK
        elif pools:
            owners[cell] = pools.pop()
        else:
            unclaimed.add(cell)
            continue
        fresh = [other for other in near[::2] if other in unclaimed]
        unclaimed.difference_update(fresh)
        edge.extend(fresh)
    return owners
