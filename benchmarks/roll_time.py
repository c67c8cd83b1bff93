"""Where the time of a checked roll goes: python -m benchmarks.roll_time

It checks every fourth map of the game's variable/ twice in this process, and samples the stack
during the second pass. So reading the game, parsing and building layouts are left out.
"""

import os
import signal
import time
from collections import Counter
from pathlib import Path
from types import FrameType

from levdes.engine.checks.checker import check_map
from levdes.engine.checks.settings import Settings
from levdes.service.document import Document
from levdes.service.workspace import Workspace
from tests.needs import CRAWL

PARTS = {
    "engine/lua/values": "converting arguments",
    "engine/lua/": "Lua itself",
    "engine/natives/": "headers and other natives",
    "engine/roll/transforms": "transforms and subvaults",
    "engine/roll/subvaults": "transforms and subvaults",
    "engine/roll/apply_legend": "reading the legend",
    "engine/runtime/": "starting and ending a roll",
    "engine/checks/rules/": "the rules",
    "engine/checks/facts/": "the rules",
    "engine/checks/": "choosing the next roll",
}
"""A moment belongs to the innermost of these on the stack."""


class Sampler:
    def __init__(self) -> None:
        self.seconds = Counter[str]()
        self._last = time.thread_time()

    def sample(self, _: int, frame: FrameType | None) -> None:
        """A signal waits until Lua calls Python, so each counts for all the time since the last."""
        before, self._last = self._last, time.thread_time()
        while frame:
            path = frame.f_code.co_filename
            if part := next((part for key, part in PARTS.items() if key in path), None):
                self.seconds[part] += self._last - before
                return
            frame = frame.f_back


def main() -> None:
    folder = next(Path(os.environ.get("CRAWL_TRUNK", CRAWL)).rglob("dat/des/variable"))
    workspace, settings = Workspace(), Settings(thorough=False)
    rollers = [workspace.open(Document(p.read_text(), p)) for p in sorted(folder.glob("*.des"))]
    maps = [(roller, source) for roller in rollers for source in roller.file.maps[::4]]
    for roller, source in maps:
        check_map(roller, source.name, settings)
    for kind, has_lua in (("with Lua", True), ("without", False)):
        sampler = Sampler()
        signal.signal(signal.SIGPROF, sampler.sample)
        signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
        chosen = (
            (roller, s.name) for roller, s in maps if has_lua == ("lua:" in s.text or bool(s.lua()))
        )
        rolls = sum(check_map(roller, name, settings).rolls for roller, name in chosen)
        signal.setitimer(signal.ITIMER_PROF, 0)
        total = sampler.seconds.total()
        print(f"maps {kind}: {1000 * total / rolls:.2f} ms for each of {rolls:,} rolls")
        for part, seconds in sampler.seconds.most_common():
            print(f"  {seconds / total:4.0%} {part}")


if __name__ == "__main__":
    main()
