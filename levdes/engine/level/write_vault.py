"""Writing a roll into a level."""

from dataclasses import replace
from typing import NamedTuple

from levdes.engine.game.game import Game
from levdes.engine.level.exits import footprint, is_passable, opaque_cells
from levdes.engine.roll.orientation import Orientation
from levdes.engine.roll.result import Roll
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Level, PlacedVault, Role, holds

_MASK_TAGS = (
    "no_monster_gen",
    "no_item_gen",
    "no_pool_fixup",
    "no_wall_fixup",
    "no_trap_gen",
    "no_secret_doors",
    "allow_tele_closets",
)


class Placement(NamedTuple):
    """Where a roll's top left corner goes, once it is mirrored and turned."""

    left: int
    top: int
    orientation: Orientation = Orientation()

    def lay(self, cells: int, roll: Roll) -> int:
        """A set of a roll's cells, as cells of the level."""
        if not cells:
            return 0
        digits = format(cells, f"0{roll.width * roll.height}b").encode()[::-1]
        return int(self.spread(digits, roll, b"0")[::-1], 2)

    def spread(self, grid: bytes, roll: Roll, padding: bytes) -> bytes:
        """One of a roll's flat grids, on a grid of the level's size."""
        rows = (row.ljust(WIDTH, padding) for row in self.orientation.rows(grid, roll.width))
        whole = padding * (self.top * WIDTH + self.left) + b"".join(rows)
        return whole.ljust(WIDTH * HEIGHT, padding)[: WIDTH * HEIGHT]


def is_overwritable(tags: frozenset[str]) -> bool:
    """Whether a map is mere ground: others may overwrite it, and it leaves them alone."""
    return "overwritable" in tags or "layout" in tags


def write_vault(
    level: Level, game: Game, roll: Roll, spot: Placement, role: Role, exits: int = 0
) -> PlacedVault:
    """Write a roll's terrain and contents. `exits` are cells of the roll."""
    cells = spot.lay(footprint(roll), roll)
    if is_overwritable(roll.tags):
        cells &= ~level.mask("vault")
    vault = PlacedVault(roll, *spot, role, cells, tuple(BOARD.cells(spot.lay(exits, roll))))
    if cells:
        if "overwrite_floor_cell" not in roll.tags:
            _clear(level, cells)
        codes = bytes(map(level.code, roll.palette)).ljust(256, b"\0")
        level.paint(cells, spot.spread(roll.ground.translate(codes), roll, b"\0"))
        _copy_contents(level, vault)
        _set_flags(level, game, vault, spot, exits)
    _adopt_settings(level, roll)
    level.vaults.append(vault)
    return vault


def _clear(level: Level, cells: int) -> None:
    for things in (level.monsters, level.items, level.markers, level.colours, level.tiles):
        for cell in [cell for cell in things if holds(cells, cell)]:
            del things[cell]
    for source in [cell for cell in level.transporters if holds(cells, cell)]:
        del level.transporters[source]
    for flags in (level.properties, level.masks):
        for name in flags:
            flags[name] &= ~cells


def _copy_contents(level: Level, vault: PlacedVault) -> None:
    roll, moved = vault.roll, vault.to_level
    level.features.update({moved(cell): spec for cell, spec in roll.features.items()})
    level.colours.update({moved(cell): colour for cell, colour in roll.colours.items()})
    level.tiles.update({moved(cell): tiles for cell, tiles in roll.tiles.items()})
    for monster in roll.monsters_inside:
        x, y = cell = moved((monster.x, monster.y))
        level.monsters[cell] = replace(monster, x=x, y=y)
    for item in roll.items:
        x, y = cell = moved((item.x, item.y))
        level.items[cell] = (*level.items.get(cell, ()), replace(item, x=x, y=y))
    for marker in roll.markers:
        x, y = cell = moved((marker.x, marker.y))
        level.markers[cell] = (*level.markers.get(cell, ()), replace(marker, x=x, y=y))


def _set_flags(level: Level, game: Game, vault: PlacedVault, spot: Placement, exits: int) -> None:
    roll = vault.roll
    for name, cells in roll.properties.items():
        level.properties[name] = level.properties.get(name, 0) | spot.lay(cells, roll)
    masks = {tag: vault.cells for tag in _MASK_TAGS if tag in roll.tags}
    if not is_overwritable(roll.tags):
        masks["vault"] = BOARD.all if roll.orient == "encompass" else vault.cells
        masks["opaque"] = spot.lay(opaque_cells(roll, game, level.place.branch, exits), roll)
        if is_passable(roll.tags, game, level.place.branch):
            masks["passable"] = vault.cells
    for name, cells in masks.items():
        level.masks[name] = level.mask(name) | cells
    for name, cells in sorted(roll.masks.items(), reverse=True):  # `!` sorts first, and acts last
        flag, laid = name.lstrip("!"), spot.lay(cells, roll)
        level.masks[flag] = level.mask(flag) | laid if flag == name else level.mask(flag) & ~laid


def _adopt_settings(level: Level, roll: Roll) -> None:
    for name, value in roll.settings.items():
        adds_up = name in ("lflags", "bflags") and name in level.settings
        level.settings[name] = f"{level.settings[name]} {value}" if adds_up else value
    if roll.orient == "encompass":
        level.feature_names.update(roll.feature_names)
    level.approximate += [name for name in roll.approximate if name not in level.approximate]
