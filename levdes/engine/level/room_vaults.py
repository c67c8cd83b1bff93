"""Rooms that the builder walls in: those of the Vaults, and the special rooms of old games."""

from levdes.core.bitboard import selector
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.game.game import Game
from levdes.engine.level.digging import dig, join_zones
from levdes.engine.level.layouts.pieces import AREA, box_within, cells_in, sides_of
from levdes.engine.level.place_stairs import KINDS
from levdes.engine.level.write_vault import Placement, write_vault
from levdes.engine.roll.orientation import roll_orientation
from levdes.engine.roll.result import Roll
from levdes.engine.state.level import BOARD, INSIDE, Level, PlacedVault
from levdes.engine.state.terrain_sets import of_kind, pick_cell, walkable

TRIES = 120

_FACINGS = {"n": "north", "e": "east", "s": "south", "w": "west"}


def _find_room(width: int, height: int, free: int, dice: Dice) -> Rect | None:
    """Room for an inside of this size, its wall, and a way around that."""
    area = AREA.shrunk(2)
    if 0 < width <= area.width and 0 < height <= area.height:
        for _ in range(TRIES):
            inside = box_within(area, width, height, dice)
            if not cells_in(inside.grown(2)) & ~free:
                return inside
    return None


def _wall_in(level: Level, inside: Rect, wall: str) -> None:
    level.fill(cells_in(inside.grown(1)), wall)
    level.fill(cells_in(inside), "floor")
    level.masks["vault"] = level.mask("vault") | cells_in(inside.grown(1))


def _add_doors(level: Level, sides: list[int], dice: Dice) -> int:
    """One in some side, and maybe one in each of the others. Gives their cells."""
    sides = [side for side in sides if side]
    dice.shuffle(sides)
    chosen = sides[:1] + [side for side in sides[1:] if dice.chance(1, 3)]
    doors = BOARD.bits(pick_cell(BOARD, side, dice) for side in chosen)
    level.fill(doors, "closed_door")
    return doors


def build_special_room(level: Level, game: Game, dice: Dice) -> Rect | None:
    """An empty room, cut into the layout and joined to it by a door. Gives its inside."""
    free = INSIDE & ~level.mask("vault") & ~of_kind(level, game, *KINDS)
    inside = _find_room(dice.between(4, 8), dice.between(4, 8), free, dice)
    if inside:
        _wall_in(level, inside, "rock_wall")
        door = _add_doors(level, [dice.pick(list(sides_of(inside.grown(1)).values()))], dice)
        join_zones(level, game, dice)
        dig(level, game, door, walkable(level, game) & ~level.mask("vault"), dice)
    return inside


def place_room(level: Level, game: Game, roll: Roll, dice: Dice) -> PlacedVault | None:
    """Doors go beside its `@` glyphs if it has any, on the sides that its tags allow."""
    turned = roll_orientation(roll.tags, roll.width, roll.height, dice)
    free = level.cells_of("floor") & ~level.mask("vault")
    inside = _find_room(*turned.size(roll.width, roll.height), free, dice)
    if not inside:
        return None
    _wall_in(level, inside, "stone_wall")
    spot = Placement(inside.left, inside.top, turned)
    vault = write_vault(level, game, roll, spot, "room")
    ground = walkable(level, game) & cells_in(inside)
    marked = spot.lay(roll.board.select(roll.glyphs, selector(b"@")), roll)
    facings = [
        turned.side(way) for key, way in _FACINGS.items() if f"vaults_orient_{key}" in roll.tags
    ]
    sides = sides_of(inside.grown(1))
    allowed = [cells for step, cells in sides.items() if not facings or step in facings]
    for within in (marked & ground, ground):
        openings = [side & BOARD.grow_orthogonally(within) for side in allowed]
        if _add_doors(level, openings, dice):
            break
    # The blanks around a room's own shape must not count as zones of their own.
    level.masks["opaque"] = level.mask("opaque") | cells_in(inside) & ~vault.cells
    return vault
