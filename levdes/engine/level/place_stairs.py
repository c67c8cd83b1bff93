"""Adding, counting and converting a level's stairs."""

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Branch, Place
from levdes.engine.game.model.terrain import Feature
from levdes.engine.state.level import BOARD, INSIDE, Level, Veto
from levdes.engine.state.terrain_sets import (
    TerrainGrid,
    cells_where,
    flyable,
    mimics,
    of_kind,
    pick_cell,
    walkable,
)

UP = ("stone_stairs_up_i", "stone_stairs_up_ii", "stone_stairs_up_iii")
DOWN = ("stone_stairs_down_i", "stone_stairs_down_ii", "stone_stairs_down_iii")
KINDS = ("stair_up", "stair_down", "hatch_up", "hatch_down", "branch_entry", "branch_exit")
HATCH_UP, HATCH_DOWN = "escape_hatch_up", "escape_hatch_down"
SLIME_STAIR_DISTANCE = 12

_OTHER_WAYS_UP = ("exit_pandemonium", "transit_pandemonium", "exit_abyss")


def branch_of(place: Place, game: Game) -> Branch:
    return game.branches[place.branch]


def at_bottom(place: Place, game: Game) -> bool:
    return place.depth >= branch_of(place, game).levels


def in_a_hell(place: Place, game: Game) -> bool:
    return branch_of(place, game).parent == "Hell"


def must_be_connected(place: Place, game: Game) -> bool:
    """Whether the builder tests that each part of the level has stairs."""
    branch = branch_of(place, game)
    return not branch.portal and not branch.islanded


def ways_up(level: TerrainGrid, game: Game) -> int:
    """The stairs and gates that lead toward the surface. A hatch is not one."""
    return cells_where(level, game, _leads_up) & ~mimics(level)


def _leads_up(feature: Feature) -> bool:
    return feature.kind in ("stair_up", "branch_exit") or feature.name in _OTHER_WAYS_UP


def level_exits(level: TerrainGrid, game: Game) -> int:
    """The same, with the stone stairs down."""
    return ways_up(level, game) | of_kind(level, game, "stair_down") & ~mimics(level)


def stairs_wanted(place: Place, game: Game) -> tuple[int, int]:
    """How many stone stairs up and down a level ends with, if it has any."""
    rules = game.builder_traits
    if not rules.exact_stairs:
        return 3, 3
    usual = 1 if rules.small_hells and in_a_hell(place, game) else 3
    is_top = place.depth == 1 and place.branch != "Pan"
    return 1 if is_top else usual, 0 if at_bottom(place, game) else usual


def stone_stairs(place: Place, game: Game) -> tuple[str, ...]:
    """The kinds that are added to a layout that lacks them. Spare ones are removed later."""
    one_each = game.builder_traits.small_hells and in_a_hell(place, game)
    return (DOWN[0], UP[0]) if one_each else (*DOWN, *UP)


def free_floor(level: Level, within: int = INSIDE) -> int:
    """Bare floor: outside the vaults if there is any there, and beside other floor."""
    all_floor = level.cells_of("floor")
    floor = all_floor & within
    bare = floor & ~BOARD.bits((*level.monsters, *level.items, *level.markers))
    outside = bare & ~level.mask("vault")
    return outside & BOARD.neighbours(all_floor) or outside or bare or floor


def add_feature(level: Level, name: str, dice: Dice, within: int = INSIDE) -> Cell:
    if not (floor := free_floor(level, within)):
        raise Veto(f"there is no floor left for {name}", "no-floor")
    cell = pick_cell(BOARD, floor, dice)
    level.set_feature(cell, name)
    return cell


def add_missing_stairs(level: Level, game: Game, dice: Dice) -> None:
    """Each kind of stone stair, and half the time a pair of hatches."""
    place, kinds = level.place, stone_stairs(level.place, game)
    in_slime, spread = place.branch == "Slime", game.builder_traits.spreads_slime_stairs
    if len(kinds) > 2 and not (in_slime and spread) and dice.chance(1, 2):
        kinds += (HATCH_DOWN, HATCH_UP)
    within = _clear_of_slime(level) if in_slime else INSIDE
    for name in kinds:
        if not level.cells_of(name):
            add_feature(level, name, dice, within)


def _clear_of_slime(level: Level) -> int:
    """The floor that no slimy wall will touch; or, if there is too little of it, all."""
    clear = INSIDE & ~BOARD.grow(level.cells_of("rock_wall", "slimy_wall"))
    floor = clear & level.cells_of("floor") & ~level.mask("vault")
    return clear if floor.bit_count() > len(UP + DOWN) + 2 else INSIDE


def spread_slime_stairs(level: Level, game: Game, dice: Dice) -> None:
    """Lay the stairs that are in no vault anew: up clear of the walls, and down far from those."""
    if level.place.branch != "Slime" or not game.builder_traits.spreads_slime_stairs:
        return
    outside = INSIDE & ~level.mask("vault")
    level.fill(level.cells_of(*UP, *DOWN) & outside, "floor")
    if not level.cells_of("floor") & outside:
        return
    ups, downs = stairs_wanted(level.place, game)
    for name in UP[:ups]:
        if not level.cells_of(name):
            add_feature(level, name, dice, _clear_of_slime(level))
    near = level.cells_of(*UP[:ups])
    for _ in range(SLIME_STAIR_DISTANCE - 1):
        near = BOARD.grow(near)
    for name in DOWN[:downs]:
        if not level.cells_of(name):
            add_feature(level, name, dice, outside & ~near)


def fix_stone_stairs(level: Level, game: Game, dice: Dice) -> None:
    """Leave as many each way as the place takes, each of a different kind. None is accepted."""
    if game.builder_traits.exact_stairs and level.place.branch in ("Tomb", "Zig"):
        return
    for kinds, count in zip((UP, DOWN), stairs_wanted(level.place, game), strict=True):
        if stairs := level.cells_of(*kinds) & ~mimics(level):
            kept = _cull(level, game, stairs, count, dice)
            if lost := (stairs & ~kept & level.footprint(level.focus)).bit_count():
                level.note(f"It has more stairs than {level.place} takes: {lost} became floor")
            level.fill(stairs ^ kept, "floor")
            _renumber(level, kinds[:count], kept, dice)


def _cull(level: Level, game: Game, stairs: int, count: int, dice: Dice) -> int:
    """The stairs that stay. Those of vaults are the last to go."""
    rules, in_vaults = game.builder_traits, level.mask("vault")
    while stairs.bit_count() > count:
        spare = stairs & ~in_vaults
        # A game may begin at any of a vault's stairs: they all become exits.
        if not spare and level.place == Place("D", 1) and count == 1:
            break
        paired = _paired(level, game, stairs) if rules.culls_paired_stairs and count else 0
        if not (spare or paired) and count and rules.fixes_stairs_first:
            message = f"vaults have {stairs.bit_count()} stairs one way that no walk joins"
            raise Veto(f"{message}, and {level.place} takes {count}", "stair-count", stairs)
        stairs ^= BOARD.bit(pick_cell(BOARD, spare & paired or spare or paired or stairs, dice))
    return stairs


def _paired(level: Level, game: Game, stairs: int) -> int:
    """The stairs from which one can walk to another of them."""
    ground, shared = walkable(level, game), 0
    while stairs:
        together = BOARD.flood(stairs & -stairs, ground) & stairs or stairs & -stairs
        stairs ^= together
        if together.bit_count() > 1:
            shared |= together
    return shared


def _renumber(level: Level, kinds: tuple[str, ...], stairs: int, dice: Dice) -> None:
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
