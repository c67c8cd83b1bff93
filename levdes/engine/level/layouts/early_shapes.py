"""Layouts that only the C++ of 0.7 and before draws."""

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.corridors import join
from levdes.engine.level.layouts.halls import draw_walled_room
from levdes.engine.level.layouts.pieces import (
    STAIR_PAIRS,
    WHOLE,
    box_within,
    cells_in,
    danger_of,
    draw,
    rim_of,
    sides_of,
)
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Level, rectangle
from levdes.engine.state.terrain_sets import pick_cell

_CAVE_AREA = WHOLE.shrunk(4)
_MOST_ROOMS = 30


def draw_caves(level: Level, game: Game, dice: Dice) -> None:
    """Caves that grow around the stairs, and need not meet."""
    branch = game.branches[level.place.branch]
    if branch.name not in ("Orc", "Hive", "Slime", "Lair"):
        boxy, count = dice.chance(1, 2), 0
    elif level.place.depth == branch.levels:
        boxy, count = False, dice.between(600, 1199)
    else:
        boxy, count = False, dice.between(100, 599)
    seed_caves(level, dice)
    grow_caves(level, count, boxy, dice)


def seed_caves(level: Level, dice: Dice) -> None:
    """The six stairs, each in a small hollow. Outside the Slime Pits one pair is side by side."""
    rock = level.cells_of("rock_wall") & ~level.mask("vault")
    spots = rock & rock >> 1 & cells_in(_CAVE_AREA)
    stairs = {name: pick_cell(BOARD, spots, dice) for pair in STAIR_PAIRS for name in pair if spots}
    if stairs and level.place.branch != "Slime":
        down, up = STAIR_PAIRS[0]
        stairs[up] = stairs[down][0] + 1, stairs[down][1]
    draw(level, BOARD.grow_orthogonally(BOARD.bits(stairs.values())) & rock, "floor")
    for name, cell in stairs.items():
        level.set_feature(cell, name)


def grow_caves(level: Level, count: int, boxy: bool, dice: Dice) -> None:
    """Hollow out spots, each within two steps of open ground. A `count` of 0 is left to chance."""
    rock = level.cells_of("rock_wall")
    opened, area = BOARD.all ^ rock, cells_in(_CAVE_AREA)
    grow = BOARD.grow if boxy else BOARD.grow_orthogonally
    for _ in range(count or 200 + dice.below(750 if boxy else 1500)):
        far = opened << 2 | opened >> 2 | opened << 2 * WIDTH | opened >> 2 * WIDTH
        if near := (BOARD.grow_orthogonally(opened) | far) & area:
            opened |= grow(BOARD.bit(pick_cell(BOARD, near, dice)))
    draw(level, opened & rock, "floor")


def draw_tangle(level: Level, game: Game, dice: Dice) -> None:
    """Corridors between random cells, mostly roughened."""
    area = cells_in(WHOLE.shrunk(10)) & ~level.mask("vault")
    for _ in range(dice.between(5, 24) if area else 0):
        join(level, game, pick_cell(BOARD, area, dice), pick_cell(BOARD, area, dice), dice)
    if dice.chance(3, 4):
        grow_caves(level, 100, dice.chance(1, 2), dice)


def draw_chained_rooms(level: Level, game: Game, dice: Dice) -> None:
    """Rooms anywhere, each joined to the one before. They surround any primary vault."""
    vaults, may_overlap = level.mask("vault"), dice.chance(1, 10)
    rooms: list[Rect] = []
    for _ in range(dice.between(15, 90)):
        sizes = ((dice.between(4, 11), dice.between(4, 11)) for _ in range(200))
        boxes = (box_within(WHOLE.shrunk(2), *size, dice) for size in sizes)
        room = next((box for box in boxes if not cells_in(box) & vaults), None)
        if not room or (
            rooms and not may_overlap and cells_in(room) & ~level.cells_of("rock_wall")
        ):
            continue
        draw(level, cells_in(room) & level.cells_of("rock_wall"), "floor")
        if rooms:
            ends = (pick_cell(BOARD, rim_of(each), dice) for each in (room, rooms[-1]))
            join(level, game, next(ends), next(ends), dice)
        rooms.append(room)
        if len(rooms) == _MOST_ROOMS:
            break


def draw_roguey(level: Level, game: Game, dice: Dice) -> None:
    """Five rows of five rooms, each joined to its neighbours."""
    rooms: dict[Cell, Rect] = {}
    for row in range(5):
        for column in range(5):
            left, top = 8 + 13 * column + dice.below(4), 8 + 11 * row + dice.below(4)
            width = min(dice.between(4, 11), WIDTH - 7 - left)
            rooms[column, row] = Rect.sized(
                left, top, width, min(dice.between(4, 9), HEIGHT - 2 - top)
            )
    floor = sum(cells_in(room) for room in rooms.values() if room.width > 0 < room.height)
    halls = 0
    for (column, row), room in rooms.items():
        for step in ((-1, 0), (0, -1)):
            if other := rooms.get((column + step[0], row + step[1])):
                facing = sides_of(other)[-step[0], -step[1]]
                ends = pick_cell(BOARD, sides_of(room)[step], dice), pick_cell(BOARD, facing, dice)
                halls |= _stagger(*ends, dice)
    draw(level, floor | halls, "floor")
    for room in rooms.values():
        if min(room.width, room.height) > 6 and dice.chance(3, 100 - danger_of(level, game)):
            wall = "metal_wall" if dice.chance(1, 4) else dice.pick(("stone_wall", "rock_wall"))
            draw_walled_room(level, game, room.shrunk(2), wall, dice)


def _stagger(start: Cell, end: Cell, dice: Dice) -> int:
    """A corridor that takes its steps across and down in any order."""
    (x, y), cells = start, 0
    steps = [(1 if end[0] > x else -1, 0)] * abs(end[0] - x)
    steps += [(0, 1 if end[1] > y else -1)] * abs(end[1] - y)
    dice.shuffle(steps)
    for dx, dy in steps:
        x, y = x + dx, y + dy
        cells |= rectangle(x, y, 1, 1)
    return cells
