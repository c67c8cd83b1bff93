"""The ways in which the builder joins two cells, or a vault's exit to the level."""

from heapq import heappop, heappush

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.terrain import Feature
from levdes.engine.level.layouts import heights
from levdes.engine.state.level import BOARD, HEIGHT, INSIDE, WIDTH, Level, rectangle
from levdes.engine.state.terrain_sets import cells_where
from levdes.engine.versions.layout_traits import layout_traits

_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CAVE_AREA = rectangle(4, 4, WIDTH - 8, HEIGHT - 8)
_TIE_BREAKS = 1 << 16


def is_wall(feature: Feature) -> bool:
    """Not a grate, a statue or the open sea, which are only solid."""
    return feature.name.endswith("_wall")


def _gives_way(feature: Feature) -> bool:
    return is_wall(feature) or feature.kind in ("tree", "water", "deep_water", "lava")


def winding_path(start: Cell, goal: Cell, barred: int, dice: Dice) -> list[Cell] | None:
    """A way without diagonals that heads for its goal, in a staircase of uneven steps."""
    allowed = format(INSIDE & ~barred, f"0{WIDTH * HEIGHT}b")[::-1]
    came_from = {start: start}
    waiting = [(0, 0, start)]
    while waiting:
        x, y = here = heappop(waiting)[2]
        if here == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path
        for dx, dy in _STEPS:
            to = x + dx, y + dy
            inside = 0 < to[0] < WIDTH and 0 < to[1] < HEIGHT
            if inside and to not in came_from and allowed[to[1] * WIDTH + to[0]] == "1":
                came_from[to] = here
                distance = abs(to[0] - goal[0]) + abs(to[1] - goal[1])
                heappush(waiting, (distance, dice.below(_TIE_BREAKS), to))
    return None


def join(level: Level, game: Game, start: Cell, goal: Cell, dice: Dice) -> bool:
    """Dig a corridor around the vaults. Stairs and doors on the way stay."""
    vaults = level.mask("vault")
    path = winding_path(start, goal, vaults, dice)
    if path:
        level.fill(BOARD.bits(path) & ~vaults & cells_where(level, game, _gives_way), "floor")
    return path is not None


def connect_exit(level: Level, game: Game, cell: Cell, dice: Dice) -> bool:
    """Join one exit of a vault to the floor outside the vaults. False if there is no way."""
    if level.place.branch in layout_traits(game.release).cave_branches and _grow_cave(
        level, game, cell, dice
    ):
        return True
    goal = _nearest_floor(level, cell)
    if not goal:
        return False
    if level.heights is None:
        return join(level, game, cell, goal, dice)
    path = winding_path(cell, goal, level.mask("vault"), dice)
    if path:
        heights.raise_causeway(level, level.heights, path[:-1], dice)
    return path is not None


def _nearest_floor(level: Level, cell: Cell) -> Cell | None:
    outside = INSIDE & ~level.mask("vault")
    floor, reached = level.cells_of("floor") & outside, BOARD.bit(cell)
    while (grown := reached | BOARD.grow(reached) & outside) != reached:
        if found := (grown ^ reached) & floor:
            x, y = cell
            return min(BOARD.cells(found), key=lambda to: abs(to[0] - x) + abs(to[1] - y))
        reached = grown
    return None


def _grow_cave(level: Level, game: Game, cell: Cell, dice: Dice) -> bool:
    """Hollow out crosses at the cave's edge, at random, until one meets the floor."""
    outside = ~level.mask("vault")
    floor = level.cells_of("floor") & outside
    soft = (cells_where(level, game, _gives_way) | floor) & outside
    seen = BOARD.grow(BOARD.bit(cell)) & outside & _CAVE_AREA & ~BOARD.bit(cell)
    edge, cave = BOARD.cells(seen), 0
    while edge:
        centre = BOARD.bit(edge.pop(dice.below(len(edge))))
        arms = BOARD.grow_orthogonally(centre) ^ centre
        fresh = arms & soft & ~cave
        cave |= centre | fresh
        if arms & floor:
            cave &= soft
            level.fill(cave, "floor")
            if level.place.branch == "Swamp":
                wet = (each for each in BOARD.cells(cave) if dice.chance(1, 3))
                level.fill(BOARD.bits(wet), "shallow_water")
            return True
        further = BOARD.grow(fresh) & outside & _CAVE_AREA & ~cave & ~seen
        seen |= further
        edge += BOARD.cells(further)
    return False
