"""What the builder makes of one roll on the kindest level there is: open floor, and nothing else.

A veto here is the map's own doing, and no layout would have saved it.
"""

from dataclasses import replace
from typing import NamedTuple

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level import connectivity, place_stairs
from levdes.engine.level.exits import footprint, marked_exits, opaque_cells, open_sides
from levdes.engine.level.position import corner_for
from levdes.engine.level.write_vault import Placement, is_overwritable, write_vault
from levdes.engine.roll.orientation import Orientation
from levdes.engine.roll.result import Roll
from levdes.engine.state.level import BOARD, HEIGHT, INSIDE, WIDTH, Level, Role, Veto, VetoKind
from levdes.engine.state.terrain_sets import of_kind, travellable, walkable


class OwnVeto(NamedTuple):
    kind: VetoKind
    message: str
    cells: int
    """Those at fault, on the roll's own board. There are none if it is the ground around it."""


def own_veto(roll: Roll, role: Role, place: Place, game: Game) -> OwnVeto | None:
    if not roll.glyphs or roll.width > WIDTH or roll.height > HEIGHT or is_overwritable(roll.tags):
        return None
    if not (_has_stairs_to_test(roll, place, game) or _may_isolate(roll, place.branch, game)):
        return None
    dice, level = Dice(0), Level(place, focus=roll.name)
    level.fill(0 if roll.orient == "encompass" else INSIDE, "floor")
    size = roll.width, roll.height
    docked = roll.orient if roll.orient not in ("", "float") else "centre"
    spot = Placement(*corner_for(docked, Orientation(), size, dice))
    bare = replace(roll, monsters=(), items=(), markers=(), colours={}, tiles={}, properties={})
    vault = write_vault(level, game, bare, spot, role, marked_exits(roll, game))
    try:
        if roll.orient != "encompass":
            _complete(level, game, dice)
        connectivity.verify(level, game, dice, [] if role == "primary" else [INSIDE])
    except Veto as veto:
        cells = map(vault.to_roll, BOARD.cells(veto.cells & vault.cells))
        outside = veto.kind != "no-way-through" and veto.cells & _main_ground(level)
        return OwnVeto(veto.kind, str(veto), 0 if outside else roll.board.bits(cells))
    return None


def may_be_vetoed(roll: Roll, game: Game) -> bool:
    """False for most rolls, whatever the place, in a small part of the time that a try takes."""
    if roll.orient == "encompass" or of_kind(roll, game, "stair_up", "stair_down", "branch_entry"):
        return True
    return _may_isolate(roll, "Vaults", game)


def _has_stairs_to_test(roll: Roll, place: Place, game: Game) -> bool:
    if roll.orient == "encompass":
        return not place_stairs.branch_of(place, game).portal
    ups, downs = (of_kind(roll, game, kind).bit_count() for kind in ("stair_up", "stair_down"))
    most_up, most_down = place_stairs.stairs_wanted(place, game)
    return ups >= most_up or downs >= most_down > 0 or bool(of_kind(roll, game, "branch_entry"))


def _may_isolate(roll: Roll, branch: str, game: Game) -> bool:
    """Whether any floor that the builder sees has no plain way to the ground around the map."""
    board, exits = roll.board, marked_exits(roll, game)
    seen = board.all & ~opaque_cells(roll, game, branch, exits)
    if not (floor := walkable(roll, game) & seen):
        return False
    ways = travellable(roll, game) & seen
    outside = board.flood(open_sides(roll), ways | board.all ^ footprint(roll))
    return bool(floor & ways & ~outside or floor & ~board.grow(outside) & ~open_sides(roll))


def _main_ground(level: Level) -> int:
    floor = level.cells_of("floor") & ~level.mask("vault")
    return max(connectivity.zones_of(floor), key=int.bit_count, default=0)


def _complete(level: Level, game: Game, dice: Dice) -> None:
    """Stairs and hatches in the open, and rock in any hole that the map's blanks leave."""
    ground = _main_ground(level)
    holes = (z for z in connectivity.zones(level, game) if not z & (ground | level.mask("vault")))
    level.fill(sum(holes), "rock_wall")
    for name in (*place_stairs.stone_stairs(level.place, game), place_stairs.HATCH_DOWN):
        if ground and (name == place_stairs.HATCH_DOWN or not level.cells_of(name)):
            place_stairs.add_feature(level, name, dice, ground)
