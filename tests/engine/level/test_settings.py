"""Maps that are chosen by tag, and the maps that place others."""

import pytest

from levdes.core.dice import Dice, Seed
from levdes.engine.game.finder import find_game
from levdes.engine.game.model.places import Place
from levdes.engine.level.builder import build_level, preview_level
from levdes.engine.level.place_stairs import UP, arrival
from levdes.engine.maps.roller import Roller
from levdes.engine.state.level import BOARD
from levdes.engine.state.terrain_sets import of_kind
from levdes.engine.syntax.parser import parse
from tests.engine.level.levels import around, built, count, many_around, names, reached_from, vault
from tests.engine.rolling import loaded, roller_of
from tests.needs import CRAWL, needs_crawl

STONE = vault("stone", "TAGS: pebble allow_dup unrand", ".../.G./...")


def serial(arguments):
    hook = f': hook("post_place", function() dgn.place_maps {{ {arguments} }} end)'
    return vault("test", f"DEPTH: D\nCHANCE: 1%\n{hook}", "")


def test_a_serial_vault_places_its_children():
    level = around(serial('tag = "pebble", count = 4') + STONE)[0]
    assert [(v.name, v.role) for v in level.vaults] == [("test", "chance")] + [
        ("stone", "child")
    ] * 4


def test_a_child_without_allow_dup_comes_once():
    level = around(serial('tag = "pebble", count = 4') + STONE.replace("allow_dup", ""))[0]
    assert names(level) == ["test", "stone"]


def test_a_child_that_must_be_placed_and_cannot_vetoes_the_level():
    huge = vault("stone", "TAGS: pebble unrand", "/".join(["." * 80] * 70))
    level = around(serial('tag = "pebble", die_on_error = true') + huge)[0]
    assert level.veto == "test found no room for a map that it needs"


def test_a_map_that_places_itself_without_end_is_stopped():
    again = ': hook("post_place", function() dgn.place_maps { tag = "pebble" } end)'
    level = around(
        serial('tag = "pebble"') + vault("stone", f"TAGS: pebble allow_dup\n{again}", ".")
    )[0]
    assert "nested past the limit" in level.problems[0].message


def test_a_map_can_choose_the_whole_level_while_it_runs():
    lua = ': if crawl.game_started() then dgn.place_map(dgn.map_by_tag("keep"), false) end'
    text = vault("chooser", f"PLACE: Bailey\nORIENT: encompass\n{lua}", "")
    level = built(text + vault("keep", "TAGS: keep\nORIENT: encompass", "xxxx/xA<x/xxxx"), "Bailey")
    assert names(level) == ["keep", "chooser"]
    assert count(level, "exit_bailey") == 1


def test_an_epilogue_sees_the_finished_level():
    lua = """
        MARKER: G = lua:props_marker { plinth = "yes" }
        epilogue {{
          local at = dgn.find_marker_positions_by_prop("plinth")[1]
          dgn.terrain_changed(at.x, at.y, "fountain_blue")
        }}"""
    level = around(vault("test", "        DEPTH: D" + lua))[0]
    assert level.feature_at(*level.vault("test").to_level((2, 2))) == "fountain_blue"


def test_a_broken_map_is_left_out_of_the_level_of_another():
    broken = vault(
        "bad", "PLACE: D:5\nORIENT: float\n: if crawl.game_started() then error('no') end"
    )
    level = around(vault("test", "DEPTH: D") + broken)[0]
    assert (names(level), level.veto) == (["test"], None)
    assert level.notes == ["Left out for its error: bad, line 14: no"]


def test_a_broken_focus_is_shown_as_far_as_it_got():
    level = around(vault("test", "DEPTH: D\n: if crawl.game_started() then error('no') end"))[0]
    assert level.veto == "test, line 3: no"
    assert count(level, "granite_statue") == 1


def test_a_subvault_is_shown_inside_its_parent():
    rivals = "".join(vault(f"rival{n}", "TAGS: cell unrand\nWEIGHT: 500", "TT") for n in range(5))
    parent = vault("jail", "DEPTH: D\nSUBVAULT: A : cell", "cccc/cAA@/cccc")
    for level in many_around(
        parent + rivals + vault("test", "TAGS: cell unrand\nWEIGHT: 1", "GG"), 4
    ):
        assert level.footprint("test") == level.cells_of("granite_statue") != 0
        assert level.notes == ["It is a subvault, shown inside jail"]


def test_a_temple_has_each_god_once():
    level = built(
        vault("temple", "PLACE: Temple\nORIENT: encompass", "xxxxxxxxxxx/x{BBBBBBBBx"), "Temple"
    )
    altars = [name for row in level.terrain for name in row if name.startswith("altar_")]
    assert len(altars) == len(set(altars)) == 8
    assert count(level, "exit_temple") == 1


def test_the_gods_that_the_temple_lacks_get_altars_in_the_dungeon():
    temple = vault("temple", "PLACE: Temple\nORIENT: encompass\nTAGS: temple_altars_6", "{BBBBBB")
    roller = roller_of(temple + vault("shrine", "TAGS: temple_overflow_generic_1 allow_dup", "B"))
    ctx = roller.new_game(Dice(1))
    places = [Place("Temple", 1), *(Place("D", depth) for depth in range(1, 12))]
    cells = [name for p in places for row in build_level(roller, ctx, p).terrain for name in row]
    altars = [name for name in cells if name.startswith("altar_")]
    assert len(altars) == len(set(altars)) > 15


