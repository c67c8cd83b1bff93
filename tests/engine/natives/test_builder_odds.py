"""Each sample map gives every cell the odds that the real game gives it."""

import json
import subprocess
from math import sqrt
from pathlib import Path

import pytest

from levdes.core.dice import Seed
from levdes.engine.game.finder import find_game
from levdes.engine.maps.roller import Roller
from levdes.engine.maps.tally import tally
from levdes.engine.syntax.parser import read_file
from tests.engine.rolling import loaded
from tests.needs import CRAWL, SHARED, needs_crawl, needs_shared

pytestmark = [needs_shared, needs_crawl]

PATH = Path(__file__).with_name("builder.des")
SAMPLES = read_file(PATH)
ROLLS = 400
DEVIATIONS = 4.6
"""Among some 8,000 comparisons, chance alone reaches about 4."""


@pytest.fixture(scope="module")
def survey():
    command = [SHARED / "tools" / "crawl-oracle", "survey", PATH, "-n", str(ROLLS)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["maps"]


@pytest.fixture(scope="module")
def roller():
    return Roller(SAMPLES, loaded(find_game(None, game=str(CRAWL))))


@pytest.mark.parametrize("name", [source.name for source in SAMPLES.maps])
def test_odds_match_the_game(name, survey, roller):
    real, ours = survey[name], tally(roller, name, Seed(1), None, ROLLS)
    assert (real["rolls"], ours.built) == (ROLLS, ROLLS)
    for (x, y), counts in ours.glyphs.items():
        theirs = real["cells"].get(f"{x},{y}") or {real["rows"][y][x]: ROLLS}
        for glyph in {*counts, *theirs}:
            here, there = counts[glyph], theirs.get(glyph, 0)
            spread = sqrt((here + there) * (1 - (here + there) / (2 * ROLLS)))
            assert abs(here - there) <= DEVIATIONS * spread, (x, y, glyph)
