"""An installed levdes runs every command from another folder, with nothing from the checkout.

To try another Python: CI=true PYTHON_FOR_TESTS=python3.15 pytest tests/test_install.py
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from levdes.cli import COMMANDS
from levdes.report.formats import formats_for
from tests.cli.running import LEVDES
from tests.lsp.client import Client
from tests.lsp.test_server import CLOSET
from tests.needs import ROOT, needs, needs_unix
from tests.widgets.terminal import Terminal

SHOWS = """
from levdes.core import locations
print(sorted(path.stem for path in locations.shipped("themes").iterdir()))
print(locations.shipped("examples"))
"""
ONE_MAP = "--map tour_flooded_shrine"
RUNS = {
    "render": f"tour.des {ONE_MAP} --view level --game none",
    "stats": f"tour.des {ONE_MAP} --rolls 5 --game none",
    "check": "hut.des --game none",
    "diff": "hut.des wet.des --game none",
    "find": "wet.des --feature deep_water --game none",
    "mapstat": "hut.des --games 1 --game none",
    "dungeon": "dungeon.def",
}
installs = needs(False, "builds and installs levdes, which takes the network; set CI=true for it")


def run(*words):
    done = subprocess.run(list(map(str, words)), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert b"Warning" not in done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    top = tmp_path_factory.mktemp("environment")
    run(os.environ.get("PYTHON_FOR_TESTS", sys.executable), "-m", "venv", top)
    return top


@pytest.fixture(scope="module", params=["wheel", "git"])
def scripts(request, environment):
    """The folder of the installed programs. The git URL gives the last commit."""
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    pip = scripts / "python", "-m", "pip", "--quiet"
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", environment, ROOT)
        (source,) = environment.glob("*.whl")
    run(*pip, "install", source)
    yield scripts
    run(*pip, "uninstall", "--yes", "levdes")


@pytest.fixture
def levdes(scripts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PYTHONWARNINGS", "error::DeprecationWarning,error::SyntaxWarning")
    themes, examples = run(scripts / "python", "-c", SHOWS).decode().splitlines()
    assert themes == str(sorted(path.stem for path in (ROOT / "themes").iterdir()))
    assert Path(examples).is_relative_to(scripts.parent)
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True)
    Path("hut.des").write_text(CLOSET)
    Path("wet.des").write_text(CLOSET.replace("x.x.x", "x..wx"))
    return scripts / "levdes"


def test_no_command_is_forgotten():
    assert {*RUNS, "lsp"} == set(COMMANDS)


@installs
def test_an_install_runs_every_command(levdes, request):
    for command, words in RUNS.items():
        formats = ["text", "json"] if command == "dungeon" else formats_for(command)
        for name in formats if "wheel" in request.node.name else ["text"]:
            assert run(levdes, command, *words.split(), "--format", name), (command, name)
    assert run(levdes, "dungeon", "--compile", "dungeon.def")
    assert b"Token.Keyword" in run(levdes.with_name("pygmentize"), "-f", "raw", "tour.des")

    editor = Client("--game", "none", levdes=[levdes])
    editor.open(Path.cwd() / "hut.des", CLOSET)
    editor.findings(lambda rules: "closet" in rules)
    assert editor.leave() == (0, "")


@installs
def test_an_install_rolls_as_the_checkout_does(levdes):
    words = "render", "tour.des", "--map=*", "--count=3", "--game=none", "--format=json"
    rolls = json.loads(run(levdes, *words))["rolls"]
    assert rolls and not any(roll["approximate"] for roll in rolls)
    assert rolls == json.loads(run(*LEVDES, *words))["rolls"]


@installs
@needs_unix("a pty")
def test_an_install_opens_the_tour_and_walks_it(levdes):
    with Terminal(levdes, "--game", "none") as terminal:
        terminal.until("tour_flooded_shrine (1/")
        terminal.send("\x14")
        terminal.until("Explore")
        terminal.send("\x11")
        terminal.until("\x1b[?1049l")
        assert terminal.process.wait(30) == 0
