"""Rooms with doors: square, round and irregular."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from levdes.core.bitboard import Cell, board
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.roll.shapes.canvas import ORTHOGONAL, PASSABLE, Canvas, around
from levdes.engine.roll.shapes.figures import draw_box

_TRIES_PER_DOOR = 100
_JOG_SPACING = 2
_SMALLEST_IRREGULAR = 2 * _JOG_SPACING + 1


class Materials(NamedTuple):
    floor: int
    wall: int
    door: int


class Doorway(NamedTuple):
    """The glyphs of a way through a wall, from the outside in."""

    door: int
    between: int
    inner: int
    thickness: int


def in_random_order(cells: list[Cell], dice: Dice) -> Iterator[Cell]:
    """Uses up the list, and draws only as many as are asked for."""
    while cells:
        index = dice.below(len(cells))
        cells[index], cells[-1] = cells[-1], cells[index]
        yield cells.pop()


def _sides(box: Rect, margin: int) -> list[list[tuple[Cell, Cell]]]:
    """Each side's cells away from the corners, with the step that leads inward."""
    columns = range(box.left + margin, box.right - margin + 1)
    rows = range(box.top + margin, box.bottom - margin + 1)
    return [
        [((x, box.top), (0, 1)) for x in columns],
        [((x, box.bottom), (0, -1)) for x in columns],
        [((box.left, y), (1, 0)) for y in rows],
        [((box.right, y), (-1, 0)) for y in rows],
    ]


def add_box_doors(
    canvas: Canvas, dice: Dice, box: Rect, count: int, way: Doorway, passable: bytes, apart: bool
) -> int:
    """Doors with open ground on both sides. `apart` forbids gates. Gives how many were made."""
    spots = [spot for side in _sides(box, way.thickness) for spot in side]
    made = misses = 0
    while spots and made < count and misses < count * _TRIES_PER_DOOR:
        (x, y), (dx, dy) = spots[dice.below(len(spots))]
        ends = (x - dx, y - dy), (x + dx * way.thickness, y + dy * way.thickness)
        beside = canvas[x - dy, y - dx], canvas[x + dy, y + dx]
        if any(canvas[end] not in passable for end in ends) or (apart and way.door in beside):
            misses += 1
            continue
        made += 1
        canvas[x, y] = way.door
        for depth in range(1, way.thickness):
            innermost = depth == way.thickness - 1
            canvas[x + dx * depth, y + dy * depth] = way.inner if innermost else way.between
    return made


