import pytest
from PIL import Image

from tests.cli.running import answer, levdes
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


def test_png_is_written_for_each_roll(lawn, game, tmp_path):
    done = levdes("render", lawn, "--game", game, "--count", 2, "-o", tmp_path / "a.png")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split() == [str(tmp_path / f"a-lawn-{seed}.png") for seed in (1, 2)]
    with Image.open(tmp_path / "a-lawn-2.png") as image:
        assert (image.size, image.getpixel((0, 0))) == ((96, 64), (0, 120, 0))


def test_png_of_a_level_with_no_tiles_says_why(lawn, tmp_path):
    lawn.write_text(LAWN.replace("Garden", "D:2"))
    words = ("--game", "none", "--view", "level", "--format", "png", "-o", tmp_path / "a.png")
    done = levdes("render", lawn, *words)
    assert done.returncode == 0
    assert "no game folder is in use" in done.stderr
    with Image.open(tmp_path / "a.png") as image:
        assert image.width > 14 * 20


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "lawn.des"], "not a PNG file"),
        (["-o", "nowhere/a.png"], "nowhere"),
        (["-o", "a.png", "--format", "json"], "-o is for pictures"),
        (["--format", "png", "--count", 2], "need -o FILE"),
    ],
)
def test_a_picture_with_nowhere_to_go_is_refused(lawn, game, words, message):
    done = levdes("render", lawn, "--game", game, *words, cwd=lawn.parent)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert lawn.read_text() == LAWN
