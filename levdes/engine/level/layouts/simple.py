"""Layouts of levdes's own: for when there is no game folder, or the game's layout has failed.

The Abyss and the labyrinth always get these.
"""

from collections.abc import Callable
from functools import partial

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.city import draw_city
from levdes.engine.level.layouts.pieces import (
    AREA,
    AREA_CELLS,
    WHOLE,
    Drawing,
    LayoutChoice,
    box_within,
    cells_in,
    doorways,
    draw,
    oval,
    rim_of,
    speckle,
)
from levdes.engine.level.layouts.shoals import draw_shoals
from levdes.engine.level.layouts.swamp import draw_swamp
from levdes.engine.state.level import BOARD, WIDTH, Level, rectangle

Sketch = dict[str, int]
"""Cells by map glyph, drawn in order on solid rock."""

# Rooms and corridors keep to odd rows and columns, so a corridor never shaves off a room's wall.
_LATTICE = Rect.sized(2, 2, 35, 30)


def own_layout(kind: str) -> LayoutChoice:
    """A type that levdes lacks is drawn as rooms."""
    sketch = partial(_draw_sketch, _SKETCHES.get(kind, _rooms))
    return LayoutChoice(kind, None, (_DRAWINGS.get(kind, sketch),), is_own=True)


def _draw_sketch(sketch: Callable[[Dice], Sketch], level: Level, game: Game, dice: Dice) -> None:
    for glyph, cells in sketch(dice).items():
        draw(level, cells, game.era.terrain_of(glyph, level.place.branch))


def _rooms(dice: Dice) -> Sketch:
    floor = walls = 0
    hubs: list[Cell] = []
    count = dice.between(16, 24)
    for _ in range(count * 3):
        rect = box_within(_LATTICE, dice.between(2, 6), dice.between(2, 6), dice)
        room = Rect.sized(
            rect.left * 2 + 1, rect.top * 2 + 1, rect.width * 2 - 1, rect.height * 2 - 1
        )
        if len(hubs) < count and not cells_in(room.grown(2)) & floor:
            floor |= cells_in(room)
            walls |= rim_of(room.grown(1))
            hubs.append((room.centre[0] | 1, room.centre[1] | 1))
    for index, hub in enumerate(hubs):
        # The second corridor makes loops, so that a minivault seldom cuts the level in two.
        nearest = sorted(hubs[:index], key=lambda to: abs(to[0] - hub[0]) + abs(to[1] - hub[1]))
        for other in nearest[: 1 + dice.chance(1, 2)]:
            corner = (hub[0], other[1]) if dice.chance(1, 2) else (other[0], hub[1])
            floor |= _line(hub, corner) | _line(corner, other)
    return {".": floor, "+": doorways(walls, floor) & speckle(55, dice)}


def _line(start: Cell, end: Cell) -> int:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return rectangle(left, top, right - left + 1, bottom - top + 1)


def _bare_floor(dice: Dice) -> Sketch:
    """For the rooms of the Vaults to be built on."""
    return {".": cells_in(AREA.shrunk(dice.below(3)))}


def _pillared_hall(dice: Dice) -> Sketch:
    """One great room with rows of pillars, and at times a pool or a solid core."""
    room = WHOLE.shrunk(dice.between(6, 10))
    floor = oval(room, dice.pick((1.3, 2.0, 4.0, 20.0)))
    core = oval(room.shrunk(dice.between(17, 21)), dice.pick((1.0, 2.0, 20.0)))
    gap, size = dice.between(6, 9), dice.between(1, 2)
    grid = ((x, y) for x in range(12, 68, gap) for y in range(11, 60, gap))
    pillars = sum(rectangle(x, y, size, size) for x, y in grid) & floor & ~BOARD.grow(core)
    sketch = {".": floor, "c": pillars}
    if dice.chance(2, 3):
        sketch[dice.pick("xxw")] = core
    return sketch


def _caves(dice: Dice) -> Sketch:
    return {".": _blobs(55, 4, dice, oval(AREA, 4.0))}


def _maze(dice: Dice) -> Sketch:
    """Winding passages one cell wide, with a few loops."""
    junctions = {(x, y) for x in range(5, 75, 2) for y in range(5, 65, 2)}
    trail, floor = [(39, 35)], [(39, 35)]
    junctions.remove(trail[0])
    while trail:
        x, y = trail[-1]
        ways = [to for to in ((x + 2, y), (x, y + 2), (x - 2, y), (x, y - 2)) if to in junctions]
        if not ways:
            trail.pop()
            continue
        to = dice.pick(ways)
        junctions.remove(to)
        trail.append(to)
        floor += [((x + to[0]) // 2, (y + to[1]) // 2), to]
    cells = BOARD.bits(floor)
    thin_walls = cells << 1 & cells >> 1 & ~cells
    return {".": cells | thin_walls & speckle(8, dice)}


def _abyss(dice: Dice) -> Sketch:
    """Open ground strewn with scraps of every kind of wall."""
    sketch = {".": AREA_CELLS, "x": _blobs(42, 1, dice) | speckle(6, dice) & AREA_CELLS}
    for glyph, percent in (("c", 30), ("v", 22), ("b", 20), ("w", 28), ("l", 24)):
        sketch[glyph] = _blobs(percent, 2, dice)
    return sketch


def _blobs(percent: int, passes: int, dice: Dice, within: int = AREA_CELLS) -> int:
    """Rounded patches: each cell follows the majority of its square of nine, `passes` times."""
    cells = speckle(percent, dice) & within
    for _ in range(passes):
        at_least = [BOARD.all, 0, 0, 0, 0, 0]
        for row in (cells << WIDTH, cells, cells >> WIDTH):
            for neighbours in (row << 1, row, row >> 1):
                for count in range(5, 0, -1):
                    at_least[count] |= at_least[count - 1] & neighbours
        cells = at_least[5]
    return cells & within


_DRAWINGS: dict[str, Drawing] = {"city": draw_city, "swamp": draw_swamp, "shoals": draw_shoals}
_SKETCHES = {
    **dict.fromkeys(("caves", "open_caves", "narrow_caves"), _caves),
    **dict.fromkeys(("open", "cross"), _pillared_hall),
    "vaults": _bare_floor,
    "labyrinth": _maze,
    "abyss": _abyss,
}