def add_centred_doors(canvas: Canvas, dice: Dice, box: Rect, count: int) -> int:
    """The doors of early games, which favour the middle of a side and share the sides out."""
    sides = [[cell for cell, _ in side] for side in _sides(box, 1)]
    doors, made = [0] * 4, 0
    for _ in range(count * _TRIES_PER_DOOR):
        if made == count or not all(sides):
            break
        side = dice.below(4)
        side = dice.below(4) if doors[side] >= 2 else side
        cells, rolls = sides[side], 2 + dice.below(count)
        total = dice.below(len(cells)) + sum(dice.below(len(cells) + 1) for _ in range(rolls - 1))
        for cell in chain([cells[total // rolls]], in_random_order(list(cells), dice)):
            if sum(canvas[other] in PASSABLE for other in around(cell)) > 3:
                canvas[cell] = ord("+")
                doors[side], made = doors[side] + 1, made + 1
                break
    return made


def draw_round_room(
    canvas: Canvas,
    dice: Dice,
    box: Rect,
    materials: Materials,
    *,
    doors: int,
    passable: bytes,
    apart: bool,
    needs_door: bool,
) -> bool:
    """An ellipse with doors in its straight stretches. Says whether it was drawn."""
    middle_x, middle_y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    cells = [
        (x, y)
        for x, y in box.within(canvas.box).cells()
        if (2 * (x - middle_x) / box.width) ** 2 + (2 * (y - middle_y) / box.height) ** 2 <= 1
    ]
    room = set(cells)
    wall = {cell for cell in cells if not room.issuperset(around(cell))}

    def can_be_door(cell: Cell) -> bool:
        near = around(cell, ORTHOGONAL)
        return any(
            wall.issuperset(along)
            and wall.isdisjoint(across)
            and any(way not in room and canvas[way] in passable for way in across)
            for along, across in ((near[::2], near[1::2]), (near[1::2], near[::2]))
        )

    spots = in_random_order([cell for cell in cells if cell in wall and can_be_door(cell)], dice)
    chosen: set[Cell] = set()
    while len(chosen) < doors and (spot := next(spots, None)):
        if not apart or chosen.isdisjoint(around(spot, ORTHOGONAL)):
            chosen.add(spot)
    if needs_door and not chosen:
        return False
    canvas.paint(cells, materials.floor)
    canvas.paint(wall, materials.wall)
    canvas.paint(chosen, materials.door)
    return True


def draw_irregular_room(
    canvas: Canvas, dice: Dice, box: Rect, materials: Materials, doors: int, jogs: Cell, inset: Cell
) -> None:
    """A box whose walls step in and out: at most `jogs` times, by less than `inset`, per axis."""
    box = box.within(canvas.box)
    if min(box.width, box.height) < _SMALLEST_IRREGULAR:
        draw_box(canvas, box, materials.wall, materials.floor)
        spots = [cell for cell in box.cells() if not box.shrunk(1).holds(cell)]
    else:
        inset = min(inset[0], (box.width - 1) // 2 - 1), min(inset[1], (box.height - 1) // 2 - 1)
        while not (plan := _plan_room(dice, box.width, box.height, jogs, inset)):
            continue
        floor, wall, spots = ([(x + box.left, y + box.top) for x, y in part] for part in plan)
        canvas.paint(floor, materials.floor)
        canvas.paint(wall, materials.wall)
    for _, spot in zip(range(doors), in_random_order(spots, dice), strict=False):
        canvas[spot] = materials.door


def _plan_room(
    dice: Dice, width: int, height: int, jogs: Cell, inset: Cell
) -> tuple[list[Cell], list[Cell], list[Cell]] | None:
    """Floor, wall and places for doors, or None if the walls close off a second space."""
    # How far each corner lies from the box's own, across and down.
    (nw_x, ne_x), (sw_x, se_x) = (_corner_insets(dice, inset[0], width) for _ in range(2))
    (nw_y, sw_y), (ne_y, se_y) = (_corner_insets(dice, inset[1], height) for _ in range(2))
    north = _Side.drawn(dice, (nw_x, width - 1 - ne_x), (nw_y, ne_y), jogs[0], inset[1])
    south = _Side.drawn(dice, (sw_x, width - 1 - se_x), (sw_y, se_y), jogs[0], inset[1])
    west = _Side.drawn(dice, (nw_y, height - 1 - sw_y), (nw_x, sw_x), jogs[1], inset[0])
    east = _Side.drawn(dice, (ne_y, height - 1 - se_y), (ne_x, se_x), jogs[1], inset[0])
    for end, (across, down) in ((0, (north, west)), (-1, (south, east))):
        across.stops[0], across.stops[-1] = west.depths[end], width - 1 - east.depths[end]
        down.stops[0], down.stops[-1] = north.depths[end], height - 1 - south.depths[end]
    outlines = (
        north.corners(),
        [(x, height - 1 - depth) for x, depth in south.corners()],
        [(depth, y) for y, depth in west.corners()],
        [(width - 1 - depth, y) for y, depth in east.corners()],
    )
    runs = [Rect.between(*a, *b).cells() for outline in outlines for a, b in pairwise(outline)]
    wall = [cell for run in runs for cell in run]
    floor = _enclosed(width, height, wall, (west.depths[0] + 1, north.depths[0] + 1))
    return None if floor is None else (floor, wall, [cell for run in runs for cell in run[1:-1]])


def _corner_insets(dice: Dice, limit: int, length: int) -> Cell:
    """For the two ends of a side, leaving room for a wall between them."""
    insets = [dice.below(limit), dice.below(limit)]
    while 0 < length - _SMALLEST_IRREGULAR <= sum(insets):
        end = dice.below(2)
        insets[end] = dice.below(insets[end])
    return insets[0], insets[1]


class _Side(NamedTuple):
    stops: list[int]
    """Where along the side each straight stretch starts and ends."""
    depths: list[int]
    """How far in each stretch lies."""

    @classmethod
    def drawn(cls, dice: Dice, ends: Cell, end_depths: Cell, jogs: int, limit: int) -> "_Side":
        stops = list(ends)
        for _ in range(jogs):
            stop = dice.between(*ends)
            if all(abs(stop - other) >= _JOG_SPACING for other in stops):
                stops.append(stop)
        depths = [end_depths[0], *(dice.below(limit) for _ in stops[2:])]
        depths[-1] = end_depths[1]
        depths[dice.below(len(depths))] = 0  # some stretch always touches the box
        return cls(sorted(stops), depths)

    def corners(self) -> list[Cell]:
        stretches = zip(pairwise(self.stops), self.depths, strict=True)
        return [(stop, depth) for ends, depth in stretches for stop in ends]


def _enclosed(width: int, height: int, wall: list[Cell], start: Cell) -> list[Cell] | None:
    """The floor around `start`, if all other open cells have a straight line to the outside."""
    plan = board(width, height)
    free = plan.all ^ plan.bits(wall)
    floor, grown = 0, plan.bit(start) & free
    while grown != floor:
        floor, grown = grown, plan.grow_orthogonally(grown) & free
    rest = set(plan.cells(free ^ floor))
    box = Rect(0, 0, width - 1, height - 1)

    def sees_out(cell: Cell, step: Cell) -> bool:
        while cell in rest:
            cell = cell[0] + step[0], cell[1] + step[1]
        return not box.holds(cell)

    all_outside = all(any(sees_out(cell, step) for step in ORTHOGONAL) for cell in rest)
    return plan.cells(floor) if all_outside else None
