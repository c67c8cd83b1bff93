"""How diff, find and the language server grow with their input: python -m benchmarks.growth

Each is given a file of 200 maps, and one of 2,000. The maps are small and need no game, so that
what grows with the square of a file's length is not hidden behind the time of their rolls.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tests.cli.running import LEVDES
from tests.lsp.client import Client

USUAL_MAPS = 200
EDITS = 5
_KINDS = [
    *["DEPTH: D:3\nMONS: orc\nSUBST: ? = w.1"] * 5,
    "DEPTH: D:3\nMONS: orc\nSUBST: ? = w.1\nSUBST: Z = .",  # it has a finding
    "DEPTH: D:4\nMONS: orc\nSUBST: ? = 1\nITEM: dagger",  # and so has this
    "DEPTH: D:3\n: if crawl.coinflip() then\nKMONS: ? = orc\n: else\nSUBST: ? = .\n: end",
    "DEPTH: D:3\nSUBVAULT: ? : room_{ten}",
    "TAGS: room_{ten} unrand\nMONS: orc",
]
_LAST = "NAME: last\nDEPTH: D:3\nMAP\nx@x\nx&x\nxxx\nENDMAP\n"
"""It alone has an undefined glyph, which tells that the whole file has been checked."""


class Cost(NamedTuple):
    seconds: float
    """Of CPU, in all its processes."""
    megabytes: float
    """The peak of its largest process."""


def vaults(count: int) -> str:
    maps = []
    for n in range(count):
        headers = _KINDS[n % len(_KINDS)].format(ten=n // len(_KINDS))
        rows = "1" if "TAGS" in headers else "x@x\nx?x\nxxx"
        maps.append(f"NAME: map_{n}\n{headers}\nMAP\n{rows}\nENDMAP\n\n")
    return "".join(maps) + _LAST


def run(*words: object) -> None:
    command = [*LEVDES, *map(str, words), "--game", "none", "--jobs", "1"]
    assert subprocess.run(command, stdout=subprocess.DEVNULL).returncode in (0, 1)


def diff(path: Path) -> None:
    """One map in ten has another monster."""
    edited = path.with_suffix(".new")
    edited.write_text(path.read_text().replace("D:4\nMONS: orc", "D:4\nMONS: rat"))
    run("diff", path, edited)


def find(path: Path) -> None:
    run("find", "--monster", "orc", path)


def language_server(path: Path) -> None:
    """Opens the file, waits for all its findings, and then edits it and asks about it."""
    client, text = Client("--game", "none"), path.read_text()
    client.open(path, text)
    client.findings(until=lambda rules: "undefined-glyph" in rules)
    for n in range(1, EDITS + 1):
        client.change(text.replace("MONS: orc", "\n" * n + "MONS: rat\nKFEAT: Z", 1))
        client.findings(until=lambda rules: "undefined-glyph" in rules)
        client.at("completion", "MONS: ra")
        client.at("hover", "NAME: ma")
        client.at("definition", "? : room")
        client.at("references", "TAGS: room", context={"includeDeclaration": True})
        client.of_document("documentSymbol")
        client.of_document("semanticTokens/full")
    client.leave()


def cost_of(work: Callable[[Path], None], path: Path) -> Cost:
    """In a process of its own, since the system reports only the totals of all that one started."""
    if not (child := os.fork()):
        try:
            work(path)
            os._exit(0)
        except BaseException as error:
            print(f"{work.__name__} failed: {error!r}", flush=True)
            os._exit(1)
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit(1)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> None:
    steps = [("diff", diff), ("find, first", find), ("find, again", find), ("lsp", language_server)]
    with tempfile.TemporaryDirectory() as top:
        os.environ["XDG_CACHE_HOME"] = f"{top}/cache"
        paths = [Path(top, str(count), "vaults.des") for count in (USUAL_MAPS, 10 * USUAL_MAPS)]
        for path in paths:
            path.parent.mkdir()
            path.write_text(vaults(int(path.parent.name)))
        for name, work in steps:
            if any(map(name.startswith, sys.argv[1:] or [""])):
                once, tenfold = (cost_of(work, path) for path in paths)
                print(
                    f"{name:<14}{once.seconds:5.1f} s and {once.megabytes:3.0f} MB; at ten times,"
                    f" {tenfold.seconds / once.seconds:4.1f}x the time"
                    f" and {tenfold.megabytes / once.megabytes:.1f}x the memory",
                    flush=True,
                )


if __name__ == "__main__":
    main()
