"""Running a layout map, and what happens when that fails."""

import pytest

from levdes.core import limits
from levdes.core.dice import Dice, Seed
from levdes.engine.game.finder import find_game
from levdes.engine.level.builder import preview_level
from levdes.engine.level.lay_out import draw_layout
from levdes.engine.level.layouts.simple import own_layout
from levdes.engine.state.level import BOARD, Level, rectangle
from levdes.engine.state.terrain_sets import walkable
from tests.engine.level.levels import around, count, many_around, names, vault
from tests.engine.rolling import roller_of
from tests.needs import CRAWL, needs_crawl

SPECK = vault("test", "DEPTH: D\nTAGS: transparent", ".")
FLOOR = 'dgn.fill_grd_area(10, 10, 50, 40, "floor")'


def layout(lua, tags="", name="plain", place="D"):
    headers = (
        f"DEPTH: {place}\nORIENT: encompass\nTAGS: overwritable layout allow_dup unrand {tags}"
    )
    return vault(name, f"{headers}\n: if not is_validating() then {lua} end", "")


def test_a_layout_may_draw_on_its_map_or_on_the_level():
    on_map = "extend_map{width = 41, height = 31, fill = '.'}"
    for lua in (FLOOR, on_map):
        level, game = around(SPECK + layout(lua, "layout_type_open"))
        assert (names(level), level.layout) == (["plain", "test"], "open")
        assert walkable(level, game).bit_count() == 41 * 31


def test_a_layout_is_drawn_around_the_primary_vault_and_knows_it():
    primary = vault("test", "DEPTH: D\nORIENT: centre", "ccc/c.@/ccc")
    lua = "assert(primary_vault_dimensions() == 38) extend_map{width = 60, height = 50, fill = '.'}"
    text = primary + layout(lua, "central") + layout(FLOOR, name="usual")
    for level in many_around(text, count=4):
        assert names(level) == ["test", "plain"]
        assert count(level, "stone_wall") == 7


def test_a_layout_must_suit_the_primary_vault():
    primary = vault("test", "DEPTH: D\nORIENT: north\nTAGS: nolayout_caves", "ccc/c.c/c@c")
    text = primary + layout(FLOOR) + layout(FLOOR, "no_primary_vault", name="alone")
    text += layout(FLOOR, "layout_type_caves", name="caves")
    assert {names(level)[1] for level in many_around(text, count=8)} == {"plain"}


@pytest.mark.parametrize(
    ("lua", "why"),
    [
        (f'{FLOOR} dgn.grid(12, 12, "lava") error("oops")', "failed at line 12 (oops)"),
        ("", "drew no floor"),
        ("while true do end", "was stopped at the limit"),
    ],
)
def test_a_layout_that_fails_gives_way_to_ours(lua, why, monkeypatch):
    monkeypatch.setattr(limits, "ROLL_SECONDS", 0.2)
    level, _ = around(SPECK + layout(lua))
    assert not level.veto
    assert (names(level), level.approximate, count(level, "lava")) == (["test"], ["plain"], 0)
    assert why in level.notes[0]


def test_lua_sees_its_own_changes_and_those_of_natives_in_order():
    lua = """
        extend_map{width = 80, height = 70, fill = 'x'}
        for x = 10, 50 do for y = 10, 40 do mapgrd[x][y] = '.' end end
        assert(count_feature_in_box{feat = '.'} == 41 * 31)
        fill_area{x1 = 20, y1 = 20, x2 = 21, y2 = 20, fill = 'G'}
        assert(mapgrd[21][20] == 'G' and not pcall(function() return mapgrd[80][0] end))
        for x = 1, 30 do dgn.grid(x, 60, "lava") assert(feat.is_lava(x, 60)) end
        dgn.fill_grd_area(1, 60, 2, 60, "floor")
        for x = 1, 30 do assert(dgn.is_passable(x, 60) == (x <= 2)) end
        for x = 3, 30 do dgn.set_map_mask(x, 60) assert(dgn.in_vault(x, 60)) end
        assert(not dgn.in_vault(2, 60) and not pcall(dgn.grid, 80, 0))
    """
    level, _ = around(SPECK + layout(" ".join(lua.split())))
    assert not level.notes
    assert level.cells_of("lava") == rectangle(3, 60, 28, 1)
    assert count(level, "granite_statue") == 2


@needs_crawl
def test_every_layout_of_the_real_game_draws_a_level():
    roller = roller_of(SPECK, game=find_game(None, game=str(CRAWL)))
    drawn = 0
    for summary in roller.catalog.tagged("layout"):
        place = roller.places(summary.name)[0]
        # The layouts of the Vaults are slow, and differ only in their first few strokes.
        if summary.weight(place, roller.game) and (place.branch != "Vaults" or not drawn % 8):
            level = preview_level(roller, summary.name, Seed(1), place)
            assert level.vault(summary.name), (summary.name, level.veto, level.notes)
            assert walkable(level, roller.game).bit_count() > 100
        drawn += 1
    assert drawn > 70


@needs_crawl
def test_the_lua_of_the_vaults_places_the_room_under_test():
    room = vault("test", "TAGS: vaults_hard vaults_orient_s", "G.G/.../...")
    roller = roller_of(room, game=find_game(None, game=str(CRAWL)))
    level = preview_level(roller, "test", Seed(1))
    assert not level.veto
    assert level.layout == "vaults"
    assert len(level.vaults) > 5
    assert (level.cells_of("granite_statue") & level.footprint("test")).bit_count() == 2


@pytest.mark.parametrize(
    "kind", ["rooms", "open", "caves", "city", "swamp", "shoals", "vaults", "labyrinth", "abyss"]
)
def test_each_of_our_own_layouts_is_one_roomy_zone(kind):
    roller = roller_of(SPECK)
    for seed in range(3):
        ctx = roller.new_game(Dice(seed))
        level = ctx.state.level = Level(roller.game.place("D:3"))
        draw_layout(ctx, own_layout(kind))
        (zone,) = BOARD.zones(walkable(level, roller.game))
        assert zone.bit_count() > 600
