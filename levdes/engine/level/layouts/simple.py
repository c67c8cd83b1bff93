"""Our own layouts, one for each type that the game's `layout_*` tags speak of."""

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.level.layouts.pieces import (
    AREA,
    AREA_CELLS,
    WHOLE,
    Sketch,
    blobs,
    box_within,
    cells_in,
    doorways,
    line,
    oval,
    rim_of,
    sides_of,
    smooth,
    speckle,
)
from levdes.engine.state.level import BOARD, INSIDE, rectangle
from levdes.engine.state.terrain_sets import pick_cell

# Rooms and corridors keep to odd rows and columns, so a corridor never shaves off a room's wall.
_LATTICE = Rect.sized(2, 2, 35, 30)


def rooms(dice: Dice) -> Sketch:
    return _rooms_and_corridors(dice, dice.between(16, 24), largest=6, door_percent=55)


def passages(dice: Dice) -> Sketch:
    return _rooms_and_corridors(dice, dice.between(26, 36), largest=3, door_percent=20)


def _rooms_and_corridors(dice: Dice, count: int, largest: int, door_percent: int) -> Sketch:
    floor = walls = 0
    hubs: list[Cell] = []
    for _ in range(count * 3):
        rect = box_within(_LATTICE, dice.between(2, largest), dice.between(2, largest), dice)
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
            floor |= line(hub, corner) | line(corner, other)
    return {".": floor, "+": doorways(walls, floor) & speckle(door_percent, dice)}


def city(dice: Dice) -> Sketch:
    """Open streets between houses and solid blocks."""
    streets = AREA.shrunk(2)
    sketch = {".": cells_in(streets), "x": 0, "c": 0, "+": 0}
    built = 0
    for _ in range(160):
        house = box_within(streets.shrunk(2), dice.between(4, 12), dice.between(4, 11), dice)
        if cells_in(house.grown(2)) & built:
            continue
        built |= cells_in(house)
        stone = dice.pick("xcc")
        if min(house.width, house.height) > 4 and dice.chance(2, 3):
            sketch[stone] |= rim_of(house)
            sketch["+"] |= BOARD.bit(pick_cell(BOARD, sum(sides_of(house).values()), dice))
        else:
            sketch[stone] |= cells_in(house)
    return sketch


def divisions(dice: Dice) -> Sketch:
    """One hall, split again and again by walls with gaps in them."""
    hall = Rect.sized(7, 7, 65, 55)
    walls = gaps = 0
    parts = [hall]
    while parts:
        part = parts.pop()
        left, top, width, height = part.left, part.top, part.width, part.height
        if max(width, height) < dice.between(11, 22):
            continue
        # Walls take even rows and columns and gaps odd ones, so no later wall blocks a gap.
        at = 2 * dice.between(2, max(width, height) // 2 - 3) + 1
        holes = [2 * dice.below(min(width, height) // 2 + 1) for _ in range(2)]
        if width > height:
            walls |= rectangle(left + at, top, 1, height)
            gaps |= BOARD.bits((left + at, top + hole) for hole in holes)
            parts += [
                Rect.sized(left, top, at, height),
                Rect.sized(left + at + 1, top, width - at - 1, height),
            ]
        else:
            walls |= rectangle(left, top + at, width, 1)
            gaps |= BOARD.bits((left + hole, top + at) for hole in holes)
            parts += [
                Rect.sized(left, top, width, at),
                Rect.sized(left, top + at + 1, width, height - at - 1),
            ]
    return {".": cells_in(hall) & ~walls | gaps, "+": gaps & speckle(50, dice)}


def hall(dice: Dice) -> Sketch:
    """Bare floor, for rooms to be built on."""
    return {".": cells_in(AREA.shrunk(dice.below(3)))}


def open_hall(dice: Dice) -> Sketch:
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


def cross(dice: Dice) -> Sketch:
    """Two broad avenues that meet."""
    width, height = dice.between(14, 26), dice.between(12, 22)
    across = rectangle(8, 35 - height // 2, 64, height)
    return {".": across | rectangle(40 - width // 2, 8, width, 54)}


def maze(dice: Dice) -> Sketch:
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


def open_caves(dice: Dice) -> Sketch:
    return {".": blobs(55, 4, dice, oval(AREA, 4.0))}


def narrow_caves(dice: Dice) -> Sketch:
    return {".": blobs(49, 2, dice, oval(AREA, 3.0))}


def forest(dice: Dice) -> Sketch:
    return {"t": INSIDE, ".": blobs(56, 3, dice) & ~speckle(4, dice)}


def swamp(dice: Dice) -> Sketch:
    ground = blobs(57, 3, dice)
    pools = blobs(48, 3, dice) & ground
    return {"t": INSIDE, ".": ground, "W": pools, "w": pools & ~BOARD.grow(BOARD.all ^ pools)}


def shoals(dice: Dice) -> Sketch:
    """Islands in shallows, with the deep sea around them."""
    islands = 0
    for _ in range(dice.between(14, 20)):
        islands |= oval(box_within(AREA.shrunk(3), dice.between(8, 18), dice.between(7, 15), dice))
    land = smooth(BOARD.grow(islands) & speckle(72, dice), 2)
    shore = BOARD.grow_orthogonally(BOARD.grow(land))
    return {"w": INSIDE, "W": shore & INSIDE, ".": land}


def abyss(dice: Dice) -> Sketch:
    """Open ground strewn with scraps of every kind of wall."""
    sketch = {".": AREA_CELLS, "x": blobs(42, 1, dice) | speckle(6, dice) & AREA_CELLS}
    for glyph, percent in (("c", 30), ("v", 22), ("b", 20), ("w", 28), ("l", 24)):
        sketch[glyph] = blobs(percent, 2, dice)
    return sketch
