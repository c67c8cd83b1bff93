import io

import pytest
from PIL import Image

from levdes.engine.game.game import Game
from levdes.engine.tiles.tile_sheet import Load, Recolouring
from levdes.pictures.png import picture_png
from levdes.pictures.tile_images import TileImages, recoloured
from tests.engine.game import tiled_checkout as art
from tests.engine.game.tiled_checkout import game_at, rolled, tiled_checkout


@pytest.fixture
def source(tmp_path):
    return tiled_checkout(tmp_path)


def drawn(game, headers, rows, **options):
    png = picture_png(rolled(game, headers, rows, "D:1"), game, **options)
    return png, Image.open(io.BytesIO(png.data))


def test_floor_then_feature_then_item_then_monster(source):
    headers = "FTILE: G = floor_lawn\nKITEM: d = potion of tea\nKITEM: 1 = rake\nKMONS: 1 = troll"
    png, image = drawn(game_at(source), headers, "Gdx\n  1")
    assert (png.size, image.size, png.notes) == ((96, 64), (96, 64), ())
    spots = [(2, 2), (16, 16), (34, 2), (48, 16), (80, 8), (80, 24), (80, 48), (16, 48)]
    assert [image.getpixel(spot) for spot in spots] == [
        *(art.GREEN, art.GOLD),  # a statue on its own floor
        *(art.BLUE, art.GOLD),  # a label on a potion
        *(art.BROWN, art.RED, art.RED),  # a tall monster reaches into the wall above
        (0, 0, 0),
    ]


def test_a_colour_recolours_the_picture_and_a_mark_frames_it(source):
    headers = "FTILE: . = floor_lawn\nCOLOUR: . = blue"
    _, image = drawn(game_at(source), headers, "..", marked=[(1, 0)])
    assert image.getpixel((0, 0)) == image.getpixel((48, 16)) == (0, 0, 120)
    assert image.getpixel((32, 0)) == (255, 64, 255)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.unlink(), "is missing"),
        (lambda file: file.write_bytes(file.read_bytes()[:50]), "is no readable PNG file"),
        (lambda file: Image.new("RGB", (300, 1)).save(file), "is over 256 pixels"),
    ],
)
def test_a_bad_picture_is_named_and_its_glyph_is_drawn(source, damage, cause):
    damage(source / "rltiles" / "art" / "brown.png")
    png, image = drawn(game_at(source), "FTILE: x = floor_lawn", ".x")
    assert png.notes[0] == f"rltiles/art/brown.png {cause}"
    assert png.notes[1].endswith("in 1 of the cells, first at 1,0")
    assert len(image.crop((32, 0, 64, 32)).getcolors()) == 2


def test_with_no_tiles_it_draws_the_console_picture_and_says_why():
    png, image = drawn(Game(), "COLOUR: x = lightred", "x")
    assert "no game folder is in use" in png.notes[0]
    assert {colour for _, colour in image.getcolors()} == {(0, 0, 0), (255, 85, 85)}


@pytest.mark.parametrize(
    ("colour", "change", "result"),
    [
        ((200, 100, 0, 9), Recolouring(hues=((30, 210),)), (0, 100, 200, 9)),
        ((200, 100, 0, 9), Recolouring(hues=((31, 210),)), (200, 100, 0, 9)),
        ((200, 0, 1, 9), Recolouring(greyed=(0,)), (200, 200, 200, 9)),
        ((102, 102, 102, 9), Recolouring(lightness=((0, -20),)), (51, 51, 51, 9)),
        (
            (0, 0, 0, 255),
            Recolouring((((0, 0, 0, 255), (1, 2, 3, 255)),), opacity=51),
            (1, 2, 3, 51),
        ),
    ],
)
def test_recolouring_goes_by_the_exact_hue(colour, change, result):
    assert recoloured(colour, change) == result


def test_an_outline_is_one_black_pixel_wide(source):
    image = TileImages(source / "rltiles").image((Load(("art/dot",)), "outline"))
    assert [image.getpixel((x, 16)) for x in (10, 11, 12)] == [
        (0, 0, 0, 0),
        (0, 0, 0, 255),
        (*art.GOLD, 255),
    ]


def test_a_list_names_no_picture_outside_its_folder(source):
    images = TileImages(source / "rltiles" / "art")
    paths = ("../art/dot", str(source / "rltiles" / "art" / "dot"))
    assert images.image((Load(paths),)) is None
