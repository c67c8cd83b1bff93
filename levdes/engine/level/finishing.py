"""What the builder does to a level besides placing maps and stairs."""

from functools import reduce
from operator import or_

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.pieces import doorways, speckle
from levdes.engine.state.level import BOARD, INSIDE, WIDTH, Level, Veto
from levdes.engine.state.terrain_sets import cells_where

_STEPS = (1, WIDTH - 1, WIDTH, WIDTH + 1)
_NATURAL_DEEPS = ("Coc", "Swamp", "Shoals", "Shoal")


def check_doors(level: Level, game: Game, dice: Dice) -> None:
    """A closed door needs two solid neighbours. Old games hide one door in ten."""
    doors = cells_where(level, game, lambda f: f.kind == "door" and f.solid and f.glyph == "+")
    solid = cells_where(level, game, lambda feature: feature.solid)
    one = two = 0
    for beside in (solid << 1, solid >> 1, solid << WIDTH, solid >> WIDTH):
        two |= one & beside
        one |= beside
    # The game places these only after it has checked the doors.
    later = (v.cells for v in level.vaults if v.role not in ("primary", "room", "child"))
    loose = doors & ~two & INSIDE & ~reduce(or_, later, 0)
    level.fill(loose, "floor")
    if count := (loose & level.footprint(level.focus)).bit_count():
        level.note(f"A door needs two solid neighbours: {count} of its doors became floor")
    if game.era.secret_doors and level.place.branch not in ("Dis", "Vault"):
        framed = doorways(doors ^ loose, BOARD.all ^ solid | doors) & ~level.mask("no_secret_doors")
        level.fill(framed & speckle(10, dice), "secret_door")


def fix_walls(level: Level, game: Game) -> None:
    if wall := game.builder_traits.walls.get(level.place.branch):
        level.fill(level.cells_of("rock_wall") & ~level.mask("no_wall_fixup"), wall)


def fix_pools(level: Level, game: Game, dice: Dice) -> None:
    """Each dry or shallow neighbour is one chance for deep water to turn shallow."""
    deep = level.cells_of("deep_water") & INSIDE & ~level.mask("no_pool_fixup")
    if not deep or level.place.branch in _NATURAL_DEEPS:
        return
    shallow = level.cells_of("shallow_water")
    dry = cells_where(level, game, lambda f: f.walkable and not f.solid and f.kind != "water")
    percent = game.builder_traits.shore_percent(game.absolute_depth(level.place))
    changed = 0
    for shore, chance in ((dry, percent), (shallow, 5)):
        for beside in (*(shore << step for step in _STEPS), *(shore >> step for step in _STEPS)):
            if deep & beside and chance > 0:
                changed |= deep & beside & speckle(chance, dice)
    level.fill(changed, "shallow_water")


def make_transporters(level: Level) -> None:
    """Turn the markers that name a transporter or its landing into the features."""
    sources = _named(level, "_transporter_name")
    landings: dict[str, Cell] = {}
    for cell, name in _named(level, "_transporter_dest_name"):
        if landings.setdefault(name, cell) != cell:
            raise Veto(f"the transporter destination '{name}' is in more than one place")
    for cell, name in sources:
        if name not in landings:
            raise Veto(f"the transporter '{name}' has no destination")
        level.add_transporter(cell, landings[name])
    if unused := sorted(landings.keys() - {name for _, name in sources}):
        raise Veto(f"no transporter leads to the destination '{unused[0]}'")


def _named(level: Level, key: str) -> list[tuple[Cell, str]]:
    """The markers with this property that have not been made into features yet."""
    done = level.transporters if key == "_transporter_name" else level.transporters.values()
    markers = ((cell, m) for cell, all in level.markers.items() if cell not in done for m in all)
    return [(cell, str(m.properties[key])) for cell, m in markers if m.properties.get(key)]
