"""How often a walled vault cuts a level in two, by type of layout: the table in mapstat/space.py.

python -m benchmarks.cuts GAME [LAYOUTS_A_PLACE]
"""

import sys
from collections import Counter
from math import log
from pathlib import Path

from levdes.core.dice import Dice
from levdes.engine.game.finder import find_game
from levdes.engine.level import connectivity, finishing, place_vault
from levdes.engine.level.builder import laid_out
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.roller import Roller
from levdes.engine.natives.table import NativeTable
from levdes.engine.state.level import Level, Veto
from levdes.engine.syntax.parser import parse

PLACES = (
    "D:3 D:7 D:12 Lair:2 Orc:1 Elf:1 Elf:2 Swamp:2 Shoals:2 Snake:2 Spider:2 Slime:2 Vaults:2"
    " Crypt:1 Depths:2 Zot:2 Dis:3 Geh:3 Coc:3 Tar:3"
)
SIDE, PLACINGS = 9, 10
_ROWS = ["cccc@cccc", *["c.......c"] * (SIDE - 2), "c" * SIDE]
_HUT = "\n".join(["NAME: hut", "DEPTH: D", "MAP", *_ROWS, "ENDMAP", ""])


def is_cut(roller: Roller, ground: Level, number: int) -> bool | None:
    """None if the vault finds no room."""
    game, level = roller.game, ground.copy()
    roll, before = roller.roll("hut", Dice(0)), connectivity.zones(level, game)
    ctx = roller.new_game(Dice(number))
    ctx.state.enter(level)
    try:
        if not place_vault.set_down(ctx, roll, "minivault"):
            return None
        finishing.after_vaults(level, game, ctx.dice)
        connectivity.verify(level, game, ctx.dice, before)
    except Veto:
        return True
    return False


def main(folder: str, count: str = "8") -> None:
    game = find_game(Path("bench.des"), "", game=folder, era=None)
    roller = Roller(parse(_HUT, "bench.des"), LoadedGame(game, NativeTable(game)))
    fates = Counter[tuple[str, bool | None]]()
    for place in map(game.place, PLACES.split()):
        grounds = (laid_out(roller, place, number) for number in range(int(count)))
        for ground in filter(None, grounds):
            fates.update((ground.layout, is_cut(roller, ground, n)) for n in range(PLACINGS))
    for kind in sorted({kind for kind, _ in fates}):
        cut, spared = fates[kind, True], fates[kind, False]
        rate = log((cut + spared + 1) / (spared + 1)) / (2 * SIDE - 2)
        print(f"{kind:14} {rate:.3f}  ({cut} of {cut + spared} cut)")


if __name__ == "__main__":
    main(*sys.argv[1:])
