"""The level around the map under test, and where the @ starts on it."""

from collections.abc import Iterator

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice, Seed
from levdes.core.errors import InputError
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.builder import bare_level, level_around
from levdes.engine.level.place_stairs import arrival, branch_of
from levdes.engine.maps.roller import Roller
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.level import BOARD, INSIDE, Level
from levdes.engine.state.terrain_sets import cells_where, of_kind, walkable
from levdes.engine.state.visit import located
from levdes.walk.arriving import title_of, why_unbuilt
from levdes.walk.preferences import Stand
from levdes.walk.visited_level import VisitedLevel

_WAYS_IN = ("branch_exit", "stair_up", "hatch_up", "stair_down")
_WORTH_SEEING = ("portal_entry", "branch_entry", "altar", "shop", "trap", "transporter")
"""The @ starts beside these, where it would hide them."""


def first_floor(
    roller: Roller, name: str, seed: Seed, place: Place, stand: Stand
) -> tuple[RollContext, VisitedLevel]:
    """A new game, whose level holds the very roll that the preview and `check` give for a seed."""
    wanted = roller.roll(name, Dice(seed), place, stand.player)
    ctx = roller.new_game(Dice(seed), stand.player)
    floor = floor_around(roller, ctx, name, seed, place, bare=stand.options.bare)
    vault = floor.level.vault(name)
    parent = vault.name if vault and vault.name != name else ""
    if vault and not parent:
        same = (vault.roll.glyphs, vault.roll.terrain) == (wanted.glyphs, wanted.terrain)
        if same or vault.role == "layout":
            return ctx, floor
    ctx, excuse = roller.new_game(Dice(seed), stand.player), floor.excuse
    floor = floor_around(roller, ctx, name, seed, place, bare=True)
    floor.parent = parent
    floor.excuse = "" if parent else excuse or "it rolls differently inside a level, as &1 shows."
    return ctx, floor


def floor_around(
    roller: Roller, ctx: RollContext, name: str, seed: Seed, place: Place, *, bare: bool = False
) -> VisitedLevel:
    """The map is rolled with the seed. Raises InputError if the map is broken."""
    excuse, used = "", ctx.state.used.copy()
    # A layout or a serial vault is nothing without its level.
    found = roller.catalog.source(name)
    all_lua = bool(found and found[1].lua() and not found[1].rows)
    if not bare or all_lua:
        level = level_around(roller, ctx, name, seed, place)
        vault = level.vault(name)
        if vault and (vault.cells or all_lua) and not vault.roll.error:
            return VisitedLevel(level, title_of(place, roller.game))
        excuse = why_unbuilt(level)
    ctx.state.used = used
    level = bare_level(roller, ctx, name, seed, place)
    vault = level.vault(name)
    if vault and vault.roll.error:
        raise InputError(located(vault.roll.error))
    if not vault or not vault.cells:
        raise InputError(f"{name} has nothing to walk on: {why_unbuilt(level)}")
    if vault.roll.orient != "encompass":
        level.fill(BOARD.grow(vault.cells) & ~vault.cells & INSIDE, "floor")
    return VisitedLevel(level, title_of(place, roller.game), bare=True, excuse=excuse)


def entrance(level: Level, game: Game) -> Cell:
    """Where a player would come upon the map that the level was built around."""
    open_cells = cells_where(level, game, lambda f: f.walkable and not f.solid) & INSIDE
    open_cells &= ~of_kind(level, game, *_WORTH_SEEING)
    choices = (cells & open_cells for cells in _entrances(level, game))
    cells = next(filter(None, choices), 0) or cells_where(level, game, lambda f: not f.solid)
    if not cells:
        raise InputError(f"{level.focus} is all wall: there is nowhere to stand.")
    return BOARD.cells(cells & ~BOARD.bits(level.monsters) or cells)[0]


def _entrances(level: Level, game: Game) -> Iterator[int]:
    """From the most fitting to the least."""
    vault, footprint = level.vault(level.focus), level.footprint(level.focus)
    start = arrival(level, game)
    if not start:
        return
    if not vault or not footprint:
        yield BOARD.bit(start)
        return
    if vault.name != level.focus:
        reached = BOARD.flood(BOARD.bit(start), walkable(level, game))
        yield BOARD.grow(footprint) & reached & ~footprint
        yield footprint
    if vault.roll.orient == "encompass":
        yield BOARD.bit(start)
    if branch_of(level.place, game).portal:
        yield level.cells_of("stone_arch") & footprint
    stairs = [of_kind(level, game, kind) & footprint for kind in _WAYS_IN]
    if game.era.arrival_tag in vault.roll.tags:
        yield from stairs
    ground, exits = walkable(level, game), BOARD.bits(vault.exits)
    outside = BOARD.flood(BOARD.bit(start) & ~footprint or BOARD.all ^ footprint, ground)
    outside &= ~footprint
    yield exits & BOARD.grow(outside)
    yield BOARD.grow_orthogonally(exits) & outside
    yield exits
    yield BOARD.grow_orthogonally(outside) & footprint
    yield BOARD.grow(ground & footprint) & outside
    yield from stairs
    yield BOARD.grow(footprint) & outside
    yield footprint
    yield BOARD.bit(start)
