import pytest

from levdes.core.dice import Dice, Seed
from levdes.engine.game.model.places import Place
from levdes.engine.level.builder import level_around
from levdes.engine.lua.faults import LuaError
from tests.engine.level.levels import count, vault
from tests.engine.rolling import roller_of

MAPS = vault("test", "DEPTH: D\nTAGS: uniq_hut") + vault("bar", "TAGS: rod unrand allow_dup", "GT@")


def ask(lua, on_a_level=False):
    roller = roller_of(MAPS)
    ctx = roller.new_game(Dice(1))
    if on_a_level:
        level_around(roller, ctx, "test", Seed(1), Place("D", 5))
    result = ctx.evaluate(lua)
    assert not ctx.notes.approximate
    return result, ctx.state.level


@pytest.mark.parametrize(
    ("lua", "expected"),
    [
        ("return dgn.feature_name(dgn.grid(0, 0)), dgn.is_passable(9, 9)", ("rock_wall", True)),
        ("dgn.grid(5, 5, 'lava') return feat.is_lava(5, 5), feat.is_lava(5, 6)", (True, False)),
        ("return feat.is_solid('closed_door'), feat.is_wall('tree')", (True, False)),
        ("return feat.has_solid_floor(dgn.fnum('deep_water'))", (False,)),
        (
            "return dgn.in_bounds(0, 5), dgn.in_bounds(78, 68), dgn.distance(1, 1, 4, 5)",
            (False, True, 25),
        ),
        ("dgn.set_map_mask(3, 3) return dgn.in_vault(3, 3), dgn.in_vault(3, 4)", (True, False)),
        ("dgn.fprop_changed(3, 3, 'bloody') return dgn.fprop_at(3, 3, 'bloody')", (True,)),
        (
            "dgn.colour_at(3, 3, 'red') return dgn.colour_at(3, 3), dgn.colour_at(4, 3)",
            ("red", "black"),
        ),
        ("dgn.change_floor_colour('blue') return dgn.get_floor_colour()", ("blue",)),
        (
            "dgn.grid(3, 3, 'open_door') return dgn.feature_desc_at(3, 3, 'A', true)",
            ("An open door.",),
        ),
        ("dgn.fill_grd_area(9, 0, 9, 99, 'lava') return dgn.count_disconnected_zones()", (2,)),
        ("dgn.create_monster(3, 3, 'orc') return dgn.mons_at(3, 3).name", ("orc",)),
        ("return dgn.create_monster(3, 3, 'nothing') == nil", (True,)),
        ("dgn.create_monster(3, 3, 'orc').dismiss() return dgn.mons_at(3, 3) == nil", (True,)),
        (
            "dgn.monster_fn('rat')(3, 3).set_prop('a', 7) return dgn.mons_at(3, 3).get_prop('a')",
            (7,),
        ),
        (
            "dgn.create_item(3, 3, 'q:4 stone, gold') s = dgn.items_at(3, 3) "
            "return #s, s[1].quantity",
            (2, 4),
        ),
        (
            "dgn.create_item(3, 3, 'gold') dgn.items_at(3, 3)[1].destroy() "
            "return #dgn.items_at(3, 3)",
            (0,),
        ),
        ("return dgn.name(dgn.map_by_tag('rod')), dgn.map_by_name('nobody') == nil", ("bar", True)),
        (
            "return dgn.name(dgn.map_in_depth('D:3')), dgn.map_in_depth('Zot:1') == nil",
            ("test", True),
        ),
        ("dgn.place_map(dgn.map_by_name('test')) return dgn.uniq_tag_used('uniq_hut')", (True,)),
        ("return dgn.place_maps { tag = 'rod', count = 3 }", (3,)),
        ("return dgn.mapsize((dgn.resolve_map(dgn.map_by_tag('rod'))))", (3, 1)),
        (
            "local _, v = dgn.resolve_map(dgn.map_by_tag('rod')) "
            "return select(2, dgn.inspect_map(v, 2, 0))",
            (True, False),
        ),
    ],
)
def test_natives_answer_with_no_level_built(lua, expected):
    assert ask(lua)[0] == expected


@pytest.mark.parametrize(
    ("lua", "message"),
    [
        ("dgn.grid(80, 3)", "off the level"),
        ("dgn.create_monster(3, 3, {})", "a spec must be a string"),
        (
            "local _, v = dgn.resolve_map(dgn.map_by_tag('rod')) dgn.reuse_map(v, 79, 3)",
            "does not fit",
        ),
    ],
)
def test_bad_arguments_are_lua_errors(lua, message):
    with pytest.raises(LuaError, match=message):
        ask(lua)


def test_mirrors_add_up_from_one_reuse_to_the_next():
    lua = """local _, v = dgn.resolve_map(dgn.map_by_tag('rod'))
        dgn.reuse_map(v, 5, 5, true, false) dgn.reuse_map(v, 5, 7, true, false)
        dgn.reuse_map(v, 5, 9, false, false, 1)"""
    level = ask(lua)[1]
    assert [level.feature_at(*cell) for cell in ((7, 5), (5, 7), (5, 9))] == ["granite_statue"] * 3
    assert level.feature_at(5, 10) == "fountain_blue"


def test_on_a_level_a_placed_map_is_there_to_be_asked_about():
    lua = """dgn.place_map(dgn.map_by_tag('rod'), false, true, 3, 3)
        local here = dgn.vault_at(3, 3)
        return #dgn.maps_used_here(), dgn.name(here:map()), here:size().x * here:size().y"""
    result, level = ask(lua, on_a_level=True)
    assert result == (2, "bar", 3)
    assert count(level, "fountain_blue") == 1


def test_a_roll_by_itself_may_draw_on_the_level_and_place_maps():
    lua = """DEPTH: D
: if crawl.game_started() then
:   dgn.fill_grd_area(2, 2, 9, 9, "lava")
:   assert(dgn.place_map(dgn.map_by_tag("rod")))
: end"""
    roll = roller_of(vault("drawer", lua, "") + MAPS).roll("drawer", Dice(1))
    assert (roll.error, roll.approximate) == (None, ())
