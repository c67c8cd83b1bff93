"""The classic dungeon level: three wandering corridors, with rooms hung on them."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.corridors import join
from levdes.engine.level.layouts.halls import draw_octagon, draw_walled_room, liquid_for
from levdes.engine.level.layouts.pieces import (
    STAIR_PAIRS,
    averaged,
    cells_in,
    danger_of,
    draw,
    rim_of,
    sides_of,
    stairs_of,
    weighted,
)
from levdes.engine.level.layouts.waters import OWN_LIQUID, draw_lake, draw_pools, draw_river
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Level, rectangle
from levdes.engine.state.terrain_sets import cells_where, of_kind

_TRAIL_STARTS = (Rect.sized(35, 35, 30, 20), Rect.sized(10, 10, 15, 15), Rect.sized(50, 10, 20, 15))
_MOST_LEGS = 200
_TRIES = 200
_TRIES_A_ROOM = 31
_CHEQUERS = BOARD.bits((x, y) for y in range(HEIGHT) for x in range(1 - y % 2, WIDTH, 2))


class _Gait(NamedTuple):
    """What the corridors of one level have in common."""

    legs: int
    longest: int
    crosses_one_in: int
    """How seldom one goes on when it is about to meet another."""


def draw_basic(level: Level, game: Game, dice: Dice) -> None:
    danger = danger_of(level, game)
    _draw_trails(level, game, dice)
    if danger > 1 and dice.chance(1, 16):
        _draw_big_room(level, game, danger, dice)
    if dice.below(danger) > 6 and dice.chance(1, 3):
        _draw_diamonds(level, game, danger, dice)
    door_tenths, largest = dice.below(11), 4 + dice.below(5) + dice.below(6)
    count = weighted({5 + averaged(29, 2, dice): 636, 100: 49, 1: 15}, dice)
    _draw_rooms(level, game, dice, count, (50, 40), largest, dice.between(2, 9), door_tenths)
    _draw_rooms(level, game, dice, dice.between(1, 3), (55, 45), 6, 1, door_tenths)
    _draw_liquids(level, game, danger, dice)


def _draw_trails(level: Level, game: Game, dice: Dice) -> None:
    """Each leads from a stair down to a stair up, unless it is too long to be finished."""
    gait = _Gait(
        legs=dice.between(500, 999) if dice.chance(1, 100) else dice.between(30, 229),
        longest=dice.between(3, 16),
        crosses_one_in=400 if dice.chance(1, 20) else dice.below(20),
    )
    starts = []
    for area, (down, up) in zip(_TRAIL_STARTS, STAIR_PAIRS, strict=True):
        rock = level.cells_of("rock_wall") & ~level.mask("vault")
        beside_rock = BOARD.grow_orthogonally(rock) & level.cells_of("floor") & ~level.mask("vault")
        if spots := BOARD.cells(cells_in(area) & (rock | beside_rock)):
            start = dice.pick(spots)
            if end := _wander(level, start, gait, dice):
                level.set_feature(start, down)
                level.set_feature(end, up)
                starts.append(start)
    for start, other in combinations(starts, 2):
        join(level, game, start, other, dice)


def _wander(level: Level, start: Cell, gait: _Gait, dice: Dice) -> Cell | None:
    ground, rock, floor = level.ground, level.code("rock_wall"), level.code("floor")
    in_vault = format(level.mask("vault"), f"0{WIDTH * HEIGHT}b")[::-1]
    (x, y), legs_left, length = start, gait.legs, 0
    for _ in range(_MOST_LEGS):
        upright = dice.below(2)
        way = _heading(y, HEIGHT, dice) if upright else _heading(x, WIDTH, dice)
        dx, dy = (0, way) if upright else (way, 0)
        if in_vault[(y + dy) * WIDTH + x + dx] == "1":
            continue
        if upright or not length:
            length = dice.between(2, gait.longest)
        for _ in range(length):
            if not 4 <= y <= HEIGHT - 5:
                dx, dy = 0, 1 if y < 4 else -1
            elif not 4 <= x <= WIDTH - 5:
                dx, dy = 1 if x < 4 else -1, 0
            step = dy * WIDTH + dx
            ahead = y * WIDTH + x + step
            if in_vault[ahead] == "1":
                break
            if ground[ahead + step] == floor and dice.below(gait.crosses_one_in):
                break
            x, y = x + dx, y + dy
            if ground[ahead] == rock:
                ground[ahead] = floor
        legs_left -= 1
        if legs_left <= 0 and ground[y * WIDTH + x] == floor:
            return x, y
    return None


def _heading(at: int, size: int, dice: Dice) -> int:
    """Either way, but near the level's edge mostly back from it."""
    inwards = (at < 15) - (at > size - 15)
    return inwards if inwards and dice.below(5) < 3 else 2 * dice.below(2) - 1


def _clear_of_vaults(level: Level, roll_box: Callable[[], Rect]) -> Rect | None:
    vaults = level.mask("vault")
    for _ in range(_TRIES):
        box = roll_box()
        if not vaults or not cells_in(box) & vaults:
            return box
    return None


