"""Times start-up, a big file and rolls: python -m benchmarks.commands"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import cost, median_seconds, released_levdes, report
from tests.cli.running import LEVDES
from tests.needs import CRAWL, SHARED

BIG_FILE = CRAWL / "dat" / "des" / "variable" / "float.des"
SMALL_VAULT = "NAME: small\nDEPTH: D:3\nMONS: orc\nSUBST: ? = w.1\nMAP\nx@x\nx?x\nxxx\nENDMAP\n"


def measure_rolls() -> None:
    score = SHARED / "tools" / "score"
    for salt in ("", "a", "b") if score.exists() else ():
        said = subprocess.run(
            [sys.executable, score, "speed", "--need", "1.5", "--salt", salt],
            env={**os.environ, "LEVDES": shlex.join(LEVDES)},
            capture_output=True,
            text=True,
        )
        report(f"rolls, sample '{salt}'", said.stdout.splitlines()[-1].removeprefix("speed: "))


def measure_start(small: Path) -> None:
    for command, *flags in (["render"], ["check", "--no-cache"]):
        ours = median_seconds(*LEVDES, command, small, *flags)
        before = median_seconds(released_levdes(), command, small)
        report(f"{command} a small vault", f"{ours:.2f} s, {ours / before:.2f}x the release")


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
        time, memory = tenfold.seconds / once.seconds, tenfold.megabytes / once.megabytes
        ratios = f"{time:.1f}x the time, {memory:.1f}x the memory"
        report(f"{words[0]} a file 10x as big", ratios)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        small = Path(name, "small.des")
        small.write_text(SMALL_VAULT)
        measure_start(small)
        measure_growth(Path(name))
    measure_rolls()


if __name__ == "__main__":
    main()
