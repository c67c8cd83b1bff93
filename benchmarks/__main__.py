"""Runs every benchmark that this machine has the games for: make bench"""

import os
import subprocess
import sys

from benchmarks.timing import released_levdes
from tests.needs import CRAWL

if not CRAWL.is_dir():
    sys.exit("The benchmarks run on the game's own vaults: apt-get install crawl")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed levdes is compiled.
os.environ["LEVDES_RELEASE"] = released_levdes()
for name, *words in (
    ["commands"],
    ["roll_time"],
    ["growth"],
    ["check_speed"],
    ["app"],
    ["cycles", "--cycles", "300"],
    ["level_cost"],
    ["levels", str(CRAWL), "--every", "10"],
):
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *words], check=True)
if trunk := os.environ.get("CRAWL_TRUNK"):
    print("\ntiles", flush=True)
    subprocess.run([sys.executable, "-m", "benchmarks.tiles", trunk], check=True)