def _draw_rooms(
    level: Level,
    game: Game,
    dice: Dice,
    count: int,
    spread: Cell,
    largest: int,
    most_ways: int,
    door_tenths: int,
) -> None:
    """A room must touch what is open already, in at most `most_ways` cells of its rim."""

    def roll_box() -> Rect:
        left, top = 8 + dice.below(spread[0]), 8 + dice.below(spread[1])
        return Rect.sized(left, top, 3 + dice.below(largest), 3 + dice.below(largest))

    stairs, floor = stairs_of(level), level.cells_of("floor")
    solid = cells_where(level, game, lambda feature: feature.solid)
    ways = (BOARD.all ^ solid | of_kind(level, game, "door")) & ~stairs
    rooms = doors = misses = 0
    while count and (box := _clear_of_vaults(level, roll_box)):
        touching = rim_of(box) & ways
        sides = sum(sides_of(box).values()) if touching and most_ways == 1 else touching
        if not touching & sides or touching.bit_count() > most_ways:
            misses += 1
            count -= not misses % _TRIES_A_ROOM
            continue
        count -= 1
        cells = cells_in(box) & ~stairs
        rooms, floor, ways, doors = rooms | cells, floor | cells, ways | cells, doors & ~cells
        solid &= ~cells
        left, top, width, height = box.left, box.top, box.width, box.height
        framed = rectangle(left - 1, top + 1, width + 2, height - 2) & solid << WIDTH
        framed &= solid >> WIDTH
        framed |= rectangle(left + 1, top - 1, width - 2, height + 2) & solid << 1 & solid >> 1
        spots = BOARD.cells(framed & floor & ~cells)
        hung = BOARD.bits(spot for spot in spots if dice.chance(door_tenths, 10))
        doors, solid, floor = doors | hung, solid | hung, floor & ~hung
    draw(level, rooms, "floor")
    draw(level, doors, "closed_door")


def _draw_big_room(level: Level, game: Game, danger: int, dice: Dice) -> None:
    def roll_box() -> Rect:
        left, top = dice.between(8, 37), dice.between(8, 29)
        return Rect.sized(left, top, dice.between(21, 30), dice.between(21, 28))

    def liquid() -> str:
        return "deep_water" if dice.chance(14, danger) else "lava"

    feature = "floor"
    if dice.chance(1, 4) and (box := _clear_of_vaults(level, roll_box)):
        if dice.chance(1, 5) and danger >= dice.between(8, 15):
            feature = liquid()
        draw_octagon(level, game, box, dice.between(5, 24), feature)
        if feature == "floor":
            return
    if not (box := _clear_of_vaults(level, roll_box)):
        return
    if danger > 7 and dice.chance(1, 4):
        feature = liquid()
    feature = liquid_for(level, feature)
    draw(level, cells_in(box) & level.cells_of("rock_wall", "closed_door"), feature)
    if dice.chance(1, 4):
        wall = game.era.terrain_of(dice.pick("vbxc"), level.place.branch)
        squares = cells_in(box) & _CHEQUERS & level.cells_of(feature)
        draw(level, squares, wall if feature == "floor" else "floor")
    elif dice.chance(1, 6):
        while min((box := _shrunk_unevenly(box, dice)).width, box.height) > 4:
            draw_walled_room(level, game, box, "stone_wall", dice)


def _shrunk_unevenly(box: Rect, dice: Dice) -> Rect:
    west, north, east, south = (dice.between(2, 4) for _ in range(4))
    return Rect(box.left + west, box.top + north, box.right - east, box.bottom - south)


def _draw_diamonds(level: Level, game: Game, danger: int, dice: Dice) -> None:
    def roll_box() -> Rect:
        left, top = dice.between(8, 50), dice.between(8, 42)
        return Rect.sized(left, top, dice.between(6, 20), dice.between(6, 15))

    if level.place.branch in ("Dis", "Tar"):
        return
    # The first that is deep enough and makes its chance.
    choices = (
        (12, 20, "metal_wall"),
        (10, 15, dice.pick(("stone_wall", "rock_wall"))),
        (17, 2, "lava"),
        (dice.between(10, 14), 2, "deep_water"),
        (dice.between(5, 9), 2, "shallow_water"),
    )
    made = (name for depth, one_in, name in choices if danger > depth and dice.chance(1, one_in))
    feature = OWN_LIQUID.get(level.place.branch) or next(made, "deep_water")
    for _ in range(dice.between(1, 10)):
        if box := _clear_of_vaults(level, roll_box):
            draw_octagon(level, game, box, box.width // 2, feature)


def _draw_liquids(level: Level, game: Game, danger: int, dice: Dice) -> None:
    if danger > 6 and dice.chance(1, 10):
        feature = "deep_water" if danger < 11 or dice.chance(1, 2) else "lava"
        draw_pools(level, trees_at_times(game, feature, dice), dice)
        return
    feature = "shallow_water" if dice.chance(1, 5 + danger) else "deep_water"
    if danger > 11 and dice.chance(21 if danger > 15 else 5, 25):
        feature = "lava"
    if level.place.branch in OWN_LIQUID:
        feature = OWN_LIQUID[level.place.branch]
        dice.pick((draw_river, draw_lake))(level, game, feature, dice)
    if danger > 8 and dice.chance(1, 16):
        draw_river(level, game, feature, dice)
    elif danger > 8 and dice.chance(1, 12):
        draw_lake(level, game, "lava" if feature == "lava" else "deep_water", dice)


def trees_at_times(game: Game, feature: str, dice: Dice) -> str:
    """One level's pools in fifteen are groves, in a game that has trees."""
    tree = game.era.terrain_of("t", "D")
    return tree if tree != "floor" and dice.chance(1, 15) else feature


def draw_bigger_room(level: Level, game: Game, dice: Dice) -> None:
    """One hall that nearly fills the level, with pools."""
    hall = rectangle(10, 10, WIDTH - 20, HEIGHT - 20)
    draw(level, hall & level.cells_of("rock_wall"), "floor")
    draw_pools(level, trees_at_times(game, "deep_water", dice), dice)
    if dice.chance(1, 3):
        dice.pick((draw_river, draw_lake))(level, game, "deep_water", dice)
