"""`mapstat --build` beside the real game, for ten vaults that are easy or hard to place.

    python -m benchmarks.placing_rates CRAWL_LEVELS GAME [LEVELS]

CRAWL_LEVELS is a program that has the game build levels with a file in play, and prints them as
JSON. Each vault is always picked. Two shares are compared: the accepted levels that have it, and
the tries that are accepted once it is placed.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from levdes.core.dice import Seed
from levdes.engine.game.finder import find_game
from levdes.engine.level.builder import try_once
from levdes.engine.maps.loaded_game import LoadedGame
from levdes.engine.maps.roller import Roller
from levdes.engine.natives.table import NativeTable
from levdes.engine.syntax.parser import parse

Share = tuple[int, int]

_ALWAYS = "CHANCE: 100%"
VAULTS = {
    "lawn": ("D:7", f"{_ALWAYS}\nTAGS: transparent", 3, 3, ".", 0),
    "hut": ("D:7", _ALWAYS, 9, 9, "c", 1),
    "hall": ("Elf:1", f"{_ALWAYS}\nTAGS: transparent", 17, 17, "c", 2),
    "field": ("D:12", f"{_ALWAYS}\nTAGS: transparent", 36, 32, ".", 0),
    "foundry": ("Dis:3", f"{_ALWAYS}\nTAGS: transparent", 24, 18, "v", 2),
    "fort": ("Shoals:2", _ALWAYS, 15, 15, "c", 1),
    "grove": ("Swamp:2", _ALWAYS, 11, 11, "t", 1),
    "cell": ("Vaults:2", _ALWAYS, 9, 9, "c", 1),
    "wing": ("D:11", f"{_ALWAYS}\nORIENT: north\nTAGS: transparent", 30, 16, "c", 1),
    "den": ("Lair:2", "ORIENT: float\nTAGS: transparent\nSUBST: + : +x", 13, 9, "x", 3),
}
"""Each with its place, headers, width, height, edge and number of doors."""

# The rat's name tells how often the vault has been placed, in levels that were vetoed too.
_COUNTING = """
: hook("post_place", function() placings.count = placings.count + 1 end)
: kmons("1 = rat name:no" .. placings.count + 1)
"""


def text_of(name: str) -> str:
    place, headers, width, height, edge, doors = VAULTS[name]
    rows = [edge * width, *[f"{edge}{'.' * (width - 2)}{edge}"] * (height - 2), edge * width]
    rows[1] = f"{edge}1{rows[1][2:]}"
    if doors == 3:  # a room within, whose one door is there half the time
        rows[3:6] = [f"{edge}..{inner}{rows[3][6:]}" for inner in ("ccc", "c.+", "ccc")]
    for y in (-1, 0)[: min(doors, 2)]:
        rows[y] = f"{rows[y][: width // 2]}@{rows[y][width // 2 + 1 :]}"
    where = "DEPTH" if _ALWAYS in headers else "PLACE"
    prelude = "{{\nplacings = placings or { count = 0 }\n}}\n"
    drawing = "\n".join(["MAP", *rows, "ENDMAP", ""])
    return f"{prelude}NAME: bench_{name}\n{where}: {place}\n{headers}{_COUNTING}{drawing}"


def in_the_game(tool: str, name: str, count: int) -> tuple[Share, Share]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "bench.des")
        path.write_text(text_of(name))
        command = [tool, "place", VAULTS[name][0], "--file", str(path), "-n", str(count)]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    levels = [level for level in map(json.loads, output.splitlines()) if "failed" not in level]
    kept = sum(any(v["name"] == f"bench_{name}" for v in level["vaults"]) for level in levels)
    rats = (re.match(r"no(\d+)", m["name"]) for level in levels for m in level["monsters"])
    return (kept, len(levels)), (kept, max((int(rat[1]) for rat in rats if rat), default=0))


def in_levdes(game: str, name: str, count: int) -> tuple[Share, Share]:
    found = find_game(Path("bench.des"), "", game=game, era=None)
    roller, place = (
        Roller(parse(text_of(name), "bench.des"), LoadedGame(found, NativeTable(found))),
        found.place(VAULTS[name][0]),
    )
    tries = [try_once(roller, f"bench_{name}", Seed(number), place) for number in range(count)]
    placed = [each for each in tries if each.level.vault(f"bench_{name}")]
    kept = sum(not each.veto for each in placed)
    return (kept, sum(not each.veto for each in tries)), (kept, len(placed))


def apart(real: Share, ours: Share) -> float:
    """In standard errors."""
    if not (real[1] and ours[1]):
        return 0
    pooled = (real[0] + ours[0]) / (real[1] + ours[1])
    error = sqrt(pooled * (1 - pooled) * (1 / real[1] + 1 / ours[1]))
    return abs(real[0] / real[1] - ours[0] / ours[1]) / error if error else 0


def compare(name: str, real: tuple[Share, Share], ours: tuple[Share, Share]) -> Iterator[str]:
    yield f"{name:8} {VAULTS[name][0]:9}"
    for theirs, own in zip(real, ours, strict=True):
        shares = (f"{part / max(whole, 1):4.0%} of {whole:<4}" for part, whole in (theirs, own))
        yield " ".join([*shares, "differ" if apart(theirs, own) > 3 else "agree "])


def main(tool: str, game: str, levels: str = "50") -> None:
    print(f"{'':18}  {'levels with it: game, levdes':32} placings accepted: game, levdes")
    for name in VAULTS:
        real, ours = in_the_game(tool, name, int(levels)), in_levdes(game, name, 2 * int(levels))
        print(*compare(name, real, ours), sep="  ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
