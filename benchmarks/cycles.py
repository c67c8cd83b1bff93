"""The app's memory over cycles of edit, reroll, gallery and walk: python -m benchmarks.cycles

It runs on a real pty, and fails if the second half of the run grows. Linux only.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.app import BACKSPACE, END, GALLERY, REROLL, WALK, report
from benchmarks.processes import megabytes_each
from levdes.core.locations import shipped
from tests.widgets.terminal import LEVDES, Terminal

MOST_GROWTH = 2
"""Megabytes, for the allocator's own ups and downs."""


def cycle(terminal: Terminal, number: int) -> None:
    terminal.send(("a" if number % 2 else BACKSPACE) + REROLL)
    terminal.until(f"seed {number + 1}")
    for keys, sign in ((GALLERY, "seeds "), ("q", "source"), (WALK, "Welcome"), (WALK, "source")):
        terminal.send(keys)
        terminal.until(sign)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cycles", type=int, default=2000)
    cycles = parser.parse_args().cycles
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed levdes is compiled
    sizes = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_STATE_HOME=f"{folder}/state", XDG_CONFIG_HOME=f"{folder}/config")
        file = Path(folder, "tour.des")
        file.write_text("#\n" + (shipped("examples") / "tour.des").read_text())
        with Terminal(*LEVDES, file, "--game", "none") as terminal:
            terminal.until("seed 1")
            terminal.send(END)
            for number in range(1, cycles + 1):
                cycle(terminal, number)
                if number % max(cycles // 10, 1) == 0:
                    app, *workers = megabytes_each(terminal.process.pid)
                    sizes.append(app)
                    report(f"after {number} cycles", f"{app:.1f} MB, workers {sum(workers):.0f} MB")
    if sizes[-1] - max(sizes[: len(sizes) // 2]) > MOST_GROWTH:
        sys.exit("The app is still growing.")


if __name__ == "__main__":
    main()
