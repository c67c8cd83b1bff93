"""Widens the caves of the Slime Pits, so that one can pass without touching the acid walls."""

from heapq import heappop, heappush

from levdes.engine.game.game import Game
from levdes.engine.level.layouts.corridors import is_wall
from levdes.engine.state.level import BOARD, HEIGHT, INSIDE, WIDTH, Level
from levdes.engine.state.terrain_sets import cells_where

_STEPS = (-WIDTH, 1, WIDTH, -1, -WIDTH - 1, -WIDTH + 1, WIDTH - 1, WIDTH + 1)


def widen_caves(level: Level, game: Game) -> None:
    """Join the parts of each cave that are clear of walls, taking away as few walls as will do."""
    walls, vaults = cells_where(level, game, is_wall), level.mask("vault")
    ground = INSIDE & ~walls & ~vaults
    clear = ground & ~BOARD.grow(walls)
    is_rock = format(walls, f"0{WIDTH * HEIGHT}b")[::-1]
    costs = {
        index: sum([is_rock[index + step] == "1" for step in _STEPS])
        for index in _indices(ground & ~clear & ~BOARD.grow(walls & vaults))
    }
    # Only the edge of a clear part can start or end a way.
    edge = BOARD.grow(ground & ~clear)
    parts = [_indices(part & edge) for part in BOARD.zones(clear)]
    part_at = {index: part for part in parts for index in part}
    ways: list[int] = []
    while part_at:
        ways += _join_parts(part_at, costs)
    level.fill(BOARD.grow(sum(1 << index for index in set(ways))) & walls & INSIDE, "floor")


def _indices(cells: int) -> list[int]:
    return [y * WIDTH + x for x, y in BOARD.cells(cells)]


def _join_parts(part_at: dict[int, list[int]], costs: dict[int, int]) -> list[int]:
    """From one part to all that it can reach, cheapest first. They are taken out of `part_at`."""
    ways: list[int] = []
    best: dict[int, int] = {}
    came_from: dict[int, int] = {}
    waiting = [(0, next(iter(part_at)))]
    while waiting and part_at:
        cost, here = heappop(waiting)
        if part := part_at.get(here):
            way = []
            while (here := came_from.pop(here, 0)) and best.get(here):
                way.append(here)
            ways += way
            for index in (*part, *way):
                part_at.pop(index, None)
                best[index] = 0
                heappush(waiting, (0, index))
        elif cost == best[here]:
            for step in _STEPS:
                to = here + step
                if to in costs or to in part_at:
                    total = cost + costs.get(to, 0)
                    if total < best.get(to, total + 1):
                        best[to], came_from[to] = total, here
                        heappush(waiting, (total, to))
    return ways
