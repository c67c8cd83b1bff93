"""The game's tests of a finished level, and the reasons that it vetoes one for."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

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
    fix_stone_stairs,
    level_exits,
    must_be_connected,
    ways_up,
)
from levdes.engine.state.level import BOARD, Level, Veto, VetoKind
from levdes.engine.state.terrain_sets import flyable, mimics, of_kind, travellable, walkable

LARGEST_POCKET = 11
START = Place("D", 1)


def zones(level: Level, game: Game) -> list[int]:
    """The connected parts of a level, as the builder sees it: opaque vaults count as wall."""
    return list(zones_of(_passable(level, game)))


@lru_cache(maxsize=16)
def zones_of(cells: int) -> tuple[int, ...]:
    """The builder asks again after each step, and most steps change no zone."""
    return tuple(BOARD.zones(cells))


def verify(level: Level, game: Game, dice: Dice, before: Sequence[int]) -> None:
    """Mend what the game mends, or raise its veto.

    `before` has the zones from before the later maps were placed; none if there were no such maps.
    """
    rules, place, found = game.builder_traits, level.place, zones(level, game)
    if before:
        found = _fill_pockets(level, game, found)
        if len(found) > len(before):
            message = f"the zones rose from {len(before)} to {len(found)}, cutting off"
            raise _veto(level, "more-zones", message, _split_off(found, before))
    connected = must_be_connected(place, game)
    if connected and not rules.fixes_stairs_first:
        _require_stairs(level, game, found)
    fix_stone_stairs(level, game, dice)
    if connected and (rules.fixes_stairs_first or at_bottom(place, game)):
        _require_stairs(level, game, found)
    if connected and rules.traps_part_zones:
        _refuse_trap_pockets(level, game, found)
    entrances = of_kind(level, game, "branch_entry") & ~level.cells_of("enter_hell")
    _require_way(level, game, entrances, level.cells_of(*UP, *DOWN), "to a stone stair")
    if str(place) in rules.one_zone_levels and len(found) > 1:
        message = f"{place} must be one zone, and has {len(found)}:"
        raise _veto(level, "one-zone", message, _split_off(found, [BOARD.all]))
    if not connected:
        return
    if not at_bottom(place, game):
        _add_hatches(level, game, found, dice)
    if rules.hatches_are_not_enough:
        _refuse_hatch_zones(level, game, found)
    _require_way_through(level, game)
    if place == START:
        _require_way(level, game, level.cells_of(*UP), level.cells_of(*DOWN, HATCH_DOWN), "down")


def _passable(level: Level, game: Game) -> int:
    return travellable(level, game) & ~level.mask("opaque") | level.mask("passable")


def ways_off(level: Level, game: Game, hatches: bool = True) -> int:
    """Those that save a zone from being isolated. On a last level, only ways up do."""
    if at_bottom(level.place, game):
        return ways_up(level, game)
    return level_exits(level, game) | (level.cells_of(HATCH_UP, HATCH_DOWN) if hatches else 0)


def _fill_pockets(level: Level, game: Game, found: list[int]) -> list[int]:
    """Small zones with no stairs become rock, unless a vault has a cell of them."""
    if not game.builder_traits.fills_pockets or level.place.branch == "Abyss":
        return found
    spared = level.mask("vault") | ways_off(level, game)
    pockets = [zone for zone in found if zone.bit_count() <= LARGEST_POCKET and not zone & spared]
    filled = sum(pockets)
    level.fill(filled, "rock_wall")
    for things in (level.monsters, level.items) if filled else ():
        for cell in BOARD.cells(filled):
            things.pop(cell, None)
    return [zone for zone in found if not zone & filled]


def _split_off(found: list[int], before: Sequence[int]) -> list[int]:
    """The zones that are not the largest remainder of an earlier one."""
    parts = ([zone for zone in found if zone & earlier] for earlier in before)
    remainders = [max(each, key=int.bit_count, default=0) for each in parts]
    return [zone for zone in found if zone not in remainders]


def _require_stairs(level: Level, game: Game, found: list[int]) -> None:
    stairs = ways_off(level, game)
    if isolated := [zone for zone in found if not zone & stairs]:
        lack = "no way up" if at_bottom(level.place, game) else "no stairs"
        raise _veto(level, "no-stairs", f"an isolated area has {lack}:", isolated)


def _refuse_trap_pockets(level: Level, game: Game, found: list[int]) -> None:
    """Every zone has stairs by now, so only traps that touch no zone are left to find."""
    traps = of_kind(level, game, "trap") & ~level.mask("opaque") & ~sum(found)
    if alone := traps & ~BOARD.flood(BOARD.grow(sum(found)), traps):
        raise _veto(level, "only-traps", "an isolated area is all traps:", BOARD.zones(alone))


def _refuse_hatch_zones(level: Level, game: Game, found: list[int]) -> None:
    """A player may fly to a zone over lava or deep water, but never comes by a hatch."""
    stairs = ways_off(level, game, hatches=False)
    if doubtful := [zone for zone in found if not zone & stairs]:
        liquid = flyable(level, game) & ~walkable(level, game) & ~level.mask("opaque")
        reached = BOARD.flood(stairs, sum(found) | liquid)
        if unseen := [zone for zone in doubtful if not zone & reached]:
            raise _veto(level, "only-hatches", "an isolated area has only a hatch:", unseen)


def _require_way(level: Level, game: Game, starts: int, goals: int, whither: str) -> None:
    """A vault may seal a stair in on purpose, so only a way that leaves the vaults must arrive."""
    for x, y in BOARD.cells(starts & ~mimics(level)):
        start = BOARD.bit((x, y))
        reached = BOARD.flood(start, walkable(level, game), goals)
        if reached & ~level.mask("vault") and not reached & goals:
            message = f"there is no way {whither} from the {level.feature_at(x, y)} at {x},{y}"
            raise Veto(message, "no-way", start)


def _require_way_through(level: Level, game: Game) -> None:
    """A branch can be walked from its top to its bottom. This test sees into every vault."""
    ups, downs = (level.cells_of(*stairs) & ~mimics(level) for stairs in (UP, DOWN))
    if not ups:
        raise Veto("the level has no stone stair up", "no-way-up")
    if at_bottom(level.place, game):
        return
    if not BOARD.flood(ups, travellable(level, game), downs) & downs:
        raise Veto("no stone stair up leads to a stone stair down", "no-way-through", ups | downs)


def _add_hatches(level: Level, game: Game, found: list[int], dice: Dice) -> None:
    needs = {HATCH_DOWN: level.cells_of(*DOWN, HATCH_DOWN, "exit_hell")}
    if level.place.branch == "Orc":
        needs[HATCH_UP] = ways_up(level, game) | level.cells_of(HATCH_UP)
    for hatch, ways in needs.items():
        for zone in found:
            if not zone & ways and not zone & level.cells_of("floor"):
                raise _veto(level, "no-floor", "there is no floor left for a hatch in", [zone])
            if not zone & ways:
                add_feature(level, hatch, dice, zone)


def _veto(level: Level, kind: VetoKind, message: str, at_fault: Iterable[int]) -> Veto:
    """It tells of one zone: the smallest, and by preference one at the level's own map."""
    found, near = list(at_fault), BOARD.grow(level.footprint(level.focus))
    zone = min(found, key=lambda zone: (not zone & near, zone.bit_count()))
    return Veto(f"{message} {_describe(level, zone)}", kind, sum(found))


def _describe(level: Level, zone: int) -> str:
    """A zone's size and whereabouts, in a vault's own coordinates if it lies in one."""
    size = zone.bit_count()
    cells = f"{size} cell{'s' * (size != 1)}"
    in_vaults = zone & level.mask("vault") or zone
    first = BOARD.cells(in_vaults & -in_vaults)[0]
    if (vault := level.vault_at(first)) and not zone & ~level.mask("vault"):
        x, y = vault.to_roll(first)
        return f"{cells} at {x},{y} of {vault.name}"
    near = BOARD.grow(zone) & level.mask("vault")
    beside = [vault.name for vault in level.vaults if vault.cells & near and vault.role != "layout"]
    return f"{cells} at {first[0]},{first[1]}" + (f", beside {beside[-1]}" if beside else "")
