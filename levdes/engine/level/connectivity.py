"""The game's tests of a finished level, and the reasons that it vetoes one for."""

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.place_stairs import (
    DOWN,
    HATCH_DOWN,
    HATCH_UP,
    UP,
    add_feature,
    at_bottom,
    branch_of,
    fix_stone_stairs,
)
from levdes.engine.state.level import BOARD, Level, Veto
from levdes.engine.state.terrain_sets import of_kind, travellable, walkable

LARGEST_POCKET = 10
START = Place("D", 1)


def zones(level: Level, game: Game) -> list[int]:
    """The connected parts of a level, as the builder sees it: opaque vaults count as wall."""
    passable = travellable(level, game) & ~level.mask("opaque") | level.mask("passable")
    return list(BOARD.zones(passable))


def lasting_zones(level: Level, game: Game) -> list[int]:
    """The zones, less the pockets that the builder will fill in."""
    return [zone for zone in zones(level, game) if not _is_pocket(level, game, zone)]


def verify(level: Level, game: Game, dice: Dice, zones_before: int) -> None:
    """Mend what the game mends, or raise its veto. `zones_before` is from before the minivaults."""
    found = zones(level, game)
    if zones_before:
        pockets = [zone for zone in found if _is_pocket(level, game, zone)]
        level.fill(sum(pockets), "rock_wall")
        found = [zone for zone in found if zone not in pockets]
        if len(found) > zones_before:
            where = _describe(level, min(found, key=int.bit_count))
            raise Veto(f"the zones rose from {zones_before} to {len(found)}, cutting off {where}")
    branch = branch_of(level.place, game)
    needs_stairs = not branch.portal and not branch.islanded
    if needs_stairs:
        _require_stairs(level, game, found)
    ups = level.cells_of(*UP) if at_bottom(level.place, game) else 0
    fix_stone_stairs(level, game, dice, sum(z & ups for z in found if (z & ups).bit_count() == 1))
    _require_connected_entrances(level, game)
    if level.place in (START, Place("Pan", 1)) and len(found) > 1:
        where = _describe(level, min(found, key=int.bit_count))
        raise Veto(f"{level.place} must be one zone, and has {len(found)}: {where}")
    if needs_stairs and at_bottom(level.place, game):
        _require_stairs(level, game, found)
    elif needs_stairs:
        _add_hatches(level, game, found, dice)
    if level.place == START:
        _require_way(level, game, level.cells_of(*UP), level.cells_of(*DOWN, HATCH_DOWN), "down")


def ways_off(level: Level, game: Game) -> int:
    """The stairs that save a zone from being isolated. On a last level, only ways up do."""
    ways = of_kind(level, game, "stair_up", "branch_exit")
    if not at_bottom(level.place, game):
        ways |= of_kind(level, game, "stair_down", "hatch_up", "hatch_down")
    return ways


def _is_pocket(level: Level, game: Game, zone: int) -> bool:
    if zone.bit_count() > LARGEST_POCKET + 1 or not game.builder_traits.fills_pockets:
        return False
    return not zone & (level.mask("vault") | ways_off(level, game))


def _require_stairs(level: Level, game: Game, found: list[int]) -> None:
    ways = ways_off(level, game)
    for zone in found:
        if not zone & ways:
            lack = "no way up" if at_bottom(level.place, game) else "no stairs"
            raise Veto(f"an isolated area has {lack}: {_describe(level, zone)}")


def _require_connected_entrances(level: Level, game: Game) -> None:
    entrances = of_kind(level, game, "branch_entry") & ~level.cells_of("enter_hell")
    _require_way(level, game, entrances, level.cells_of(*UP, *DOWN), "to a stone stair")


def _require_way(level: Level, game: Game, starts: int, goals: int, whither: str) -> None:
    """A vault may seal a stair in on purpose, so only a way that leaves the vaults must arrive."""
    for cell in BOARD.cells(starts):
        reached = BOARD.flood(BOARD.bit(cell), walkable(level, game))
        if reached & ~level.mask("vault") and not reached & goals:
            name = level.feature_at(*cell)
            raise Veto(f"there is no way {whither} from the {name} at {cell[0]},{cell[1]}")


def _add_hatches(level: Level, game: Game, found: list[int], dice: Dice) -> None:
    needs = {HATCH_DOWN: level.cells_of(*DOWN, HATCH_DOWN, "exit_hell")}
    if level.place.branch == "Orc":
        needs[HATCH_UP] = of_kind(level, game, "stair_up", "hatch_up", "branch_exit")
    for hatch, ways in needs.items():
        for zone in found:
            if not zone & ways:
                add_feature(level, hatch, dice, zone)


def _describe(level: Level, zone: int) -> str:
    """A zone's size and whereabouts, in a vault's own coordinates if it lies in one."""
    size = zone.bit_count()
    cells = f"{size} cell{'s' * (size != 1)}"
    first = BOARD.cells(zone & level.mask("vault") or zone)[0]
    if (vault := level.vault_at(first)) and not zone & ~level.mask("vault"):
        x, y = vault.to_roll(first)
        return f"{cells} at {x},{y} of {vault.name}"
    beside = [vault.name for vault in level.vaults if vault.cells & BOARD.grow(zone)]
    return f"{cells} at {first[0]},{first[1]}" + (f", beside {beside[-1]}" if beside else "")
