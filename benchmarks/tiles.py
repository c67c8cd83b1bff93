"""Counts the cells of a checkout's vaults that get a real tile.

    python -m benchmarks.tiles CHECKOUT [--every 10] [--misses]

Each map with a MAP block is rolled once, at its first place. A cell has a real tile when the
pictures of its terrain, its floor, its top item and its monster can all be made. The game's sign
for "some monster" or "some item" is no real tile. It is counted apart where the map leaves the
choice open.
"""

import argparse
from collections import Counter

from levdes.core.dice import Dice
from levdes.engine.game.finder import find_game
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.parser import read_file
from levdes.engine.tiles.tile_map import TileMap, thing_tiles, things_of
from levdes.engine.tiles.tileset import tileset_of, why_no_tiles
from levdes.pictures.tile_images import TileImages
from levdes.service.workspace import Workspace


def judge(roll, tileset, images, misses: Counter[str]) -> Counter[str]:
    """How many of a roll's cells are `real`, `open` or `missing`."""
    verdicts = {}
    for cell, tiles in TileMap(tileset, roll).ground.items():
        verdicts[cell] = "real"
        if not tiles or not all(images.image(tile.recipe) for tile in tiles):
            verdicts[cell] = "missing"
            misses[f"{roll.feature_at(*cell)} {roll.tiles.get(cell, '')}"] += 1
    items, monsters = things_of(roll)
    for thing in (*items, *monsters):
        cell, tiles = (thing.x, thing.y), thing_tiles(tileset, thing, roll.seed)
        is_sign = any(tile.is_placeholder for tile in tiles)
        if (is_sign and not thing.spec.random) or not all(images.image(t.recipe) for t in tiles):
            verdicts[cell] = "missing"
            misses[thing.spec.name] += 1
        elif is_sign and verdicts.get(cell) == "real":
            verdicts[cell] = "open"
    return Counter(verdicts.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth map")
    parser.add_argument("--misses", action="store_true", help="list what has no tile")
    args = parser.parse_args()
    game = find_game(None, game=args.game)
    if not (tileset := tileset_of(game)):
        parser.error(why_no_tiles(game))
    loaded, images = Workspace().load(game), TileImages(tileset.folder)
    cells, misses, seen, maps, failed = Counter(), Counter(), 0, 0, 0
    for path in game.des_files():
        roller = Roller(read_file(path), loaded)
        for source in roller.file.maps:
            seen += bool(source.rows)
            if source.rows and seen % args.every == 0:
                roll = roller.roll(source.name, Dice(1))
                maps, failed = maps + 1, failed + bool(roll.error)
                if not roll.error:
                    cells += judge(roll, tileset, images, misses)
    for what, count in misses.most_common() if args.misses else ():
        print(f"{count:6} {what}")
    print(f"{maps:,} maps, of which {failed} did not roll; {cells.total():,} cells")
    for verdict, meaning in (
        ("real", "have a real tile"),
        ("open", "show the sign for a monster or an item that the map leaves open"),
        ("missing", "lack a tile"),
    ):
        print(f"{cells[verdict] / (cells.total() or 1):8.3%} {meaning}")


if __name__ == "__main__":
    main()
