"""Tunnels that join one part of a level to another."""

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.state.level import BOARD, INSIDE, WIDTH, Level
from levdes.engine.state.terrain_sets import of_kind, pick_cell, walkable

SMALLEST_WORTH_JOINING = 12


def tunnel(start: int, goal: int, through: int, dice: Dice) -> int | None:
    """The cells between two sets on a shortest way with no diagonal step, if there is one."""
    layers, unvisited = [start], through & ~start
    while not (front := BOARD.grow_orthogonally(layers[-1])) & goal:
        if not (front := front & unvisited):
            return None
        unvisited ^= front
        layers.append(front)
    x, y = pick_cell(BOARD, front & goal, dice)
    here, path, steps = y * WIDTH + x, 0, [1, WIDTH, -1, -WIDTH]
    for layer in reversed(layers[1:]):
        step = next(step for step in steps if layer >> here + step & 1)
        # Trying the last direction first gives straight runs instead of staircases.
        steps.sort(key=step.__ne__)
        here += step
        path |= 1 << here
    return path


def dig(level: Level, game: Game, start: int, goal: int, dice: Dice) -> bool:
    """Make a way on foot from one set of cells to another, around all vaults."""
    path = tunnel(start, goal, INSIDE & ~level.mask("vault"), dice)
    if path:
        path &= ~walkable(level, game)
        ford = path & of_kind(level, game, "deep_water")
        level.fill(ford, "shallow_water")
        level.fill(path ^ ford, "floor")
    return path is not None


def join_zones(level: Level, game: Game, dice: Dice) -> None:
    """Make one zone of the ground outside the vaults: join the parts, or else fill them in."""
    ground = walkable(level, game) & ~level.mask("vault")
    zones = sorted(BOARD.zones(ground), key=int.bit_count, reverse=True)
    joined, left = sum(zones[:1]), 0
    for zone in zones[1:]:
        if zone.bit_count() >= SMALLEST_WORTH_JOINING and dig(level, game, zone, joined, dice):
            joined |= zone
        else:
            left |= zone
    if left:
        # A tunnel may have passed through some of them.
        left &= ~BOARD.flood(joined, walkable(level, game) & ~level.mask("vault"))
        sea = left & BOARD.flood(BOARD.grow(of_kind(level, game, "deep_water")), left)
        level.fill(sea, "deep_water")
        level.fill(left ^ sea, "rock_wall")
