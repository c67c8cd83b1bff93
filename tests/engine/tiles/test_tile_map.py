from dataclasses import replace

import pytest

from levdes.engine.roll.drawn import Drawn
from levdes.engine.tiles.tile_map import TileMap, tile_names
from levdes.engine.tiles.tileset import tileset_of, why_no_tiles
from tests.engine.game.tiled_checkout import game_at, rolled, tiled_checkout


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return game_at(tiled_checkout(tmp_path_factory.mktemp("tiles")))


def names(game, headers, row, place="D:1"):
    found = tile_names(rolled(game, headers, row, place), game)
    return [found[x, 0][0] for x in range(len(row))]


def pictures(layers):
    """The file of each picture, cell by cell."""
    return [[tile.recipe[0].paths[-1] for tile in layers[cell]] for cell in sorted(layers)]


def tile_map(game, headers, *rows):
    return TileMap(tileset_of(game), rolled(game, headers, "\n".join(rows)))


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("D:1", ["floor_normal", "wall_normal", "wall_stone", "wall_stone"]),
        ("D:9", ["floor_normal", "wall_deep", "wall_stone", "wall_stone"]),
        ("Garden:1", ["floor_lawn", "wall_normal", "wall_hedge", "wall_stone"]),
    ],
)
def test_the_checkouts_code_picks_a_branchs_floor_and_walls(game, place, expected):
    assert names(game, "", ".xcc", place) == expected


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ("FTILE: .xc = floor_rug", ["floor_rug", "wall_normal", "wall_stone"]),
        ("RTILE: .xc = wall_hedge", ["floor_normal", "wall_hedge", "wall_stone"]),
        ("TILE: .xc = wall_hedge", ["wall_hedge", "wall_hedge", "wall_hedge"]),
        ("TILE: .c = wall_deep\nFTILE: . = floor_rug", ["floor_rug", "wall_normal", "wall_deep"]),
        ("TILE: .xc = none", ["floor_normal", "wall_normal", "wall_stone"]),
        ("LFLOORTILE: floor_rug\nLROCKTILE: wall_hedge", ["floor_rug", "wall_hedge", "wall_stone"]),
        ("COLOUR: .xc = red", ["floor_normal", "wall_normal", "wall_stone_red"]),
        ("COLOUR: c = fire", ["floor_normal", "wall_normal", "wall_stone_red"]),
        (
            "COLOUR: .x = blue\nFTILE: . = floor_lawn",
            ["floor_lawn_blue", "wall_normal", "wall_stone"],
        ),
    ],
)
def test_a_maps_own_tiles_and_colours(game, headers, expected):
    assert names(game, headers, ".xc") == expected


def test_a_shop_shows_what_it_sells_and_a_terrain_may_have_no_tile(game):
    headers = "KFEAT: a = book shop\nKFEAT: b = general shop"
    assert names(game, headers, "abl") == ["bookstall", "stall", None]


def test_variants_come_by_weight_and_an_edit_elsewhere_moves_none(game):
    rows = ["." * 40] * 20
    floors = pictures(tile_map(game, "", *rows).ground)
    assert 0.70 < floors.count(["grey"]) / 800 < 0.80
    assert floors.count(["grey"]) + floors.count(["white"]) == 800
    edited = tile_map(game, "SUBST: ? = xc", "?" + rows[0][1:], *rows[1:])
    assert pictures(edited.ground)[1:] == floors[1:]


def test_doors_join_into_gates_and_take_only_a_doors_tile(game):
    ground = tile_map(game, "TILE: + = gnome", "+++.+").ground
    tops = [layers[-1] for layers in pictures(ground)]
    assert (tops[:3], tops[4]) == (["gate_left", "gate_middle", "gate_right"], "brown")
    curtains = tile_map(game, "KFEAT: o = open_door\nTILE: +o = curtain", "+.o").ground
    assert [layers[-1] for layers in pictures(curtains)[::2]] == ["red", "pink"]


@pytest.mark.parametrize(
    ("count", "expected"), [(4, [0, 0, 0, 0]), (8, [1, 3, 0, 0]), (9, [2, 4, 0, 1])]
)
def test_a_maps_own_gate_is_drawn_from_its_own_variants(tmp_path, count, expected):
    lists = tiled_checkout(tmp_path) / "rltiles" / "dc-feat.txt"
    gate = "v0 PORTCULLIS\n" + "".join(f"v{n}\n" for n in range(1, count))
    lists.write_text(lists.read_text().replace("red CURTAIN", gate + "red CURTAIN"))
    headers = "KFEAT: o = open_door\nTILE: +o = portcullis"
    tops = pictures(tile_map(game_at(lists.parent.parent), headers, "++.+.o").ground)
    assert [tops[x][-1] for x in (0, 1, 3, 5)] == [f"v{n}" for n in expected]


def test_a_web_is_spun_to_the_wall_beside_it(game):
    ground = tile_map(game, "KFEAT: ^ = web trap", "^x").ground
    assert pictures(ground)[0][-1] == "blue"


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("KMONS: a = newt", "mons_newt"),
        ("KMONS: a = troll", "mons_tall"),
        ("KMONS: a = newt tile:mons_tall", "mons_tall"),
        ("KMONS: a = newt zombie", "mons_dead_snake"),
        ("KMONS: a = newt simulacrum", "mons_ice_snake"),
        ("KMONS: a = imp", "unseen_monster"),
        ("KITEM: a = rake", "tool_rake"),
        ("KITEM: a = rake randart", "tool_rake_randart"),
        ("KITEM: a = rake unrand:old_faithful", "faithful"),
        ("KITEM: a = potion of tea", "pot_tea"),
        ("KITEM: a = any potion", "potion_offset"),
        ("KITEM: a = any", "unseen_item"),
    ],
)
def test_monsters_and_items(game, header, name):
    (tile,) = tile_map(game, header, "a").things[0, 0]
    assert (tile.name, tile.is_placeholder) == (name, name.startswith("unseen"))


def test_a_random_monster_is_shown_as_it_was_drawn_with_its_followers(game):
    roll = rolled(game, "", "00.")
    leader, absent = roll.monsters
    follower = replace(leader, x=2, drawn=Drawn("troll", "", 1))
    roll.monsters = (
        replace(leader, drawn=Drawn("zombie", "newt", 1), followers=(follower,)),
        replace(absent, drawn=Drawn("", "", 0), followers=None),
    )
    things = TileMap(tileset_of(game), roll).things
    assert {x: tiles[0].name for (x, _), tiles in things.items()} == {
        0: "mons_dead_snake",
        2: "mons_tall",
    }


def test_without_tiles_only_the_maps_own_are_known(tmp_path):
    source = tiled_checkout(tmp_path)
    (source / "tilepick.cc").unlink()
    game = game_at(source)
    assert "cannot find where the code" in why_no_tiles(game)
    found = tile_names(rolled(game, "FTILE: G = floor_rug\nTILE: x = wall_hedge", ".xG"), game)
    assert list(found.values()) == [(None, None), ("wall_hedge", None), (None, "floor_rug")]
