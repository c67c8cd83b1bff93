"""How often built levels seal off floor that lies on the edge of a map."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from levdes.core.dice import Dice
from levdes.core.digests import digest_of
from levdes.core.topics import Topic, memoised, note, recording
from levdes.engine.game.cache import cached
from levdes.engine.game.model.places import Place
from levdes.engine.level import connectivity, place_stairs, place_vault
from levdes.engine.level.builder import laid_out
from levdes.engine.level.stored_ground import pack_ground, unpack_ground
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.roller import Roller
from levdes.engine.roll.result import Roll
from levdes.engine.runtime.context import RollContext
from levdes.engine.state.level import BOARD, Level, Role, Veto
from levdes.engine.state.terrain_sets import flyable, walkable
from levdes.engine.syntax.parser import parse

LAYOUTS, PLACINGS_A_LAYOUT = 6, 8


class Sealing(NamedTuple):
    levels: int
    """Those that held the map, and that the builder accepted."""
    sealed: int
    """Those of them in which some of the cells lead to no stair."""


def measure_sealing(
    roll: Roll, cells: int, role: Role, branch: str, loaded: LoadedGame, flying: bool
) -> Sealing:
    """Places one roll in the game's layouts for a branch. `cells` are the roll's own."""
    bare = replace(roll, monsters=(), items=(), markers=(), colours={}, tiles={})
    ctx = _roller(loaded).new_game(Dice(0))
    game = loaded.game
    levels = sealed = 0
    for ground in _layouts(loaded, branch) * PLACINGS_A_LAYOUT:
        level = ground.copy()
        ctx.state.enter(level)
        if pocket := _place(ctx, level, bare, role, cells):
            ways = place_stairs.level_exits(level, game) | level.cells_of(
                place_stairs.HATCH_UP, place_stairs.HATCH_DOWN
            )
            levels += 1
            sealed += bool(
                pocket & ~BOARD.flood(ways, (flyable if flying else walkable)(level, game))
            )
    return Sealing(levels, sealed)


def _place(ctx: RollContext, level: Level, roll: Roll, role: Role, cells: int) -> int:
    """Where the cells went; nowhere if the map found no room or the level is vetoed."""
    game, is_first = ctx.game, role == "primary"
    before = [] if is_first else connectivity.zones(level, game)
    try:
        # A level's first map goes where it likes, and the layout has what is left.
        if not (vault := place_vault.set_down(ctx, roll, role, collide=not is_first)):
            return 0
        place_stairs.add_missing_stairs(level, game, ctx.dice)
        connectivity.verify(level, game, ctx.dice, before)
    except Veto:
        return 0
    return BOARD.bits(map(vault.to_level, roll.board.cells(cells)))


@lru_cache(maxsize=2)
def _roller(loaded: LoadedGame) -> Roller:
    """It has the game's maps alone, so that no other file's check can change a result."""
    return Roller(parse("", ""), loaded)


@memoised(maxsize=64)
def _layouts(loaded: LoadedGame, branch: str) -> list[Level]:
    """They take most of a second, so they are kept on disk until any file of the game changes."""
    game = loaded.game
    place = Place(branch, max(game.branches[branch].levels // 2, 1))

    def lay_out() -> tuple[list[Any], set[Topic]]:
        with recording() as topics:
            found = (laid_out(_roller(loaded), place, number) for number in range(LAYOUTS))
            return [pack_ground(level) for level in found if level], topics

    name = f"layouts-{digest_of(game.dat, game.era.name, branch, loaded.overlay.digest)}"
    grounds, topics = cached(name, loaded.index().fingerprint(), lay_out)
    for topic in topics:
        note(*topic)
    return [unpack_ground(ground, place) for ground in grounds]
