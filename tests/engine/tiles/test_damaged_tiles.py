"""Whatever a checkout's lists and code say of tiles, each cell is drawn or has a note."""

import re
import shutil

import pytest
from hypothesis import given, settings

from levdes.engine.game.model.folder import folder_at
from levdes.engine.game.readers.source_files import SourceFiles
from levdes.engine.game.readers.tile_data import read_tile_choices
from levdes.engine.tiles.tile_map import TileMap
from levdes.engine.tiles.tileset import Tileset
from levdes.pictures.png_drawing import tile_png
from tests.damage import CHANCES, damaging
from tests.engine.game.checkouts import write
from tests.engine.game.tiled_checkout import FILES, game_at, rolled, tiled_checkout

EVERY_DIRECTIVE = """
    %back_sdir art
    %back blue grey
    %texture green
    %rim 1
    %pal 250 200 0 = 1 2 3 200
    %hue 120 0
    %lum 120 -10
    %desat 0
    %alpha 128
    %mirror_horizontal
    dot WALL_ODD
    %syn WALL_STRANGE
    %start
    %blank 32 32
    %compose dot
    %compose tall
    %finish WALL_STACKED
    %resetcol
    %corpse 1
    %repeat WALL_ODD WALL_FLAT
    %include dc-more.txt
"""
MORE = {
    "rltiles/dc-wall.txt": FILES["rltiles/dc-wall.txt"] + EVERY_DIRECTIVE,
    "rltiles/dc-more.txt": "red WALL_MORE\n",
    "rltiles/dc-player.txt": FILES["rltiles/dc-player.txt"] + "red DRACO_BASE\nblue\ngreen\n",
    "monster-type.h": "enum monster_type { MONS_DRACONIAN, MONS_RED_DRACONIAN, MONS_NEWT };",
    "dat/mons/red.yaml": 'name: red draconian\nglyph: {char: "d", colour: red}\n',
}
TABLE = """{ MONS_NEWT, '"', GREEN, "newt", MONS_NEWT, MONS_NEWT, SIZE_BIG, MON_SHAPE_SNAKE,
    {TILEP_MONS_NEWT, TVARY_MOD} },"""
HEADERS = """
MONS:  newt, troll, newt simulacrum, red draconian
ITEM:  potion of tea, rake randart, gold q:3, newt corpse
KFEAT: S = book shop
KFEAT: ^ = web trap
SUBST: a = c, u = c, v = c, y = c, D = +
"""
LOOKS = "TILE: a = wall_strange, u = wall_stacked, v = wall_flat, y = wall_more, D = curtain"
ROWS = "xcauvyG\n+++.DDS\n1234^^.\ndefg..."


@pytest.fixture(scope="module", params=["yaml", "table"])
def sound(request, tmp_path_factory):
    source = tiled_checkout(tmp_path_factory.mktemp("sound"))
    write(source, MORE)
    game = game_at(source)
    rolls = [rolled(game, LOOKS + HEADERS, ROWS, place) for place in ("D:9", "Garden:1")]
    if request.param == "yaml":
        return game, rolls, [name for name in FILES | MORE if name.startswith("rltiles")]
    shutil.rmtree(source / "dat" / "mons")
    write(source, {"mon-data.h": TABLE})
    code = "tilepick.cc tileview.cc mon-data.h monster-type.h branch-data.h art-data.txt"
    return game, rolls, code.split()


def notes_of(game, rolls):
    choices = read_tile_choices(SourceFiles(folder_at(game.source)))
    tileset, notes = Tileset(game, game.source / "rltiles", choices), []
    for roll in rolls:
        tiles = TileMap(tileset, roll)
        png = tile_png(tiles, dict.fromkeys(tiles.ground, (".", "white")), ())
        assert png.data.startswith(b"\x89PNG")
        notes += png.notes
    return notes, tileset.problems


def test_the_sound_checkout_has_no_bad_line(sound):
    assert notes_of(*sound[:2])[1] == []


def test_a_monster_whose_name_is_cut_short_is_left_out(tmp_path):
    source = tiled_checkout(tmp_path)
    shutil.rmtree(source / "dat" / "mons")
    write(source, {"mon-data.h": TABLE.replace('"newt"', '"newt')})
    assert read_tile_choices(SourceFiles(folder_at(source)))["monsters"] == {}


@settings(max_examples=settings().max_examples // 2)
@given(chance=CHANCES)
def test_a_damaged_checkout_is_drawn_and_its_bad_lines_are_named(sound, chance):
    game, rolls, names = sound
    with damaging(game.source, names, chance):
        _, problems = notes_of(game, rolls)
    assert all(re.match(r"rltiles/dc-\w+\.txt:\d+: \S+ \w+ ", each) for each in problems)
