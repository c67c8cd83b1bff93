"""An installed levdes does its main job from any folder, with nothing from the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.needs import ROOT, needs

SHOWS = """
from levdes.core import locations
print(sorted(path.stem for path in locations.shipped("themes").iterdir()))
print(locations.shipped("examples") / "tour.des")
"""


def run(*words, **options):
    words = [str(word) for word in words]
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


@needs(False, "builds and installs a wheel, which takes the network; set CI=true to run it")
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_has_its_lua_themes_examples_and_lexer(route, tmp_path):
    pip, site = [sys.executable, "-m", "pip", "--quiet"], tmp_path / "site"
    if route == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (source,) = tmp_path.glob("*.whl")
    else:
        source = f"git+{ROOT.as_uri()}"
    run(*pip, "install", "--no-deps", "--target", site, source)
    there = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}

    themes, tour = run(sys.executable, "-c", SHOWS, **there).splitlines()
    assert themes == str(sorted(path.stem for path in (ROOT / "themes").iterdir()))
    assert tour.startswith(str(site))
    shutil.copy(tour, tmp_path)
    words = "check", "tour.des", "--game", "none", "--strict", "--format", "json"
    report = json.loads(run(sys.executable, site / "bin" / "levdes", *words, **there))
    assert report["maps"]
    assert not any(each["approximate"] for each in report["maps"])
    assert "Token.Keyword" in run(
        sys.executable, "-m", "pygments", "-f", "raw", "tour.des", **there
    )
