"""What the builder does to a level's terrain besides placing maps and stairs, in that order."""

from functools import reduce
from operator import or_

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.level.connectivity import ways_off
from levdes.engine.level.layouts.pieces import doorways, speckle
from levdes.engine.level.ruins import ruin_lair
from levdes.engine.level.slime import widen_caves
from levdes.engine.state.level import BOARD, INSIDE, WIDTH, Level
from levdes.engine.state.terrain_sets import cells_where, flyable, travellable
from levdes.engine.versions.layout_traits import layout_traits

_STEPS = (1, WIDTH - 1, WIDTH, WIDTH + 1)
_NATURAL_DEEPS = ("Coc", "Swamp", "Shoals", "Shoal")


def close_swamp(level: Level, game: Game) -> None:
    """Once the stairs are there, trees take over each clearing that has none."""
    if level.place.branch != "Swamp" or not layout_traits(game.release).swamp:
        return
    for passable in (travellable, flyable):
        ground = passable(level, game) & ~level.mask("opaque")
        kept = BOARD.flood(ways_off(level, game) | level.mask("vault"), ground)
        level.fill(ground ^ kept, game.era.terrain_of("t", "Swamp"))


def after_layout(level: Level, game: Game, dice: Dice) -> None:
    traits, branch = layout_traits(game.release), level.place.branch
    if branch == "Slime" and traits.wide_slime:
        widen_caves(level, game)
    _check_doors(level, game, dice)
    if branch == "Lair" and traits.lair_ruin == "before vaults":
        ruin_lair(level, game, dice)


def after_vaults(level: Level, game: Game, dice: Dice) -> None:
    """The last changes before the level is judged."""
    traits, in_lair = layout_traits(game.release), level.place.branch == "Lair"
    if in_lair and traits.lair_ruin == "after vaults":
        ruin_lair(level, game, dice)
    if traits.shores.early:
        for _ in range(2 if in_lair or dice.chance(3, 4) else 1):
            _make_shores(level, game, dice)


def after_checks(level: Level, game: Game, dice: Dice) -> None:
    """What is left once nothing can veto the level."""
    if wall := _branch_wall(level, game, dice):
        level.fill(level.cells_of("rock_wall") & ~level.mask("no_wall_fixup"), wall)
    if not layout_traits(game.release).shores.early and level.place.branch != "Port":
        _make_shores(level, game, dice)


def _check_doors(level: Level, game: Game, dice: Dice) -> None:
    """A closed door needs two solid neighbours. Old games hide one door in ten."""
    doors = cells_where(level, game, lambda f: f.kind == "door" and f.solid and f.glyph == "+")
    solid = cells_where(level, game, lambda feature: feature.solid)
    # The game places these only after it has checked the doors.
    early = ("primary", "layout", "room", "child")
    later = reduce(or_, (vault.cells for vault in level.vaults if vault.role not in early), 0)
    loose, before = 0, -1
    while loose != before:
        # It goes in reading order, so a door that is gone no longer holds up the next.
        one = two = 0
        for beside in ((solid ^ loose) << 1, (solid ^ loose) << WIDTH, solid >> 1, solid >> WIDTH):
            two |= one & beside
            one |= beside
        before, loose = loose, doors & ~two & INSIDE & ~later
    level.fill(loose, "floor")
    focus = level.vault(level.focus)
    if focus and focus.role != "layout" and (lost := loose & level.footprint(level.focus)):
        level.note(
            f"A door needs two solid neighbours: {lost.bit_count()} of its doors became floor"
        )
    if game.era.secret_doors and level.place.branch not in ("Dis", "Vault"):
        framed = doorways(doors ^ loose, BOARD.all ^ solid | doors) & ~level.mask("no_secret_doors")
        level.fill(framed & speckle(10, dice), "secret_door")


def _branch_wall(level: Level, game: Game, dice: Dice) -> str | None:
    traits, branch, depth = layout_traits(game.release), level.place.branch, level.place.depth
    if branch not in ("Vault", "Vaults") or traits.vaults_walls == "none":
        return traits.walls.get(branch)
    if traits.vaults_walls == "last level":
        glyph = "x" if depth < game.branches[branch].levels else dice.pick("bvvvvvvvvv")
    else:
        glyph = "b" if depth > 6 and dice.chance(1, 10) else "xxccv"[min(depth, 5) - 1]
    return game.era.terrain_of(glyph, branch)


def _make_shores(level: Level, game: Game, dice: Dice) -> None:
    """Each dry or shallow neighbour is one chance for deep water to turn shallow."""
    deep = level.cells_of("deep_water") & INSIDE & ~level.mask("no_pool_fixup")
    if not deep or level.place.branch in _NATURAL_DEEPS:
        return
    shores, shallow = layout_traits(game.release).shores, level.cells_of("shallow_water")
    dry = cells_where(level, game, lambda f: f.walkable and not f.solid and f.kind != "water")

    def wetted(besides: list[int], percent: int) -> int:
        chances = (deep & beside for beside in besides if deep & beside and percent > 0)
        return reduce(or_, (cells & speckle(percent, dice) for cells in chances), 0)

    def all_around(cells: int) -> list[int]:
        return [*(cells << step for step in _STEPS), *(cells >> step for step in _STEPS)]

    percent = shores.dry + shores.dry_per_depth * game.absolute_depth(level.place)
    changed = wetted(all_around(dry), percent) | wetted(all_around(shallow), shores.shallow)
    if not shores.early:
        # These games change each cell at once, so it counts for those after it.
        changed |= wetted([changed << step for step in _STEPS], shores.shallow)
    level.fill(changed, "shallow_water")
