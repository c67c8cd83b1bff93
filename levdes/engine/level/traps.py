"""The traps and webs that the builder scatters before it tests a level. One can cause a veto."""

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.place_stairs import at_bottom, branch_of, in_a_hell
from levdes.engine.state.level import BOARD, INSIDE, WIDTH, Level, holds
from levdes.engine.state.terrain_sets import cells_where, pick_cell

_OWN_TRAPS = {
    "trap_tyrant": (3, ("Orc", "Snake", "Vaults")),
    "trap_archmage": (3, ("Snake", "Elf", "Depths")),
    "trap_harlequin": (2, ("Depths", "Zot", "Pan")),
    "trap_devourer": (2, ("Slime", "Pan")),
}
"""Each with its weight, and the branches that have it."""
_MORE_TRAPS = {"Snake": 2, "Vaults": 1}
_WEB_TRIES = 200
_MOST_WALL_AROUND_A_WEB = 16


def place_traps(level: Level, game: Game, dice: Dice) -> None:
    place, rules = level.place, game.builder_traits
    is_portal = branch_of(place, game).portal and place.branch != "Pan"
    # Our own layouts are no fair test of a vault, so traps would only be in the way there.
    if not (game.dat and rules.tests_with_traps) or is_portal or place.branch == "Temple":
        return
    limit = 2 * (1 + (game.absolute_depth(place) - 1) // 10)
    count = (dice.below(limit) + dice.below(limit + 1)) // 2
    count += _MORE_TRAPS.get(place.branch, 0) if rules.branch_traps else 0
    floor = level.cells_of("floor") & INSIDE & ~level.mask("no_trap_gen")
    floor &= ~BOARD.bits((*level.items, *level.markers))
    free = floor & ~BOARD.bits(level.monsters)
    for _ in range(min(count, free.bit_count())):
        cell = pick_cell(BOARD, free, dice)
        free ^= BOARD.bit(cell)
        # No test would see that a dispersal trap blocks the way through an opaque vault.
        level.set_feature(
            cell, _pick_trap(place, game, not holds(level.mask("opaque"), cell), dice)
        )
    if place.branch == "Spider":
        half = (int(35 * 2 ** ((place.depth - 1) / 1.5)) - count) // 2
        _spin_webs(level, game, floor & level.cells_of("floor"), half + dice.below(half), dice)


def _pick_trap(place: Place, game: Game, may_disperse: bool, dice: Dice) -> str:
    depth = game.absolute_depth(place)
    if place.branch == "Zot" and dice.chance(1, 2):
        return "trap_zot"
    if dice.chance(depth - 15, 3 * depth):
        return "trap_zot"
    has_shafts = not (at_bottom(place, game) or in_a_hell(place, game) or place.branch == "Tomb")
    weights = {
        "trap_dispersal": 4 * may_disperse,
        "trap_teleport": 5,
        "shaft": 4 * has_shafts,
        "trap_alarm": 5 * (depth > 4),
    }
    if game.builder_traits.branch_traps:
        weights |= {name: w for name, (w, where) in _OWN_TRAPS.items() if place.branch in where}
    else:
        weights = {name: min(weight, 1) for name, weight in weights.items()}
    names = [name for name, weight in weights.items() if weight and name in game.features]
    return names[dice.weighted([weights[name] for name in names])] if names else "trap_mechanical"


def _spin_webs(level: Level, game: Game, floor: int, count: int, dice: Dice) -> None:
    """Likelier the more wall a cell has around it, most of all straight beside it."""
    solid = format(cells_where(level, game, lambda f: f.solid), f"0{len(level.ground)}b")[::-1]
    around = {-WIDTH: 3, -1: 3, 1: 3, WIDTH: 3, -WIDTH - 1: 1, 1 - WIDTH: 1, WIDTH - 1: 1}
    around[WIDTH + 1] = 1
    cells, webs = BOARD.cells(floor), set()
    for _ in range(count * _WEB_TRIES if cells else 0):
        x, y = cell = dice.pick(cells)
        wall = sum(weight for step, weight in around.items() if solid[y * WIDTH + x + step] == "1")
        if wall <= _MOST_WALL_AROUND_A_WEB and dice.chance(wall + 2, 34):
            webs.add(cell)
            if len(webs) >= min(count, len(cells)):
                break
    level.fill(BOARD.bits(webs), "trap_web" if "trap_web" in game.features else "web")
