"""Times the app on a real pty, on a copy of Crawl's largest file: python -m benchmarks.app

Linux only, since it reads /proc. Wall times need an otherwise idle machine.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from levdes.engine.syntax.des_file import MapSource
from levdes.engine.syntax.parser import read_file
from tests.widgets.terminal import LEVDES, Terminal

SIZE = (160, 50)
DOWN, END, BACKSPACE, REROLL = "\x1b[B", "\x1b[F", "\x7f", "\x12"
MINIMAL_APP = """
from textual.app import App
from textual.widgets import Footer, TextArea
class Minimal(App):
    def compose(self):
        yield from (TextArea("the cursor is not on what is painted"), Footer())
Minimal().run()
"""


def ordinary_vault(path: Path) -> MapSource:
    """From the middle of the file: of middling size, with monsters and a SUBST, and no altar."""
    maps = read_file(path).maps
    return next(
        source
        for source in maps[len(maps) // 2 :]
        if 9 <= len(source.rows) <= 20
        and source.headers("SUBST")
        and source.headers("MONS", "KMONS")
        and not any(glyph in source.text for glyph in ("altar", "SUBVAULT"))
        and not any(glyph in row.glyphs for row in source.rows for glyph in b"BC_")
    )


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def family(pid: int) -> list[int]:
    """A process and its children."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for children in lists for child in children.read_text().split())]


def megabytes(pid: int) -> float:
    pages = (int(Path(f"/proc/{one}/statm").read_text().split()[1]) for one in family(pid))
    return sum(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6


def launch_ms(command: list[object], sign: str) -> float:
    started = time.perf_counter()
    with Terminal(*command, size=SIZE) as terminal:
        terminal.until(sign)
        return (time.perf_counter() - started) * 1000


def settle(terminal: Terminal) -> None:
    """Waits until the background check is done."""
    while True:
        before = sum(map(cpu_seconds, family(terminal.process.pid)))
        terminal.until_quiet(1)
        if sum(map(cpu_seconds, family(terminal.process.pid))) - before < 0.03:
            return


def key_to_preview_ms(terminal: Terminal, vault: MapSource, times: int) -> list[float]:
    """Types an altar into the map, and waits until the preview draws it as one."""
    terminal.send(DOWN * (vault.rows[len(vault.rows) // 2].line - vault.line) + END)
    settle(terminal)
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        terminal.send("C")
        terminal.until("m_")
        taken.append((time.perf_counter() - started) * 1000)
        terminal.until_quiet(0.1)
        terminal.send(BACKSPACE)
        terminal.until_quiet(0.1)
    return sorted(taken)


def letter_cost(command: list[object], times: int) -> tuple[float, float]:
    """Types into a comment. Gives the CPU ms of the app and its workers, and bytes, a letter."""
    with Terminal(*command, size=SIZE) as terminal:
        terminal.until("seed 1")
        terminal.send(f"{END}\r# ")
        settle(terminal)
        processes, sent = family(terminal.process.pid), []
        before = sum(map(cpu_seconds, processes))
        for index in range(times):
            terminal.send("a" if index % 40 < 20 else BACKSPACE)
            sent.append(len(terminal.read(1) + terminal.until_quiet(0.08)))
        return (sum(map(cpu_seconds, processes)) - before) / times * 1000, statistics.median(sent)


def reroll_megabytes(terminal: Terminal, times: int) -> list[float]:
    """After half of the rerolls, and after all."""
    sizes = []
    for seed in range(2, times + 2):
        terminal.send(REROLL)
        terminal.until(f"seed {seed}")
        if seed - 1 in (times // 2, times):
            sizes.append(megabytes(terminal.process.pid))
    return sizes


def short_copy(big: Path, vault: MapSource) -> Path:
    """The file's prelude and the one vault, padded to 200 lines."""
    file = read_file(big)
    lines = [*file.text.split("\n")[: file.maps[0].line - 1], *vault.text.split("\n")]
    short = big.parent / "short" / big.name
    short.parent.mkdir()
    short.write_text("\n".join(lines + ["#"] * (200 - len(lines))))
    return short


def report(what: str, figure: str) -> None:
    print(f"{what:<26}{figure}", flush=True)


def measure_session(command: list[object], vault: MapSource, rerolls: int) -> None:
    with Terminal(*command, size=SIZE) as terminal:
        terminal.until("seed 1")
        settle(terminal)  # which fills the caches too
        report("sent while idle for 5 s", f"{len(terminal.until_quiet(5))} bytes")
        half, all_ = reroll_megabytes(terminal, rerolls)
        report(
            "memory, with the workers", f"{all_:.0f} MB after {rerolls} rerolls, {half:.0f} at half"
        )
        taken = key_to_preview_ms(terminal, vault, 100)
        report(
            "key to updated preview", f"median {taken[50]:.0f} ms, 95% within {taken[94]:.0f} ms"
        )


def measure_launch(command: list[object]) -> None:
    minimal_app: list[object] = [sys.executable, "-c", MINIMAL_APP]
    pairs = [(launch_ms(command, "seed 1"), launch_ms(minimal_app, "painted")) for _ in range(15)]
    ours, minimal = map(statistics.median, zip(*pairs, strict=True))
    report("launch to first preview", f"{ours:.0f} ms, {ours / minimal:.2f}x a minimal app")


def measure_typing(in_big: list[object], in_short: list[object]) -> None:
    (cpu, sent), (short_cpu, _) = letter_cost(in_big, 120), letter_cost(in_short, 120)
    report("CPU per typed letter", f"{cpu:.1f} ms, {cpu / short_cpu:.2f}x that in a 200-line file")
    report("sent per typed letter", f"{sent:.0f} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", type=Path, default=Path("/usr/share/crawl"))
    parser.add_argument("--rerolls", type=int, default=10_000)
    args = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed levdes is compiled
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_STATE_HOME=f"{folder}/state", XDG_CONFIG_HOME=f"{folder}/config")
        big = Path(shutil.copy(next(args.game.rglob("float.des")), folder))
        vault = ordinary_vault(big)
        in_big, in_short = (
            [*LEVDES, path, "--game", args.game, "--map", vault.name]
            for path in (big, short_copy(big, vault))
        )
        print(f"{vault.name} in {big.name}, on a terminal of {SIZE[0]}x{SIZE[1]}")
        measure_session(in_big, vault, args.rerolls)
        measure_launch(in_big)
        measure_typing(in_big, in_short)


if __name__ == "__main__":
    main()
