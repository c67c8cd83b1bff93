"""Finishing touches that judge each cell by its neighbours. None alters the border."""

from itertools import islice

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.roll.shapes.canvas import COMPASS, ORTHOGONAL, Canvas, around
from levdes.engine.roll.shapes.walled_rooms import in_random_order

_DIRECTIONS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
# Where a wall can be seen through: the neighbours that are open, and those that are wall.
_WINDOWS = [
    (set(opened.split()), set(walled.split()))
    for opened, walled in (
        ("n s", "e w"),
        ("e w", "n s"),
        ("nw se", "e w ne sw"),
        ("ne sw", "e w nw se"),
        ("nw se", "n e s w"),
        ("ne sw", "n e s w"),
        ("n w se", "s e"),
        ("n e sw", "s w"),
        ("s e nw", "n w"),
        ("s w ne", "n e"),
    )
]


def _sides_with(canvas: Canvas, cell: Cell, glyphs: bytes) -> set[str]:
    near = zip(_DIRECTIONS, around(cell), strict=True)
    return {direction for direction, other in near if canvas[other] in glyphs}


def remove_isolated(
    canvas: Canvas, dice: Dice, box: Rect, find: bytes, new: int, percent: int, boxy: bool
) -> None:
    for cell in canvas.find(find, canvas.off_border(box)):
        near = around(cell, COMPASS if boxy else ORTHOGONAL)
        if all(canvas[other] not in find for other in near) and dice.chance(percent, 100):
            canvas[cell] = new


def widen_paths(
    canvas: Canvas,
    dice: Dice,
    box: Rect,
    *,
    find: bytes,
    new: int,
    passable: bytes,
    percent: int,
    boxy: bool,
) -> None:
    """Each open neighbour gives a wall one chance, in whole tens of percent, to crumble."""
    survives = 10 - min(max(percent, 0), 100) // 10
    odds = [100 - 100 * survives**count // 10**count for count in range(9)]
    steps = COMPASS if boxy else ORTHOGONAL
    crumbled = [
        cell
        for cell in canvas.find(find, canvas.off_border(box))
        if dice.chance(odds[sum(canvas[other] in passable for other in around(cell, steps))], 100)
    ]
    canvas.paint(crumbled, new)


def connect_rooms(
    canvas: Canvas,
    dice: Dice,
    box: Rect,
    *,
    wall: bytes,
    floor: bytes,
    new: int,
    tries: int,
    reach: int,
) -> None:
    """Look at `tries` cells, and breach those in a thin wall with no opening within reach."""

    def parts_rooms(x: int, y: int, dx: int, dy: int) -> bool:
        return canvas[x + dy, y + dx] in floor and canvas[x - dy, y - dx] in floor

    def unbroken(x: int, y: int, dx: int, dy: int) -> bool:
        for _ in range(reach):
            x, y = x + dx, y + dy
            if not parts_rooms(x, y, dx, dy):
                break
            if canvas[x, y] not in wall:
                return False
        return True

    for x, y in islice(in_random_order(canvas.off_border(box).cells(), dice), tries):
        if canvas[x, y] in wall and any(
            parts_rooms(x, y, dx, dy) and unbroken(x, y, dx, dy) and unbroken(x, y, -dx, -dy)
            for dx, dy in ((1, 0), (0, 1))
        ):
            canvas[x, y] = new


def remove_pointless_doors(
    canvas: Canvas, box: Rect, doors: bytes, ground: bytes, new: int
) -> None:
    for cell in canvas.find(doors, canvas.off_border(box)):
        if not _is_doorway(_sides_with(canvas, cell, ground)):
            canvas[cell] = new


def _is_doorway(opened: set[str]) -> bool:
    """Whether a door with these open neighbours stands in a straight or a diagonal wall."""
    straight = opened & {"n", "e", "s", "w"}
    for axis in ("ew", "ns"):
        both_sides = all(any(side in direction for direction in opened) for side in axis)
        if straight and straight <= set(axis) and both_sides:
            return True
    for first, second in (("nw", "se"), ("ne", "sw")):
        if {first, second} <= opened and (
            straight in (set(first), set(second)) or len(opened) == 2
        ):
            return True
    return False


def add_windows(canvas: Canvas, box: Rect, wall: bytes, ground: bytes, window: int) -> None:
    exposed = canvas.board.grow(canvas.select(ground + bytes([window])))
    for cell in canvas.board.cells(canvas.select(wall, canvas.off_border(box)) & exposed):
        opened, walled = _sides_with(canvas, cell, ground), _sides_with(canvas, cell, wall)
        if any(views <= opened and frame <= walled for views, frame in _WINDOWS):
            canvas[cell] = window
