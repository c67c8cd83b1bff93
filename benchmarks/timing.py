"""Times a command, and finds the release that ours is compared with."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping
from typing import NamedTuple

from tests.needs import ROOT

RELEASE = "6d7bd32"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """At the peak of its largest process."""


def cost(*command: object, env: Mapping[str, object] | None = None) -> Cost:
    environment = {**os.environ, **{name: str(value) for name, value in (env or {}).items()}}
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):  # 1 only says that there are findings
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - started, cpu_seconds, usage.ru_maxrss / 1024)


def median_seconds(*command: object, times: int = 9) -> float:
    return statistics.median(cost(*command).seconds for _ in range(times))


def report(what: str, figure: str) -> None:
    print(f"{what:<33} {figure}", flush=True)


def released_levdes() -> str:
    """LEVDES_RELEASE, or else an install of that commit, which is made from git's history."""
    if given := os.environ.get("LEVDES_RELEASE"):
        return given
    home = ROOT / ".venv" / "release"
    if not (home / "bin" / "levdes").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        wanted = f"git+{ROOT.as_uri()}@{RELEASE}"
        subprocess.run([home / "bin" / "pip", "install", "--quiet", wanted], check=True)
    return str(home / "bin" / "levdes")
