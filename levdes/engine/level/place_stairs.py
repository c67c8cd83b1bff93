"""Adding, counting and converting a level's stairs."""

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Branch, Place
from levdes.engine.state.level import BOARD, INSIDE, Level, Veto
from levdes.engine.state.terrain_sets import flyable, of_kind, pick_cell, walkable

UP = ("stone_stairs_up_i", "stone_stairs_up_ii", "stone_stairs_up_iii")
DOWN = ("stone_stairs_down_i", "stone_stairs_down_ii", "stone_stairs_down_iii")
KINDS = ("stair_up", "stair_down", "hatch_up", "hatch_down", "branch_entry", "branch_exit")
HATCH_UP, HATCH_DOWN = "escape_hatch_up", "escape_hatch_down"


def branch_of(place: Place, game: Game) -> Branch:
    return game.branches[place.branch]


def at_bottom(place: Place, game: Game) -> bool:
    return place.depth >= branch_of(place, game).levels


def in_a_hell(place: Place, game: Game) -> bool:
    return branch_of(place, game).parent == "Hell"


def free_floor(level: Level, within: int = INSIDE) -> int:
    """Bare floor: outside the vaults if there is any there, and best of all out of corridors."""
    floor = level.cells_of("floor") & within
    bare = floor & ~BOARD.bits((*level.monsters, *level.items, *level.markers))
    outside = bare & ~level.mask("vault")
    return outside & ~BOARD.grow_orthogonally(BOARD.all ^ floor) or outside or bare or floor


def add_feature(level: Level, name: str, dice: Dice, within: int = INSIDE) -> Cell:
    if not (floor := free_floor(level, within)):
        raise Veto(f"there is no floor left for {name}")
    cell = pick_cell(BOARD, floor, dice)
    level.set_feature(cell, name)
    return cell


def add_missing_stairs(level: Level, game: Game, dice: Dice) -> None:
    """Each of the six stone stairs, and half the time a pair of hatches."""
    for name in (*DOWN, *UP, *((HATCH_DOWN, HATCH_UP) if dice.chance(1, 2) else ())):
        if not level.cells_of(name):
            add_feature(level, name, dice)
    # Some of the game's layouts bring stairs of their own, so it does build a last level
    # around a vault that holds all three ways up.
    if at_bottom(level.place, game) and not level.cells_of(*UP) & ~level.mask("opaque"):
        add_feature(level, UP[0], dice)


def fix_stone_stairs(level: Level, game: Game, dice: Dice, needed: int) -> None:
    """Leave as many each way as the place takes, each of a different kind. None is accepted.

    The `needed` ones are the last to go.
    """
    place, up, down = level.place, 3, 3
    if game.builder_traits.exact_stairs:
        if place.branch in ("Tomb", "Zig"):
            return
        hell = in_a_hell(place, game)
        up = 1 if hell or (place.depth == 1 and place.branch != "Pan") else 3
        down = 0 if at_bottom(place, game) else 1 if hell else 3
    _fix_one_way(level, game, UP[:up], level.cells_of(*UP), needed, dice)
    _fix_one_way(level, game, DOWN[:down], level.cells_of(*DOWN), needed, dice)


def _fix_one_way(
    level: Level, game: Game, kinds: tuple[str, ...], stairs: int, needed: int, dice: Dice
) -> None:
    if not stairs:
        return
    in_vaults, in_focus = stairs & level.mask("vault"), stairs & level.footprint(level.focus)
    # A game may begin at any of a vault's stairs: they all become exits.
    kept = in_vaults if level.place == Place("D", 1) and kinds == UP[:1] else 0
    while stairs.bit_count() > len(kinds) and stairs & ~kept:
        spare = stairs & ~needed or stairs
        spare = spare & ~in_vaults or spare & ~in_focus or spare
        cell = pick_cell(BOARD, _duplicated(level, game, stairs) & spare or spare, dice)
        level.set_feature(cell, "floor")
        stairs ^= BOARD.bit(cell)
    if lost := (in_focus & ~stairs).bit_count():
        level.note(f"It has more stairs than {level.place} takes: {lost} became floor")
    missing, repeats = list(kinds), []
    for cell in BOARD.cells(stairs):
        if (name := level.feature_at(*cell)) in missing:
            missing.remove(name)
        else:
            repeats.append(cell)
    for name in missing:
        if repeats:
            level.set_feature(repeats.pop(), name)
        else:
            add_feature(level, name, dice)


def _duplicated(level: Level, game: Game, stairs: int) -> int:
    """The stairs from which one can walk to another of them."""
    ground, shared = walkable(level, game), 0
    while stairs:
        together = BOARD.flood(stairs & -stairs, ground) & stairs or stairs & -stairs
        stairs ^= together
        if together.bit_count() > 1:
            shared |= together
    return shared


def fix_branch_stairs(level: Level, game: Game, dice: Dice) -> None:
    """Make the way out of a branch on its first level, and close the ways down on its last."""
    place, branch = level.place, branch_of(level.place, game)
    exact = game.builder_traits.exact_stairs
    if place.branch == "Pan":
        ups, downs = level.cells_of(*UP, HATCH_UP), level.cells_of(*DOWN, HATCH_DOWN)
        level.fill(ups if exact else downs, "transit_pandemonium")
        level.fill(0 if exact else ups, "floor")
    if branch.portal and not exact:
        return
    way_out = branch.exit_feature or UP[0]
    top, bottom = place.depth == 1, at_bottom(place, game)
    dead_ends = level.cells_of(*DOWN, HATCH_DOWN) if bottom else 0
    if top and exact:
        dead_ends |= level.cells_of(HATCH_UP)
    # A vault may count on its hatch as the only way out of a room.
    rescued = dead_ends & level.mask("vault") if exact else 0
    level.fill(dead_ends ^ rescued, "floor")
    level.fill(rescued, way_out if top and bottom else HATCH_DOWN if top else HATCH_UP)
    ways_up = level.cells_of(*UP, HATCH_UP)
    if top and exact and ways_up and branch.name != "D":
        kept = BOARD.bit(pick_cell(BOARD, ways_up & level.mask("vault") or ways_up, dice))
        level.fill(ways_up ^ kept, "floor")
        ways_up = kept
    if top or in_a_hell(place, game):
        level.fill(ways_up, way_out)


def arrival(level: Level, game: Game) -> Cell | None:
    """Where a player comes in when no particular stair leads here."""
    kinds = ["branch_exit", "stair_up", "hatch_up", "portal_exit", "stair_down", "hatch_down"]
    arches = level.cells_of("stone_arch")
    starts = [of_kind(level, game, kind) for kind in kinds]
    starts.insert(0 if branch_of(level.place, game).portal else len(starts), arches)
    zones = BOARD.zones(walkable(level, game))
    cells = next(filter(None, starts), 0)
    cells = cells or free_floor(level, max(zones, key=int.bit_count, default=0))
    cells = cells or flyable(level, game)
    return BOARD.cells(cells & -cells)[0] if cells else None
