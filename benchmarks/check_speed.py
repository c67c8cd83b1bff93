"""Times check against the release, its own cache and an ordinary vault.

    CRAWL_TRUNK=~/crawl python -m benchmarks.check_speed [FIGURE...]

It works on a copy of that checkout, or else of the installed game.
"""

import os
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import cost, median_seconds, released_levdes, report
from levdes.engine.syntax.des_file import MapSource
from levdes.engine.syntax.parser import read_file
from tests.cli.running import LEVDES
from tests.needs import CRAWL

JOBS = ("--jobs", 2)
SAMPLE = 9


def spread(maps: list[MapSource]) -> list[MapSource]:
    return maps[:: max(len(maps) // SAMPLE, 1)][:SAMPLE]


def edits(path: Path) -> Iterator[None]:
    """Gives one map after another a new first row, which also moves all the maps below it."""
    for source in spread([source for source in read_file(path).maps if source.rows]):
        first = next(each for each in read_file(path).maps if each.name == source.name).rows[0]
        lines = path.read_bytes().split(b"\n")
        lines.insert(first.line - 1, first.glyphs)
        path.write_bytes(b"\n".join(lines))
        yield


def measure_folder(des: Path) -> None:
    """Each starts with an empty cache folder, and so must read the game too."""
    folder, caches = des / "variable", Path(os.environ["XDG_CACHE_HOME"])
    before = cost(released_levdes(), "check", folder, *JOBS, env={"XDG_CACHE_HOME": caches / "old"})
    command = *LEVDES, "check", folder, *JOBS

    def against_release(what: str, seconds: float, more: str = "") -> None:
        report(what, f"{seconds:.2f} s, {seconds / before.seconds:.3f}x the release{more}")

    report("check variable/, the release", f"{before.seconds:.2f} s")
    least = cost(*command, "--rolls", 1, env={"XDG_CACHE_HOME": caches / "least"})
    against_release("--rolls 1, nothing cached", least.seconds)
    first = cost(*command)
    by_cpu = f" ({first.cpu_seconds / before.cpu_seconds:.2f}x its CPU)"
    against_release("check variable/, nothing cached", first.seconds, by_cpu)
    against_release("the same again", median_seconds(*command, times=5))
    edited = [cost(*command).seconds for _ in edits(folder / "float.des")]
    against_release(
        "with one map edited", statistics.median(edited), f", at most {max(edited):.2f} s"
    )
    against_release("--no-cache, with the game read", cost(*command, "--no-cache").seconds)


def measure_portal(des: Path) -> None:
    """The Necropolis has the game's most deeply nested subvaults."""

    def seconds(path: Path, source: MapSource) -> float:
        command = *LEVDES, "check", path, "--map", source.name, "--no-cache"
        return min(cost(*command).seconds for _ in range(2))

    portal, usual = des / "portals" / "necropolis.des", des / "variable" / "float.des"
    if not portal.exists():
        return
    ordinary = statistics.median(seconds(usual, s) for s in spread(list(read_file(usual).maps)))
    levels = [source for source in read_file(portal).maps if source.headers("PLACE")]
    ratios = [seconds(portal, source) / ordinary for source in levels]
    figure = f"{min(ratios):.1f}x to {max(ratios):.1f}x an ordinary vault's {ordinary:.2f} s"
    report("check a Necropolis map", figure)


def measure_game(des: Path) -> None:
    seconds, _, megabytes = cost(*LEVDES, "check", des, *JOBS, "--no-cache")
    report("check a whole game", f"{seconds:.0f} s, at most {megabytes:.0f} MB in a process")


FIGURES = {"folder": measure_folder, "portal": measure_portal, "game": measure_game}


def main() -> None:
    game = Path(os.environ.get("CRAWL_TRUNK", CRAWL))
    with tempfile.TemporaryDirectory() as top:
        os.environ["XDG_CACHE_HOME"] = f"{top}/cache"
        left_out = shutil.ignore_patterns(".git", "*.o")
        copy = shutil.copytree(game, f"{top}/game", symlinks=True, ignore=left_out)
        for name in sys.argv[1:] or FIGURES:
            FIGURES[name](next(Path(copy).rglob("dat/des")))


if __name__ == "__main__":
    main()
