"""Crumbling walls and the plants that grow in them: the Lair, and maps with the tag `ruin`."""

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.origin import NOWHERE
from levdes.engine.game.game import Game
from levdes.engine.game.model.terrain import Feature
from levdes.engine.level.layouts.corridors import is_wall
from levdes.engine.roll.result import Monster
from levdes.engine.specs.monsters import parse_monsters
from levdes.engine.state.level import BOARD, INSIDE, WIDTH, Level, PlacedVault, holds
from levdes.engine.state.terrain_sets import cells_where, of_kind, walkable
from levdes.engine.versions.layout_traits import layout_traits

_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_PLANTS = {"plant": 19, "fungus": 19, "bush": 2}
_SPREADING_FLAGS = ("no_cloud_gen", "no_tele_into", "no_rtele_into", "no_tide", "no_automap")


def ruin_vault(level: Level, game: Game, vault: PlacedVault, dice: Dice) -> None:
    """If its tags ask for it, everywhere or in this branch."""
    tags = {"ruin", f"ruin_{level.place.branch.lower()}"}
    if layout_traits(game.release).ruin_tags and tags & vault.roll.tags:
        crumble(level, game, vault.cells, 12, dice)


def ruin_lair(level: Level, game: Game, dice: Dice) -> None:
    """The deeper the level, the less of its walls stands, and the more plants it has."""
    depth, outside = level.place.depth + 1, INSIDE & ~level.mask("vault")
    rounds = range(depth, 0, -3)
    if layout_traits(game.release).lair_ruin == "before vaults":
        wear = [(20 - each, each // 2 + 5) for each in rounds]
    else:
        wear = [(20 - depth, depth // 2 + 4)] * (1 + depth // 3)
    plants: dict[Cell, str] = {}
    for strength, one_in in wear:
        for cell in BOARD.cells(crumble(level, game, outside, strength, dice)):
            if dice.chance(1, one_in):
                plants[cell] = list(_PLANTS)[dice.weighted(list(_PLANTS.values()))]
    floor, ways = level.cells_of("floor") & outside, walkable(level, game)

    def can_grow(cell: Cell) -> bool:
        return holds(floor, cell) and cell not in level.monsters and _blocks_no_way(ways, cell)

    plants = {cell: kind for cell, kind in plants.items() if can_grow(cell)}
    for each in rounds:
        for cell, kind in list(plants.items()):
            if dice.chance(1, 12 - each):
                clump = _clump(cell, each // 4 + 1, 18 - each // 4, dice)
                plants.update(dict.fromkeys(filter(can_grow, clump), kind))
    specs = {kind: parse_monsters(kind, game).value[0].options[0] for kind in _PLANTS}
    for cell, kind in plants.items():
        level.monsters[cell] = Monster(*cell, specs[kind], NOWHERE)


def crumble(level: Level, game: Game, within: int, strength: int, dice: Dice) -> int:
    """Each open neighbour has one chance in `strength` to spread over a wall or a door.

    Gives the cells that fell.
    """
    walls, doors = cells_where(level, game, is_wall), of_kind(level, game, "door")
    opened = BOARD.all & ~(walls | doors | of_kind(level, game, "statue"))
    weak = (walls & ~level.cells_of("permarock_wall") | doors) & within & INSIDE
    # One roll picks the neighbour, or none, which is far cheaper than a roll for each.
    picked: list[list[Cell]] = [[] for _ in _RING]
    for cell in BOARD.cells(weak & BOARD.grow(opened)):
        if (side := dice.below(strength)) < len(_RING):
            picked[side].append(cell)
    spreading = {
        name: level.cells_of(name) for name in level.palette if _spreads(game.feature(name))
    }
    sturdy = BOARD.bits(door for door in BOARD.cells(doors & weak) if dice.chance(1, 2))
    fallen, covered = 0, dict.fromkeys(spreading, 0)
    for (dx, dy), cells in zip(_RING, picked, strict=True):
        step = dy * WIDTH + dx
        falling = BOARD.bits(cells) & _beside(opened, step) & ~sturdy
        fallen |= falling
        for name, source in spreading.items():
            covered[name] |= falling & _beside(source, step)
        for flag in level.properties.keys() & _SPREADING_FLAGS:
            level.properties[flag] |= falling & _beside(level.properties[flag], step)
    level.fill(fallen, "floor")
    for name, cells_covered in covered.items():
        level.fill(cells_covered & ~doors, name)
        if "water" in name:
            level.fill(cells_covered & doors, "shallow_water")
    level.fill(doors & BOARD.grow(fallen) & ~fallen & ~BOARD.grow(walls & ~fallen), "floor")
    return fallen


def _spreads(feature: Feature) -> bool:
    """Anything else that is open, such as a stair or a trap, leaves plain floor."""
    if is_wall(feature) or feature.kind in ("door", "statue"):
        return False
    return feature.solid or feature.kind in ("water", "deep_water", "lava")


def _beside(cells: int, step: int) -> int:
    """The cells from which one step leads into a set."""
    return cells >> step if step > 0 else cells << -step


def _blocks_no_way(ways: int, cell: Cell) -> bool:
    """Whether the ground around a cell is one stretch, so that one can walk round a plant."""
    ring = [holds(ways, (cell[0] + dx, cell[1] + dy)) for dx, dy in _RING]
    stretches = sum(is_open and not ring[side - 1] for side, is_open in enumerate(ring))
    return stretches <= 1 and sum(ring) > 1


def _clump(centre: Cell, radius: int, one_in: int, dice: Dice) -> list[Cell]:
    clump = [centre]
    for reach in range(1, radius + 1):
        for x, y in list(clump):
            near = ((x + dx, y + dy) for dx, dy in _RING if dice.chance(1, one_in))
            clump += [c for c in near if max(abs(c[0] - centre[0]), abs(c[1] - centre[1])) <= reach]
    return clump
