"""Times the app on a real pty, on a copy of Crawl's largest file: python -m benchmarks.app

Name some figures to get only those. If LEVDES_RELEASE is the `levdes` of an earlier release, that
is measured too. Linux only, since it reads /proc. Wall times need an otherwise idle machine.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from benchmarks.processes import PeakMemory, cpu_seconds, megabytes_each
from benchmarks.timing import report
from levdes.engine.syntax.des_file import MapSource
from levdes.engine.syntax.parser import read_file
from tests.needs import CRAWL, SHARED
from tests.widgets.terminal import LEVDES, Terminal

SIZE = (160, 50)
UP, DOWN, END, BACKSPACE, REROLL = "\x1b[A", "\x1b[B", "\x1b[F", "\x7f", "\x12"
GALLERY, OTHER_PANE, THREAT, WALK = "\x1b[15~", "\x1b[17~", "x", "\x14"
MAPS = "\x0f"
ORACLE = SHARED / "tools" / "crawl-oracle"
"""Starts the real game. It is not in this repository."""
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


def short_copy(big: Path, vault: MapSource) -> Path:
    """The file's prelude and the one vault, padded to 200 lines."""
    file = read_file(big)
    lines = [*file.text.split("\n")[: file.maps[0].line - 1], *vault.text.split("\n")]
    short = big.parent / "short" / big.name
    short.parent.mkdir(exist_ok=True)
    short.write_text("\n".join(lines + ["#"] * (200 - len(lines))))
    return short


@dataclass(frozen=True)
class Subject:
    """One copy of levdes, about to open a vault."""

    program: Sequence[object]
    file: Path
    game: Path
    vault: MapSource
    cache: Path

    def launch(self, *flags: object) -> Terminal:
        words = self.file, "--game", self.game, "--map", self.vault.name, *flags
        state = tempfile.mkdtemp(dir=self.file.parent)  # with no draft of an earlier launch
        folders = {"XDG_CACHE_HOME": str(self.cache), "XDG_STATE_HOME": state}
        return Terminal(*self.program, *words, size=SIZE, **folders)

    def uncached(self) -> "Subject":
        return replace(self, cache=Path(tempfile.mkdtemp(dir=self.file.parent)))

    def in_short_file(self) -> "Subject":
        return replace(self, file=short_copy(self.file, self.vault))

    def released(self) -> "Subject | None":
        program = os.environ.get("LEVDES_RELEASE")
        cache = self.file.with_name("release-cache")
        return replace(self, program=[program], cache=cache) if program else None


def settle(terminal: Terminal, at_most: float = 600) -> None:
    """Waits until the workers are idle, or for so many seconds."""
    pid, deadline = terminal.process.pid, time.monotonic() + at_most
    while time.monotonic() < deadline:
        before, until = cpu_seconds(pid), time.monotonic() + 1
        while time.monotonic() < until:
            terminal.read(0.1)
        if abs(cpu_seconds(pid) - before) < 0.03:
            return


def seconds_until(terminal: Terminal, keys: str, sign: str) -> float:
    started = time.perf_counter()
    terminal.send(keys)
    terminal.until(sign)
    return time.perf_counter() - started


def seconds_to_walk(subject: Subject) -> float:
    """Ctrl+T is pressed as soon as the app has drawn anything."""
    started = time.perf_counter()
    with subject.launch() as terminal:
        terminal.until("source")
        seconds_until(terminal, WALK, "Welcome")
        return time.perf_counter() - started


def seconds_to_start_crawl(file: Path) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, ORACLE, "load", "--cold", file], stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def measure_walk(subject: Subject) -> None:
    files = {"a short file": subject.in_short_file(), subject.file.name: subject}
    ours: dict[str, list[float]] = {what: [] for what in files}
    theirs = []
    for _ in range(3):
        for what, opened in files.items():
            ours[what].append(seconds_to_walk(opened.uncached()))
        if ORACLE.exists() and subject.game == CRAWL:
            theirs.append(seconds_to_start_crawl(subject.file))
    for what, taken in ours.items():
        figure = f"{statistics.median(taken):.2f} s in {what}"
        if theirs:
            ratio = statistics.median(taken) / statistics.median(theirs)
            figure += f", {ratio:.2f}x the game's first start"
        report("launch to walk, no cache", figure)
    seconds_to_walk(subject)  # which fills the cache
    for what, new in ("no cache", subject.uncached), ("cached", lambda: subject):
        walks = [first_and_second_walk(new(), seed) for seed in range(1, 6)]
        first, second = map(statistics.median, zip(*walks, strict=True))
        report(f"first walk after 5 s, {what}", f"{first:.2f} s, and a second one {second:.2f} s")


def first_and_second_walk(subject: Subject, seed: int) -> tuple[float, float]:
    """Of the same level. Its seed matters: a level may take one try, or a dozen."""
    with subject.launch("--seed", seed) as terminal:
        terminal.until(f"seed {seed}")
        settle(terminal, at_most=5)
        first = seconds_until(terminal, WALK, "Welcome")
        seconds_until(terminal, WALK, "source")
        return first, seconds_until(terminal, WALK, "Welcome")


def in_words(sizes: list[float]) -> str:
    return f"{sum(sizes):.0f} MB ({' + '.join(f'{size:.0f}' for size in sizes)})"


def megabytes_after_rerolls(terminal: Terminal, seeds: range) -> list[float]:
    for seed in seeds:
        seconds_until(terminal, REROLL, f"seed {seed}")
    return megabytes_each(terminal.process.pid)


