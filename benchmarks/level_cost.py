"""The CPU that a level costs, beside the real game's: python -m benchmarks.level_cost

Both build levels of the same 17 places of the installed Crawl, each in a fresh game. The real game
is driven by a script that is not in this repository. Without it, only our own times are given.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time

from levdes.core.dice import Seed
from levdes.engine.game.finder import find_game
from levdes.engine.level.builder import preview_level
from tests.engine.rolling import roller_of
from tests.needs import CRAWL, SHARED

PLACES = (
    "D:2 D:7 D:12 Lair:2 Orc:1 Elf:1 Snake:2 Swamp:2 Shoals:2 Spider:2 Vaults:2 Crypt:1 Depths:2"
    " Slime:2 Zot:2 Dis:3 Pan"
)
DRIVER = SHARED / "tools" / "crawl-levels"


def our_ms(place: str, count: int) -> float:
    """Around a map of one cell, once the game's maps are loaded."""
    speck = f"NAME: speck\nTAGS: transparent\nDEPTH: {place}\nMAP\n.\nENDMAP\n"
    roller = roller_of(speck, game=find_game(None, game=str(CRAWL)))
    preview_level(roller, "speck", Seed(0))
    started = time.process_time()
    for seed in range(1, count + 1):
        preview_level(roller, "speck", Seed(seed))
    return (time.process_time() - started) * 1000 / count


def real_ms(places: list[str], count: int) -> dict[str, float]:
    if not DRIVER.exists():
        return {}
    command = [sys.executable, str(DRIVER), "time", "-n", str(count), *places]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return {record["place"]: record["cpu_ms"] for record in map(json.loads, lines)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("places", nargs="*", default=PLACES.split())
    parser.add_argument("--count", type=int, default=50, help="levels of each place")
    args = parser.parse_args()
    real, ratios = real_ms(args.places, args.count), []
    for place in args.places:
        ours = our_ms(place, args.count)
        line = f"{place:<10}{ours:6.0f} ms"
        if place in real:
            ratios.append(ours / real[place])
            line += f", Crawl {real[place]:4.0f} ms: {ratios[-1]:.2f} times"
        print(line, flush=True)
    if ratios:
        print(f"geometric mean: {statistics.geometric_mean(ratios):.2f} times Crawl's CPU")


if __name__ == "__main__":
    main()
