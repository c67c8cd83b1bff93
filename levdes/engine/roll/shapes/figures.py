"""Solid figures that involve no chance."""

from collections.abc import Callable

from levdes.core.bitboard import Cell
from levdes.core.rect import Rect
from levdes.engine.roll.shapes.canvas import Canvas

Figure = Callable[[int, int, int], bool]
"""Whether a cell so far across and down from the centre lies in a figure of this radius."""


def square(across: int, down: int, radius: int) -> bool:
    return True


def rounded_square(across: int, down: int, radius: int) -> bool:
    return not across == down == radius


def diamond(across: int, down: int, radius: int) -> bool:
    return across + down <= radius


def circle(across: int, down: int, radius: int) -> bool:
    return across**2 + down**2 < (radius + 0.5) ** 2


def tight_circle(across: int, down: int, radius: int) -> bool:
    """The circle of early games, which stops short of its radius."""
    return across**2 + down**2 < radius**2


def draw_figure(canvas: Canvas, figure: Figure, centre: Cell, radius: int, glyph: int) -> None:
    for x, y in Rect.about(centre, radius).within(canvas.box).cells():
        if figure(abs(x - centre[0]), abs(y - centre[1]), radius):
            canvas[x, y] = glyph


def draw_box(canvas: Canvas, box: Rect, wall: int, floor: int, thickness: int = 1) -> None:
    canvas.fill(box, wall)
    canvas.fill(box.shrunk(thickness), floor)


def draw_octagon(
    canvas: Canvas, box: Rect, oblique: int, inside: int, outside: int, over: bytes
) -> None:
    """A box with its corners cut. It is drawn only over the given glyphs, if any are given."""
    for x, y in canvas.find(over, box) if over else box.within(canvas.box).cells():
        cut = max(oblique - (x - box.left), 0) + max(oblique - (box.right - x), 0)
        canvas[x, y] = inside if box.top + cut <= y <= box.bottom - cut else outside