def measure_memory(subject: Subject) -> None:
    """Of the app and all its workers, from a launch with nothing cached."""
    with subject.uncached().launch() as terminal:
        with PeakMemory(terminal.process.pid) as peak:
            terminal.until("seed 1")
            settle(terminal)
        report("memory, peak to first idle", f"{peak.megabytes:.0f} MB")
        report("sent while idle for 5 s", f"{len(terminal.until_quiet(5))} bytes")
        half = megabytes_after_rerolls(terminal, range(2, 502))
        whole = megabytes_after_rerolls(terminal, range(502, 1002))
        report("memory after 1,000 rerolls", f"{in_words(whole)}, {sum(half):.0f} MB after 500")
        for keys, sign in (GALLERY, "seeds "), ("q", "source"), (WALK, "Welcome"):
            seconds_until(terminal, keys, sign)
        report("memory in a walk", in_words(megabytes_each(terminal.process.pid)))
        seconds_until(terminal, WALK, "source")
        with PeakMemory(terminal.process.pid) as peak:
            seconds_until(terminal, OTHER_PANE + THREAT, "closes")
            settle(terminal)
        report("memory, peak finding peers", f"{peak.megabytes:.0f} MB")
        seconds_until(terminal, THREAT, "source")
        with PeakMemory(terminal.process.pid) as peak:
            terminal.send(f"{OTHER_PANE}{END}.")  # an edit, which sets the check going again
            settle(terminal)
        after = in_words(megabytes_each(terminal.process.pid))
        report("memory after all, and an edit", f"{after}, {peak.megabytes:.0f} MB at the peak")
        with PeakMemory(terminal.process.pid) as peak:
            seconds_until(terminal, MAPS, "Maps")
            terminal.send("monster:orc priest\r")
            settle(terminal)
        report("memory, peak of a first search", f"{peak.megabytes:.0f} MB")
    if release := subject.released():
        with release.launch() as terminal:
            terminal.until("seed 1")
            settle(terminal)
            theirs = megabytes_after_rerolls(terminal, range(2, 1002))
        ratio = sum(whole) / sum(theirs)
        report("the release, after rerolls", f"{in_words(theirs)}; ours is {ratio:.2f}x that")


def key_to_preview_ms(terminal: Terminal, vault: MapSource) -> tuple[float, float]:
    """Types an altar into the map until the preview draws it. Gives the median and the 95%."""
    terminal.until("seed 1")
    terminal.send(DOWN * (vault.rows[len(vault.rows) // 2].line - vault.line) + END)
    settle(terminal)
    taken = []
    for _ in range(100):
        taken.append(seconds_until(terminal, "C", "m_") * 1000)
        terminal.until_quiet(0.05)
        terminal.send(BACKSPACE)
        terminal.until_quiet(0.05)
    terminal.send(UP * (vault.rows[len(vault.rows) // 2].line - vault.line))
    return statistics.median(taken), sorted(taken)[94]


def letter_cost(terminal: Terminal, times: int = 80) -> tuple[float, float]:
    """Types into a comment. Gives the CPU ms of the app and its workers, and bytes, a letter."""
    terminal.send(f"{END}\r# ")
    settle(terminal)
    before, sent = cpu_seconds(terminal.process.pid), []
    for index in range(times):
        terminal.send("a" if index % 40 < 20 else BACKSPACE)
        sent.append(len(terminal.read(1) + terminal.until_quiet(0.08)))
    return (cpu_seconds(terminal.process.pid) - before) / times * 1000, statistics.median(sent)


def measure_keys(subject: Subject) -> None:
    with subject.launch() as terminal:
        median, most = key_to_preview_ms(terminal, subject.vault)
        cpu, sent = letter_cost(terminal)
    figure = f"median {median:.1f} ms, 95% within {most:.1f} ms"
    if release := subject.released():
        with release.launch() as terminal:
            theirs, _ = key_to_preview_ms(terminal, subject.vault)
        figure += f", {median / theirs:.2f}x the release's median"
    report("key to updated preview", figure)
    with subject.in_short_file().launch() as terminal:
        terminal.until("seed 1")
        short_cpu, _ = letter_cost(terminal)
    report("CPU per typed letter", f"{cpu:.1f} ms, {cpu / short_cpu:.2f}x that in a 200-line file")
    report("sent per typed letter", f"{sent:.0f} bytes")


def launch_ms(terminal_for: Callable[[], Terminal], sign: str) -> float:
    started = time.perf_counter()
    with terminal_for() as terminal:
        terminal.until(sign)
        return (time.perf_counter() - started) * 1000


def measure_launch(subject: Subject) -> None:
    minimal_app = partial(Terminal, sys.executable, "-c", MINIMAL_APP, size=SIZE)
    seconds_to_walk(subject)  # which fills the cache
    pairs = [
        (launch_ms(subject.launch, "seed 1"), launch_ms(minimal_app, "painted")) for _ in range(9)
    ]
    ours, minimal = map(statistics.median, zip(*pairs, strict=True))
    report("launch to first preview", f"{ours:.0f} ms, {ours / minimal:.2f}x a minimal app")


FIGURES = {
    "walk": measure_walk,
    "launch": measure_launch,
    "keys": measure_keys,
    "memory": measure_memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=", ".join(FIGURES))
    parser.add_argument("--game", type=Path, default=CRAWL)
    args = parser.parse_args()
    if unknown := set(args.figures) - set(FIGURES):
        parser.error(f"there is no figure '{min(unknown)}'")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed levdes is compiled
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = f"{folder}/config"
        big = Path(shutil.copy(next(args.game.rglob("float.des")), folder))
        subject = Subject(LEVDES, big, args.game, ordinary_vault(big), Path(folder, "cache"))
        print(f"{subject.vault.name} in {big.name}, on a terminal of {SIZE[0]}x{SIZE[1]}")
        for name in args.figures or FIGURES:
            FIGURES[name](subject)


if __name__ == "__main__":
    main()
