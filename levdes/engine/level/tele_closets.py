"""Trunk's own marking of teleport closets: no teleport may land where there is no way out."""

from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.level.place_stairs import level_exits, must_be_connected
from levdes.engine.state.level import BOARD, Level, holds
from levdes.engine.state.terrain_sets import cells_where, flyable, of_kind, walkable


def marks_closets(game: Game, place: Place) -> bool:
    return game.builder_traits.marks_closets and must_be_connected(place, game)


def mark_closets(level: Level, game: Game) -> None:
    if not marks_closets(game, level.place):
        return
    exits = level_exits(level, game) | of_kind(level, game, "hatch_up", "hatch_down")
    exits |= level.cells_of("trap_teleport_permanent")
    stranded = 0
    for passable in {walkable(level, game), flyable(level, game)}:
        stranded |= passable & ~_leading_to(level, exits, passable)
    marked = level.properties.get("no_tele_into", 0)
    closets = stranded & cells_where(level, game, lambda feature: not feature.solid)
    closets &= ~marked & ~level.mask("allow_tele_closets")
    if closets:
        level.properties["no_tele_into"] = marked | closets
    if count := (closets & level.footprint(level.focus)).bit_count():
        level.note(f"The builder marked {count} of its cells no_tele_into: they have no way out")


def _leading_to(level: Level, exits: int, passable: int) -> int:
    reached = 0
    while exits := exits & passable & ~reached:
        reached |= BOARD.flood(exits, passable & ~reached)
        exits = BOARD.bits(at for at, to in level.transporters.items() if holds(reached, to))
    return reached
