"""Builds a level around each map of a game: how many are placed and entered, and how fast.

    python benchmarks/levels.py /usr/share/crawl [--every 10] [--misses]

A map is placed when the builder accepts a level that holds it, with one of three seeds. It is
entered when a player who comes in by the level's stairs can reach one of its cells on foot or
through a transporter, or stand beside it if it has nowhere to stand.
"""

import argparse
import statistics
import time
from collections import Counter

from levdes.core.dice import Seed
from levdes.engine.game.finder import find_game
from levdes.engine.game.game import Game
from levdes.engine.level.builder import preview_level
from levdes.engine.level.place_stairs import arrival
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.roller import Roller
from levdes.engine.natives.table import NativeTable
from levdes.engine.roll.selection import Selector
from levdes.engine.state.level import BOARD, Level, holds
from levdes.engine.state.terrain_sets import of_kind, walkable
from levdes.engine.syntax.parser import read_file

SEEDS = (1, 2, 3)


def reachable(level: Level, game: Game) -> int:
    ground, start = walkable(level, game), arrival(level, game)
    reached = BOARD.bit(start) if start else 0
    if not game.branches[level.place.branch].portal:
        reached |= of_kind(level, game, "stair_up", "stair_down", "branch_exit")
    while True:
        reached = BOARD.flood(reached, ground)
        landings = BOARD.bits(to for at, to in level.transporters.items() if holds(reached, at))
        if not landings & ~reached & ground:
            return reached
        reached |= landings


def is_entered(level: Level, game: Game) -> bool:
    cells, reached = level.footprint(level.focus), reachable(level, game)
    if not cells:  # it only places other maps, or draws on the level
        return bool(reached)
    return bool(reached & (cells if cells & walkable(level, game) else BOARD.grow(cells)))


def try_map(roller: Roller, name: str, times: list[float]) -> tuple[int, int, str]:
    """The first seed that places it, the first that enters it (0 for none), and the last veto."""
    placed, veto = 0, "no way in"
    for seed in SEEDS:
        started = time.process_time()
        level = preview_level(roller, name, Seed(seed))
        times.append(time.process_time() - started)
        if level.veto:
            veto = level.veto
            continue
        placed = placed or seed
        if is_entered(level, roller.game):
            return placed, seed, ""
    return placed, 0, veto


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth map")
    parser.add_argument("--misses", action="store_true", help="name each map that fails")
    args = parser.parse_args()
    game = find_game(None, game=args.game)
    counts: dict[str, Counter[str]] = {"DEPTH or PLACE": Counter(), "tag": Counter()}
    times: list[float] = []
    seen = 0
    for path in game.des_files():
        roller = Roller(read_file(path), LoadedGame(game, NativeTable(game)))
        selector = Selector((), game)
        for summary in roller.catalog.own():
            seen += 1
            if seen % args.every or summary.tags & {"layout", "dummy", "removed"}:
                continue
            place = roller.places(summary.name)[0]
            direct = summary.place or (
                summary.depths and not selector.kept_from_depth(summary, place)
            )
            placed, entered, veto = try_map(roller, summary.name, times)
            counts["DEPTH or PLACE" if direct else "tag"].update(
                maps=1, placed=placed > 0, entered=entered > 0, first=entered == 1
            )
            if args.misses and not entered:
                print(
                    f"{'direct' if direct else 'tag'} {summary.name} at {place}: {veto}", flush=True
                )
    for kind, count in counts.items():
        total = max(count["maps"], 1)
        placed, entered, first = (count[key] / total for key in ("placed", "entered", "first"))
        print(
            f"by {kind}: {count['maps']} maps, {placed:.2%} placed, {entered:.2%} entered "
            f"({first:.2%} with the first seed)"
        )
    cuts = statistics.quantiles(times, n=20)
    print(f"{len(times)} levels, CPU ms: median {cuts[9] * 1000:.1f}, 95th {cuts[18] * 1000:.1f}")


if __name__ == "__main__":
    main()
