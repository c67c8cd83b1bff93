"""The tile of a cell's terrain, and of the floor under it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from levdes.core.bitboard import Cell
from levdes.engine.game.model.colours import COLOURS, ELEMENTS, plain_colour, source_colour
from levdes.engine.game.model.places import Place
from levdes.engine.game.model.tile_choices import tile_name
from levdes.engine.specs.features import FeatureSpec
from levdes.engine.tiles.cpp_function import Calls, Run, Value, follow
from levdes.engine.tiles.tileset import Tileset, chance_at

_SHOPS = {"antique weapon": "weapon", "antique armour": "armour", "antiques": "general"}
_TRAPS = {"permanent teleport": "teleport_permanent", "pressure plate": "plate"}


class CellTerrain(NamedTuple):
    """All that a map says of one cell's terrain."""

    feature: str
    colour: str = ""
    tile: str = ""
    ftile: str = ""
    rtile: str = ""
    kind: str = ""
    """Of a shop or a trap."""

    @classmethod
    def of(
        cls, feature: str, colour: str, tiles: Mapping[str, str], spec: FeatureSpec | None = None
    ) -> "CellTerrain":
        """From a cell's entries in a roll's or a level's `colours`, `tiles` and `features`."""
        given = (tiles.get(layer, "").lower() for layer in ("tile", "ftile", "rtile"))
        tile, ftile, rtile = ("" if name == "none" else name for name in given)
        kind = (spec.shop.kind if spec.shop else spec.trap) if spec else ""
        return cls(feature, colour, tile, ftile, rtile, kind)

    @property
    def own_floor(self) -> str:
        """TILE on plain floor stands in for a missing FTILE."""
        return self.ftile or (self.tile if self.feature == "floor" else "")

    @property
    def own_tile(self) -> str:
        """The tile that the map itself gives this terrain."""
        if self.feature == "floor":
            return self.own_floor
        return self.tile or (self.rtile if self.feature == "rock_wall" else "")