def test_a_room_of_the_vaults_is_walled_in_with_a_door_on_the_side_that_it_names():
    text = vault("test", "TAGS: vaults_room vaults_orient_w", "...../..G../.....")
    for seed in range(6):
        level, game = around(text, seed, "Vaults:2")
        room = level.vault("test")
        (door,) = BOARD.cells(level.cells_of("closed_door"))
        assert room.to_roll(door)[0] == -1
        assert (BOARD.grow(room.cells) & level.cells_of("stone_wall")).bit_count() == 19
        assert reached_from(level, game, level.cells_of(*UP)) & room.cells


def test_an_old_special_room_is_built_for_its_lua_to_fill():
    lua = """
        TAGS: special_room
        : local depth, left, top, right, bottom = dgn.get_special_room_info()
        : if depth then for x = left, right do dgn.create_monster(x, top, "orc") end end"""
    level, game = around(vault("test", lua, ""), era="0.6")
    orcs = BOARD.bits(level.monsters)
    assert orcs.bit_count() >= 4
    assert reached_from(level, game, level.cells_of(*UP)) & orcs == orcs


def test_an_old_entrance_map_has_the_branch_stairs_on_its_o():
    level = around(vault("test", "TAGS: lair_entry", ".O."), place="D:9", era="0.6")[0]
    assert BOARD.cells(level.cells_of("enter_lair")) == [level.vault("test").to_level((1, 0))]
    assert not level.items


def test_an_old_portal_leads_to_a_map_by_tag_and_runs_its_callback():
    prelude = """{{
        function tidy() dgn.fixup_stairs("stone_arch", "exit_portal_vault") end
        dgn.set_lt_callback("cellar", "tidy")
    }}\n"""
    text = prelude + vault("cellar", "TAGS: cellar\nORIENT: encompass", "xxxxx/x{.}x/xxxxx")
    level = built(text, "Port", era="0.6", tag="cellar")
    assert level.feature_at(*arrival(level, roller_of("", "0.6").game)) == "stone_arch"
    assert count(level, "exit_portal_vault") == 1


@pytest.mark.parametrize(
    ("place", "era", "tag", "reason"),
    [
        ("Port", "0.6", "attic", "has the tag 'attic'"),
        ("Sewer", "modern", None, "is made for Sewer:1"),
    ],
)
def test_a_portal_with_no_map_says_so(place, era, tag, reason):
    assert built("", place, era=era, tag=tag).veto == f"no map that can be used {reason}"


def test_a_labyrinth_leads_to_its_minotaur():
    text = vault("lair", "TAGS: minotaur", "...../..<../.....") + vault("nook", "TAGS: lab", ".G.")
    level, game = built(text, "Lab", era="0.6"), roller_of("", "0.6").game
    assert (level.layout, names(level)) == ("labyrinth", ["lair", "nook"])
    way = reached_from(level, game, BOARD.bit(arrival(level, game)))
    assert way & level.cells_of("escape_hatch_up") & level.footprint("lair")


def test_a_game_uses_a_map_once_across_its_levels():
    roller = roller_of(vault("once", "DEPTH: D:2-6"))
    ctx = roller.new_game(Dice(1))
    levels = [build_level(roller, ctx, Place("D", depth)) for depth in range(2, 7)]
    assert [names(level) for level in levels] == [["once"], [], [], [], []]


@needs_crawl
@pytest.mark.parametrize(
    "place", ["D:1", "D:8", "Temple", "Shoals:$", "Vaults:2", "Bailey", "Zig:3"]
)
def test_levels_of_the_real_game(place):
    game = find_game(None, game=str(CRAWL))
    roller = Roller(parse("", "empty.des"), loaded(game))
    levels = [build_level(roller, roller.new_game(Dice(n)), game.place(place)) for n in (1, 2, 3)]
    assert any(level.vaults for level in levels)  # as in the game, one may be all layout
    for level in levels:
        assert (level.veto, level.problems, level.approximate) == (None, [], [])
        ways = of_kind(level, game, "stair_up", "branch_exit", "portal_exit")
        assert reached_from(level, game, BOARD.bit(arrival(level, game))) & ways


@needs_crawl
def test_a_serial_vault_runs_on_the_real_games_library():
    game = find_game(None, game=str(CRAWL))
    roller = Roller(parse(serial('tag = "pebble", count = 3') + STONE, "mine.des"), loaded(game))
    assert names(preview_level(roller, "test", Seed(1), Place("D", 5))).count("stone") == 3


@pytest.mark.parametrize("seed", range(4))
def test_a_labyrinth_that_draws_a_dummy_has_its_minotaur_on_the_exit_and_far_away(seed):
    level = built(vault("none", "TAGS: minotaur dummy", "x"), "Lab", seed, era="0.6")
    [(x, y)] = BOARD.cells(level.cells_of("escape_hatch_up"))
    assert level.monsters[x, y].spec.name == "minotaur"
    start = arrival(level, roller_of("", "0.6").game)
    assert max(abs(start[0] - x), abs(start[1] - y)) > 24


def test_a_labyrinth_around_one_lair_draws_no_second():
    lairs = (vault(name, "TAGS: minotaur", "...../..<../.....") for name in ("test", "other"))
    level, _ = around("".join(lairs), place="Lab", era="0.6")
    assert (names(level), level.monsters) == (["test"], {})
