import pytest

from tests.cli.running import answer
from tests.engine.game.tiled_checkout import tiled_checkout

LAWN = """\
NAME:   lawn
DEPTH:  Garden
KMONS:  1 = newt
KITEM:  d = rake tile:pot_tea
COLOUR: c = fire
FTILE:  1 = floor_rug
MAP
c1d
.x
ENDMAP
"""


@pytest.fixture
def lawn(tmp_path):
    path = tmp_path / "lawn.des"
    path.write_text(LAWN)
    return path


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return tiled_checkout(tmp_path_factory.mktemp("tiles"))


def test_json_has_each_cells_colour_and_tiles(lawn, game):
    (roll,) = answer("render", lawn, "--game", game, "--era", "modern")[1]["rolls"]
    assert roll["colours"] == [["fire", "green", "green"], ["green", "red", None]]
    assert roll["tiles"] == [
        ["wall_hedge", "floor_rug", "floor_lawn"],
        ["floor_lawn", "wall_normal", None],
    ]
    assert roll["floor_tiles"][0] == ["floor_lawn", "floor_rug", "floor_lawn"]
    assert [thing["tile"] for thing in roll["monsters"] + roll["items"]] == ["mons_newt", "pot_tea"]


def test_json_with_no_checkout_has_the_tiles_that_the_map_sets(lawn):
    lawn.write_text(LAWN.replace("Garden", "D:2"))
    (roll,) = answer("render", lawn, "--game", "none")[1]["rolls"]
    assert roll["tiles"] == roll["floor_tiles"] == [[None, "floor_rug", None], [None] * 3]
    assert [thing["tile"] for thing in roll["monsters"] + roll["items"]] == [None, "pot_tea"]