class TerrainTiles:
    """For one level. Tiles are numbers in `tileset.terrain`, and None where there is none.

    A cell has the same tile with every seed, even where the game would pick one of several.
    """

    def __init__(self, tileset: Tileset, place: Place, settings: Mapping[str, str]) -> None:
        self._tileset, self._sheet, self._place = tileset, tileset.terrain, str(place)
        self._branch = tileset.choices["branches"].get(place.branch, "")
        self._facts = self._level_facts(place, settings)
        self._flicker = {
            feature: colour
            for feature, setting in (("floor", "lfloorcol"), ("rock_wall", "lrockcol"))
            if (colour := settings.get(setting, "")) in ELEMENTS
        }
        usual = self._follow("branch", br=self._branch).variables
        self._floor = self._first(settings.get("lfloortile"), usual.get("flv.floor"))
        rock = self._first(settings.get("lrocktile"), usual.get("flv.wall"))
        self._rocks = self._rocks_by_depth(place) if rock == self._first("wall_normal") else []
        self._rocks = self._rocks or ([] if rock is None else [(rock, 1)])
        self._known: dict[CellTerrain, int | None] = {}
        self._known_by_cell: dict[tuple[CellTerrain, Cell], int | None] = {}

    def name(self, tile: int | None) -> str | None:
        return None if tile is None else self._sheet.names.get(tile)

    def floor(self, terrain: CellTerrain) -> int | None:
        colour = terrain.colour or self._flicker.get("floor", "")
        floor = self._first(terrain.own_floor) if terrain.own_floor else self._floor
        return self._coloured(floor, colour)

    def tile(self, terrain: CellTerrain, cell: Cell = (0, 0)) -> int | None:
        """A few tiles depend on the cell, such as the bricks and torches of the Dungeon."""
        if terrain in self._known:
            return self._known[terrain]
        if (terrain, cell) not in self._known_by_cell:
            tile, by_cell = self._choose(terrain, cell)
            self._known_by_cell[terrain, cell] = tile
            if not by_cell:
                self._known[terrain] = tile
        return self._known_by_cell[terrain, cell]

    def is_door(self, tile: int | None) -> bool:
        first, end = self._first("dngn_closed_door"), self._first("dngn_stone_arch")
        return tile is not None and first is not None and first <= tile < (end or 0)

    def _choose(self, terrain: CellTerrain, cell: Cell) -> tuple[int | None, bool]:
        """The tile, and whether another cell of the same terrain might get another."""
        if terrain.feature == "floor":
            return self.floor(terrain), False
        member = self._tileset.choices["features"].get(terrain.feature, "")
        colour = terrain.colour or self._usual_colour(terrain.feature, member)
        own = self._coloured(self._first(terrain.own_tile), terrain.colour)
        if terrain.feature == "rock_wall" and not terrain.own_tile:
            return self._coloured(self._rock(cell), colour), len(self._rocks) > 1
        base = self._base(terrain, member)
        # A door takes only another door's tile.
        if terrain.own_tile and (self.is_door(own) or not self.is_door(base)):
            base = own
        if base is None:
            return None, False
        position = {"gc.x": cell[0], "gc.y": cell[1]}
        run = self._follow("override", None, orig=self._constant_of(base), **position)
        tile = self._first(run.variables["orig"])
        return self._coloured(tile, colour), not run.read.isdisjoint(position)

    def _base(self, terrain: CellTerrain, member: str) -> int | None:
        special: Value = None
        if terrain.feature == "enter_shop":
            kind = _SHOPS.get(terrain.kind, terrain.kind).upper().replace(" ", "_")
            special = self._follow("shop", None, shop=1, **{"shop->type": f"SHOP_{kind}"}).result
        elif terrain.kind:
            special = "dngn_trap_" + _TRAPS.get(terrain.kind, terrain.kind)
        elif terrain.feature.startswith(("stone_stairs", "escape_hatch")):
            special = self._branch_stairs(terrain.feature)
        seen: Calls = {
            "feat": lambda *_: member,
            "feat_colour": lambda *_: terrain.colour.upper() or 0,
        }
        usual = [self._follow(job, seen, feat=member).result for job in ("cell", "feature")]
        return self._first(special, *usual if member else (), f"dngn_{terrain.feature}")

    def _branch_stairs(self, feature: str) -> Value:
        direction = "CMD_GO_UPSTAIRS" if "_up" in feature else "CMD_GO_DOWNSTAIRS"
        asked: Calls = {
            "feat_is_stone_stair": lambda *_: feature.startswith("stone"),
            "feat_is_escape_hatch": lambda *_: feature.startswith("escape"),
            "feat_stair_direction": lambda *_: direction,
        }
        variables = self._follow("stairs", asked).variables
        return variables.get("flavour", variables.get("tile_env.flv(gc).feat"))

    def _usual_colour(self, feature: str, member: str) -> str:
        if feature in self._flicker:
            return self._flicker[feature]
        colour = self._follow("colour", feat=member, colour="COLOUR_UNDEF").result
        return source_colour(str(colour), "")

    def _rock(self, cell: Cell) -> int | None:
        left = chance_at(self._place, cell, "rock") % (sum(w for _, w in self._rocks) or 1)
        for tile, weight in self._rocks:
            if (left := left - weight) < 0:
                return tile
        return None

    def _rocks_by_depth(self, place: Place) -> list[tuple[int, int]]:
        rocks: list[tuple[int, int]] = []

        def add(name: Value = None, weight: Value = None, *_: Value) -> None:
            if (tile := self._first(name)) is not None:
                of_variants = sum(self._sheet.weights.get(tile, (1,)))
                rocks.append((tile, weight if isinstance(weight, int) else of_variants))

        if place.branch in self._tileset.choices["functions"]:
            self._follow(place.branch, {"push_back": add, "emplace_back": add}, depth=place.depth)
        return rocks

    def _level_facts(self, place: Place, settings: Mapping[str, str]) -> dict[str, Value]:
        """What the game's C++ may ask of a level, for a player who has just begun."""
        game = self._tileset.game
        facts: dict[str, Value] = {
            "you.where_are_you": self._branch,
            "you.depth": place.depth,
            "you.royal_jelly_dead": False,
        }
        here = game.branch(place.branch)
        usual = (here.floor_colour, here.rock_colour) if here else ("", "")
        for what, colour in zip(("floor", "rock"), usual, strict=True):
            facts[f"env.{what}_colour"] = plain_colour(settings.get(f"l{what}col", colour)).upper()
        return facts

    def _follow(self, function: str, calls: Calls | None = None, **variables: Value) -> Run:
        return follow(
            self._tileset.choices["functions"][function],
            {**self._facts, **variables},
            {
                "player_in_branch": lambda branch=None, *_: branch == self._branch,
                "random2": self._random,
                "hash3": lambda *numbers: chance_at(self._place, (0, 0), str(numbers)),
                "tile_dngn_coloured": self._coloured_constant,
                "brdepth[]": self._levels,
                "branches[].numlevels": self._levels,
                **(calls or {}),
            },
            self._constant,
        )

    def _constant(self, name: str) -> str:
        """A tile can have several names, and the code may test for any of them."""
        tile = self._sheet.numbers.get(tile_name(name)) if name.startswith("TILE_") else None
        return name if tile is None else self._constant_of(tile)

    def _constant_of(self, tile: int) -> str:
        return f"TILE_{self._sheet.names.get(tile, '').upper()}"

    def _levels(self, member: Value = None, *_: Value) -> Value:
        names = (name for name, it in self._tileset.choices["branches"].items() if it == member)
        branch = self._tileset.game.branch(next(names, ""))
        return branch.levels if branch else None

    def _random(self, bound: Value = None, *_: Value) -> Value:
        chance = chance_at(self._place, (0, 0), "level")
        return chance % bound if isinstance(bound, int) and bound else None

    def _coloured_constant(self, name: Value = None, colour: Value = None, *_: Value) -> Value:
        tile = self._coloured(self._first(name), str(colour).lower())
        return None if tile is None else self._sheet.names.get(tile)

    def _coloured(self, tile: int | None, colour: str) -> int | None:
        shade = colour if colour in COLOURS else plain_colour(colour, "")
        return None if tile is None else self._sheet.varied(tile, shade)

    def _first(self, *names: Value) -> int | None:
        """The first of these names or C++ constants that the lists have."""
        given = (tile_name(name) for name in names if isinstance(name, str))
        numbers = (self._sheet.numbers.get(name) for name in given if name != "dngn_error")
        return next((number for number in numbers if number is not None), None)


def terrain_tiles(tileset: Tileset, place: Place, settings: Mapping[str, str]) -> TerrainTiles:
    """`settings` are a roll's or a level's, for LFLOORTILE and its like."""
    return _shared(tileset, place, frozenset(settings.items()))


@lru_cache(maxsize=8)
def _shared(tileset: Tileset, place: Place, settings: frozenset[tuple[str, str]]) -> TerrainTiles:
    return TerrainTiles(tileset, place, dict(settings))
