"""Times render, stats and check: python -m benchmarks.commands

Set CRAWL_TRUNK to a checkout of Crawl to time a check of that, and not of the installed game.
"""

import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.cli.running import LEVDES
from tests.needs import CRAWL, SHARED

BIG_FILE = CRAWL / "dat" / "des" / "variable" / "float.des"
SMALL_VAULT = "NAME: small\nDEPTH: D:3\nMONS: orc\nSUBST: ? = w.1\nMAP\nx@x\nx?x\nxxx\nENDMAP\n"


def cost(*command: object) -> tuple[float, float]:
    """Wall seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, _, usage = os.wait4(process.pid, 0)
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def median_seconds(*command: object) -> float:
    return statistics.median(cost(*command)[0] for _ in range(9))


def report(what: str, figure: str) -> None:
    print(f"{what:<26}{figure}", flush=True)


def measure_rolls() -> None:
    score = SHARED / "tools" / "score"
    for salt in ("", "a", "b") if score.exists() else ():
        said = subprocess.run(
            [sys.executable, score, "speed", "--salt", salt],
            env={**os.environ, "LEVDES": shlex.join(LEVDES)},
            capture_output=True,
            text=True,
        )
        report(f"rolls, sample '{salt}'", said.stdout.splitlines()[-1].removeprefix("speed: "))


def measure_start(small: Path) -> None:
    ours = median_seconds(*LEVDES, "render", small)
    floor = median_seconds(sys.executable, "-c", "import lupa")
    report("render a small vault", f"{ours:.2f} s, {ours / floor:.1f}x importing lupa")
    report("check a small vault", f"{median_seconds(*LEVDES, 'check', small):.2f} s")


def measure_growth(folder: Path) -> None:
    """The largest real file, and ten of it in one, with new names for the copies."""
    text = BIG_FILE.read_text()
    maps = text[text.index("\nNAME:") :]
    copies = (re.sub(r"(?m)^NAME:\s*", f"NAME: copy{n}_", maps) for n in range(9))
    (folder / "once.des").write_text(text)
    (folder / "tenfold.des").write_text(text + "".join(copies))
    for words in (["render"], ["check", "--no-cache", "--rolls", "3"]):
        cost(*LEVDES, *words, folder / "once.des")
        once, tenfold = (cost(*LEVDES, *words, folder / f"{n}.des") for n in ("once", "tenfold"))
        ratios = f"{tenfold[0] / once[0]:.1f}x the time, {tenfold[1] / once[1]:.1f}x the memory"
        report(f"{words[0]} a file 10x as big", ratios)


def measure_whole_game() -> None:
    game = Path(os.environ.get("CRAWL_TRUNK", CRAWL))
    seconds, megabytes = cost(
        *LEVDES, "check", next(game.rglob("dat/des")), "--jobs", 2, "--no-cache"
    )
    report("check a whole game", f"{seconds:.0f} s on two cores, at most {megabytes:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        small = Path(name, "small.des")
        small.write_text(SMALL_VAULT)
        measure_start(small)
        measure_growth(Path(name))
    measure_rolls()
    measure_whole_game()


if __name__ == "__main__":
    main()
