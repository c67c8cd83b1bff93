"""Finding room for a roll: by its ORIENT, and clear of what the level already holds."""

from collections.abc import Iterator

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.terrain import Feature
from levdes.engine.level.exits import footprint
from levdes.engine.level.write_vault import Placement, is_overwritable
from levdes.engine.roll.result import Roll
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Level, rectangle
from levdes.engine.state.orientation import Orientation, roll_orientation
from levdes.engine.state.terrain_sets import cells_where, flyable, of_kind, pick_cell

TRIES = 25
MINIVAULT_TRIES = 600
MINIVAULT_MARGIN = 4
DOCK_MARGIN = 6
FLOAT_MARGIN = 13

_SIDES = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def spots(
    level: Level, game: Game, roll: Roll, dice: Dice, at: Cell | None = None, collide: bool = True
) -> Iterator[Placement]:
    """Places that the game would accept, as it would come upon them. `at` is for the centre."""
    cells = footprint(roll)
    if not cells:
        yield Placement(0, 0)
        return
    blocked = _blocked(level, game, roll) if collide and not is_overwritable(roll.tags) else 0
    hopeless: set[Orientation] = set()
    for _ in range(TRIES):
        turned = roll_orientation(roll.tags, roll.width, roll.height, dice)
        size = turned.size(roll.width, roll.height)
        if turned in hopeless or size[0] > WIDTH or size[1] > HEIGHT:
            continue
        shape = Placement(0, 0, turned).lay(cells, roll)
        corner: Cell | None
        if at and roll.orient in ("", "float"):
            corner = _centred_on(at, size, 0 if roll.orient else 2)
        elif roll.orient:
            openings = Placement(0, 0, turned).lay(flyable(roll, game), roll)
            corner = corner_for(roll.orient, turned, size, dice, openings)
        elif not (corner := _over_open_ground(level, game, roll, shape, size, blocked, dice)):
            hopeless.add(turned)
        if corner and not shape << corner[1] * WIDTH + corner[0] & blocked:
            yield Placement(*corner, turned)


def corner_for(
    orient: str, turned: Orientation, size: Cell, dice: Dice, openings: int | None = None
) -> Cell:
    """Where a map's top left goes. A float docks only if its `openings`, or gaps, are known."""
    if orient != "float":
        return _docked(turned.side(orient) or (0, 0), size, 0)
    docks = [side for side in _SIDES if openings is not None and _can_dock(side, openings, size)]
    if docks and dice.chance(1, 2):
        return _docked(dice.pick(docks), size, DOCK_MARGIN)
    return anywhere(size, FLOAT_MARGIN, dice)


def _is_plain(feature: Feature) -> bool:
    return feature.name in ("floor", "shallow_water") or feature.kind == "door"


def _blocked(level: Level, game: Game, roll: Roll) -> int:
    blocked = BOARD.bits((*level.monsters, *level.items))
    if "overwrite_floor_cell" in roll.tags:
        spoken_for = level.properties.get("no_tele_into", 0) | BOARD.bits(level.markers)
        blocked |= BOARD.all ^ level.cells_of("floor") | spoken_for
    else:
        blocked |= BOARD.grow(level.mask("vault"))
        precious = cells_where(level, game, lambda f: not f.opaque and not _is_plain(f))
        if "water_ok" in roll.tags or level.place.branch in ("Swamp", "Abyss"):
            precious &= ~of_kind(level, game, "deep_water")
        blocked |= precious
    return blocked & ~portal_places(level, game) if "replace_portal" in roll.tags else blocked


def portal_places(level: Level, game: Game) -> int:
    """The cells that vaults have set aside for an entrance, and that have none yet."""
    markers = level.markers.items()
    marked = BOARD.bits(cell for cell, all in markers if any("portal" in m.properties for m in all))
    return marked and marked & ~of_kind(level, game, "branch_entry", "portal_entry")


def _docked(side: Cell, size: Cell, margin: int) -> Cell:
    def along(step: int, room: int) -> int:
        gap = min(margin, room // 2)
        return {-1: gap, 0: room // 2, 1: room - gap}[step]

    return along(side[0], WIDTH - size[0]), along(side[1], HEIGHT - size[1])


def _centred_on(at: Cell, size: Cell, margin: int) -> Cell:
    first, last = _docked((-1, -1), size, margin), _docked((1, 1), size, margin)
    left = min(max(at[0] - size[0] // 2, first[0]), last[0])
    return left, min(max(at[1] - size[1] // 2, first[1]), last[1])


def _can_dock(side: Cell, openings: int, size: Cell) -> bool:
    """Only with solid wall to the level's edge, and in mid-side only if it nearly fills that."""
    (dx, dy), (width, height) = side, size
    if (not dx and width <= WIDTH * 2 // 3) or (not dy and height <= HEIGHT * 2 // 3):
        return False
    column = rectangle(0 if dx < 0 else width - 1, 0, 1, height) if dx else 0
    row = rectangle(0, 0 if dy < 0 else height - 1, width, 1) if dy else 0
    return not openings & (column | row)


def anywhere(size: Cell, margin: int, dice: Dice) -> Cell:
    across, down = max(WIDTH - size[0], 0), max(HEIGHT - size[1], 0)
    left, top = min(margin, across // 2), min(margin, down // 2)
    return dice.between(left, across - left), dice.between(top, down - top)


def _over_open_ground(
    level: Level, game: Game, roll: Roll, shape: int, size: Cell, blocked: int, dice: Dice
) -> Cell | None:
    if "replace_portal" in roll.tags and size == (1, 1) and (places := portal_places(level, game)):
        return pick_cell(BOARD, places, dice)
    ground = cells_where(level, game, _is_plain)
    for _ in range(MINIVAULT_TRIES if ground & ~blocked else 0):
        left, top = anywhere(size, MINIVAULT_MARGIN, dice)
        cells = shape << top * WIDTH + left
        if not cells & blocked and cells & ground:
            return left, top
    return None
