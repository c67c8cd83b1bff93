"""Finding room for a roll: by its ORIENT, and clear of what the level already holds."""

from levdes.core.bitboard import Cell, selector
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.game.model.terrain import Feature
from levdes.engine.level.bounds import vault_bounds
from levdes.engine.level.exits import footprint
from levdes.engine.level.place_stairs import KINDS
from levdes.engine.level.write_vault import Placement, is_overwritable
from levdes.engine.roll.orientation import LONGEST_TURNABLE, Orientation, roll_orientation
from levdes.engine.roll.result import Roll
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Level, holds, rectangle
from levdes.engine.state.terrain_sets import cells_where, of_kind, pick_cell

TRIES = 25
MINIVAULT_TRIES = 600
MINIVAULT_MARGIN = 4
DOCK_MARGIN = 6
FLOAT_MARGIN = 13

_DOCKING_WALLS = selector(b"xXcbvt")
_ODDS_SCALE = 1_000_000
_SIDES = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def find_spot(
    level: Level, game: Game, roll: Roll, dice: Dice, at: Cell | None = None, collide: bool = True
) -> Placement | None:
    """Where the game would put a map, in the tries that it gives one. `at` is for the centre."""
    cells = footprint(roll)
    if not cells:
        return Placement(0, 0)
    collide = collide and not is_overwritable(roll.tags)
    blocked = _blocked(level, game, roll) if collide else 0
    bounds = vault_bounds(game, level.place) if collide else (0, 0, WIDTH - 1, HEIGHT - 1)
    corners: dict[int, tuple[int, int]] = {}
    for _ in range(TRIES):
        turned = roll_orientation(roll.tags, roll.width, roll.height, dice)
        size = turned.size(roll.width, roll.height)
        if not (allowed := corners_within(bounds, size)):
            continue
        shape = Placement(0, 0, turned).lay(cells, roll)
        corner: Cell | None
        if at and roll.orient in ("", "float"):
            corner = _centred_on(at, size, 0 if roll.orient else 2)
        elif roll.orient:
            walls = roll.board.select(roll.glyphs, _DOCKING_WALLS)
            openings = Placement(0, 0, turned).lay(roll.board.all ^ walls, roll)
            corner = corner_for(roll.orient, turned, size, dice, openings)
        else:
            if shape not in corners:
                corners[shape] = _minivault_corners(level, game, shape, size, blocked, allowed)
            corner = _minivault_corner(level, game, roll, *corners[shape], dice)
        is_inside = corner and holds(allowed, corner)
        if corner and is_inside and not shape << corner[1] * WIDTH + corner[0] & blocked:
            return Placement(*corner, turned)
    return None


def corners_within(bounds: tuple[int, int, int, int], size: Cell) -> int:
    """Where the top left of a rectangle can go, for all of it to be within these cells."""
    left, top, right, bottom = bounds
    return rectangle(left, top, right - left + 2 - size[0], bottom - top + 2 - size[1])


def can_ever_fit(roll: Roll, game: Game, place: Place) -> bool:
    """Whether the bounds of a level leave a place for a map that is not its first."""
    may_turn = "no_rotate" not in roll.tags and max(roll.width, roll.height) <= LONGEST_TURNABLE
    for turned in (Orientation(), Orientation(turn=1))[: 1 + may_turn]:
        size = turned.size(roll.width, roll.height)
        allowed = corners_within(vault_bounds(game, place), size)
        if roll.orient not in ("", "float"):
            allowed &= (
                BOARD.bit(_docked(turned.side(roll.orient) or (0, 0), size, 0)) if allowed else 0
            )
        if allowed:
            return True
    return False


def on_the_border(roll: Roll) -> int:
    """The cells of a roll, as written, that its ORIENT and size put on the level's border."""
    size = roll.width, roll.height
    if roll.orient in ("", "float") or size[0] > WIDTH or size[1] > HEIGHT:
        return 0
    left, top = _docked(Orientation().side(roll.orient) or (0, 0), size, 0)
    cells = BOARD.cells(BOARD.border & rectangle(left, top, *size))
    return roll.board.bits((x - left, y - top) for x, y in cells)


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
    if level.place.branch == "Slime" and game.builder_traits.exact_stairs:
        blocked |= BOARD.neighbours(of_kind(level, game, *KINDS))  # a vault's wall would burn there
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


def _minivault_corners(
    level: Level, game: Game, shape: int, size: Cell, blocked: int, allowed: int
) -> tuple[int, int]:
    """The corners that the game draws from, and those of them that it would accept."""
    margin = MINIVAULT_MARGIN + (level.place.branch == "Shoals")
    across, down = min(margin, (WIDTH - size[0]) // 2), min(margin, (HEIGHT - size[1]) // 2)
    drawn = corners_within((across, down, WIDTH - 1 - across, HEIGHT - 1 - down), size)
    ground = cells_where(level, game, _is_plain)
    collides = covers_ground = 0
    for x, y in BOARD.cells(shape):
        collides |= blocked >> y * WIDTH + x
        covers_ground |= ground >> y * WIDTH + x
    return drawn, drawn & allowed & covers_ground & ~collides


def _minivault_corner(
    level: Level, game: Game, roll: Roll, drawn: int, good: int, dice: Dice
) -> Cell | None:
    is_speck = (roll.width, roll.height) == (1, 1)
    if "replace_portal" in roll.tags and is_speck and (places := portal_places(level, game)):
        return pick_cell(BOARD, places, dice)
    missed = (1 - good.bit_count() / drawn.bit_count()) ** MINIVAULT_TRIES
    if not good or dice.chance(round(missed * _ODDS_SCALE), _ODDS_SCALE):
        return None
    return pick_cell(BOARD, good, dice)
