"""The tiles of every cell of a roll or a level."""

from collections.abc import Iterator
from dataclasses import replace

from levdes.core.bitboard import Cell
from levdes.engine.game.game import Game
from levdes.engine.game.model.places import Place
from levdes.engine.roll.result import OUTSIDE, Item, Monster, Roll
from levdes.engine.state.level import Level
from levdes.engine.tiles.item_tiles import item_tile
from levdes.engine.tiles.monster_tiles import monster_tiles
from levdes.engine.tiles.terrain_tiles import CellTerrain, terrain_tiles
from levdes.engine.tiles.tileset import TilePicture, Tileset, chance_at, tile_in, tileset_of

# How far a gate's picture is from its door's, by which of the two neighbours it joins.
_ACROSS = {(False, True): 1, (True, True): 2, (True, False): 3}
_DOWN = {(False, True): 4, (True, True): 5, (True, False): 6}


def place_of(made: Roll | Level) -> Place:
    branch, _, depth = str(made.place).partition(":")
    return Place(branch, int(depth))


def things_of(made: Roll | Level) -> tuple[list[Item], list[Monster]]:
    if isinstance(made, Roll):
        return list(made.items), made.monsters_inside
    monsters = [monster for monster in made.monsters.values() if not monster.is_absent]
    return [item for pile in made.items.values() for item in pile], monsters


def terrain_cells(made: Roll | Level) -> Iterator[tuple[Cell, CellTerrain]]:
    """Every cell that lies inside the vault or the level."""
    colours, tiles, features = made.colours, made.tiles, made.features
    dressed = {*colours, *tiles, *features}
    plain: dict[str, CellTerrain] = {}
    for y, row in enumerate(made.terrain):
        for x, feature in enumerate(row):
            cell = x, y
            if feature == OUTSIDE:
                continue
            if cell in dressed:
                looks = colours.get(cell, ""), tiles.get(cell, {}), features.get(cell)
                yield cell, CellTerrain.of(feature, *looks)
            else:
                yield cell, plain.get(feature) or plain.setdefault(feature, CellTerrain(feature))


def tile_names(made: Roll | Level, game: Game) -> dict[Cell, tuple[str | None, str | None]]:
    """Each cell's tile and its floor's. Without tiles, only those that the map sets are known."""
    cells, tileset = dict(terrain_cells(made)), tileset_of(game)
    if not tileset:
        floor, rock = made.settings.get("lfloortile"), made.settings.get("lrocktile")
        usual = {"floor": floor, "rock_wall": rock}
        names = {
            it: (it.own_tile or usual.get(it.feature), it.own_floor or floor)
            for it in set(cells.values())
        }
        return {cell: names[it] for cell, it in cells.items()}
    tiles = terrain_tiles(tileset, place_of(made), made.settings)
    floors = {it: tiles.name(tiles.floor(it)) for it in set(cells.values())}
    return {cell: (tiles.name(tiles.tile(it, cell)), floors[it]) for cell, it in cells.items()}


def thing_tiles(tileset: Tileset, thing: Item | Monster, seed: str) -> tuple[TilePicture, ...]:
    """From the bottom up."""
    chance = chance_at(seed, (thing.x, thing.y), "thing")
    if isinstance(thing, Item):
        return (item_tile(tileset, thing.spec, chance),)
    spec, drawn = thing.spec, thing.drawn
    if drawn and drawn.kind and spec.is_left_to_the_game:
        spec = replace(spec, name=drawn.kind, base=drawn.base or spec.base)
    return monster_tiles(tileset, spec, chance)


class TileMap:
    """What to draw in each cell, from the bottom up. A roll must have been made with its looks."""

    def __init__(self, tileset: Tileset, made: Roll | Level) -> None:
        self.tileset, self._seed = tileset, made.seed
        self._cells = dict(terrain_cells(made))
        self._tiles = terrain_tiles(tileset, place_of(made), made.settings)
        self.ground = {cell: self._ground(cell, terrain) for cell, terrain in self._cells.items()}
        """The floor and the terrain on it. It is empty where the terrain has no tile."""
        self.things: dict[Cell, tuple[TilePicture, ...]] = {}
        """The first item of a pile, and the monster."""
        items, monsters = things_of(made)
        on_top = {(item.x, item.y): item for item in reversed(items)}
        shown: list[Item | Monster] = [*on_top.values(), *monsters]
        for thing in shown:
            cell = thing.x, thing.y
            self.things[cell] = self.things.get(cell, ()) + thing_tiles(tileset, thing, made.seed)

    def _ground(self, cell: Cell, terrain: CellTerrain) -> tuple[TilePicture, ...]:
        sheet, chance = self.tileset.terrain, chance_at(self._seed, cell, "terrain")
        tile, floor = self._tiles.tile(terrain, cell), self._tiles.floor(terrain)
        if tile is None:
            return ()
        if self._tiles.is_door(tile) and "door" in terrain.feature:
            picture = tile + self._door_offset(cell, terrain, tile)
        elif sheet.names.get(tile) == "dngn_trap_web":
            picture = self._web(cell, tile)
        else:
            picture = sheet.variant(tile, chance)
        top = tile_in(sheet, tile, picture)
        if floor in (None, tile):
            return (top,)
        return tile_in(sheet, floor, sheet.variant(floor, chance)), top

    def _door_offset(self, cell: Cell, door: CellTerrain, tile: int) -> int:
        """Doors side by side make a gate. A map's own door tile has its states as variants."""
        x, y = cell
        left, right, up, down = (
            near in self._cells and self._cells[near].feature == door.feature
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        )
        gate = _ACROSS.get((left, right)) or _DOWN.get((up, down), 0)
        sheet = self.tileset.terrain
        count = sheet.count(tile)
        if count == 1:
            return gate if "gate" in sheet.names.get(tile + gate, "") else 0
        state = door.feature.partition("_")[0]
        if count <= 3:
            return min({"open": 1, "broken": 2}.get(state, 0), count - 1)
        # The game takes no other number of variants. Of nine, the first is the runed door.
        is_first = count not in (8, 9) or state == "runed" or (not gate and state != "open")
        return 0 if is_first else count - 8 + gate

    def _web(self, cell: Cell, tile: int) -> int:
        """A web is spun to the walls and the webs beside it."""
        (x, y), game = cell, self.tileset.game
        beside = map(self._cells.get, ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)))
        anchors = sum(
            1 << side
            for side, near in enumerate(beside)
            if near and (near.feature == "trap_web" or game.feature(near.feature).solid)
        )
        north = self.tileset.terrain.numbers.get("dngn_trap_web_n")
        return north + anchors - 1 if anchors and north is not None else tile
