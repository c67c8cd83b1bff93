from itertools import count
from types import SimpleNamespace

import pytest
from pytest import approx

from levdes.core import limits
from levdes.core.dice import Dice, Seed
from levdes.engine.maps.roller import Roller
from tests.engine.rolling import error_of, outcomes, roll, roller_of, vault


def test_lua_wraps_headers_and_sees_the_place():
    text = vault(": if you.in_branch('Lair') then\nSUBST: ? = t\n: else\nSUBST: ? = x\n: end", "?")
    assert [roll(text, place=place).rows for place in ("Lair:2", "D:2")] == [["t"], ["x"]]


def test_a_prelude_helper_works_on_the_map_that_calls_it():
    prelude = "{{\nfunction flood(e) e.subst('. = w') end\n}}\n"
    assert roll(prelude + vault(": flood(_G)")).rows == ["w"]


def test_dice():
    text = vault(": if crawl.one_chance_in(4) then subst('. = w') end")
    assert outcomes(text) == approx({"w": 1 / 4, ".": 3 / 4}, abs=0.05)
    text = vault(": subst('. = ' .. crawl.roll_dice(2, 2))")
    assert outcomes(text) == approx({"2": 1 / 4, "3": 1 / 2, "4": 1 / 4}, abs=0.06)


def test_errors_land_on_the_line_of_the_file():
    assert error_of(vault("TAGS: a\n{{\n\nlocal x = 1 + {}\n}}")) == (4, "lua-error")
    assert error_of(vault("TAGS: a\n: if then")) == (3, "lua-syntax")
    assert error_of(vault("TAGS: a\n: subst(nil)")) == (3, "lua-error")
    prelude = "{{\nfunction bad(e)\n  e.subst('. w')\nend\n}}\n"
    assert error_of(prelude + vault(": bad(_G)")) == (3, "bad-spec")


def test_a_broken_prelude_is_blamed_for_the_helper_that_it_never_defined():
    assert error_of("{{\nfunction flood(e\n}}\n" + vault(": flood(_G)")) == (3, "lua-syntax")


def test_state_that_another_map_works_out_makes_a_roll_approximate():
    parent = vault(": dgn.persist.shop = crawl.make_name()", name="parent")
    made = roll(parent + vault(": kfeat('. = ' .. dgn.persist.shop)"))
    assert made.error is None
    assert "dgn.persist.shop" in made.approximate


def test_validation_tries_again_and_at_last_gives_up():
    gate = "SUBST: ? = x.\nvalidate {{ return glyphs_connected('{', '}') }}"
    assert outcomes(vault(gate, "{?}"), 50) == {"{.}": 1}
    made = roll(vault("validate {{ return has_exit_from_glyph('{') }}", "xxx", "x{x", "xxx"))
    assert (made.attempts, made.error.rule) == (25, "validation-failed")


def test_validation_honours_kfeat_and_takes_a_blank_for_a_way_out():
    leaves = "validate {{ return has_exit_from_glyph('{') }}"
    assert not roll(vault(leaves, "xxxx", "x{ x", "xxxx")).error
    assert roll(vault("KFEAT: . = lava\n" + leaves, "xxx", "x{.", "xxx")).error


def test_only_modern_games_run_a_veto():
    assert roll(vault("veto {{ return true }}")).vetoed
    assert not roll(vault("veto {{ return true }}"), era="0.6").error


def test_a_post_main_hook_runs_after_the_headers():
    text = vault(": hook('main', function () subst('b = c') end)\nSUBST: a = b", "a")
    assert roll(text).rows == ["c"]


def test_an_error_in_a_hook_that_runs_after_placing_is_found():
    assert error_of(vault("{{ hook('post_place', function ()\nerror('late') end) }}")) == (
        3,
        "lua-error",
    )


def test_a_marker_is_made_for_each_cell():
    made = roll(vault("MARKER: a = lua:props_marker { colour = 'red' }", "a.a"))
    assert [(m.x, m.properties["colour"]) for m in made.markers] == [(0, "red"), (2, "red")]


def test_with_no_game_an_unknown_helper_is_approximate_but_a_slip_is_an_error():
    made = roll(vault(": fancy_setup(_G)\nSUBST: . = w"))
    assert (made.rows, made.error, made.approximate) == (["w"], None, ("fancy_setup",))
    assert "did you mean 'random2'" in roll(vault(": crawl.randon2(3)")).error.message


def test_a_temple_that_needs_its_builders_parameter_gets_it():
    headers = """
        TAGS: temple_overflow_generic_1
        : if not is_validating() then subst("? = " .. dgn.map_parameters()[1]:sub(-1)) end
    """
    assert roll(vault(headers, "B?")).rows == ["B1"]


def variants(text, count):
    roller = roller_of(text)
    seeds = (Seed(1, {0: option}) for option in range(count))
    return ["/".join(roller.roll("test", Dice(seed)).rows) for seed in seeds]


def test_a_temple_is_rolled_at_its_biggest_and_a_seed_can_choose_another_size():
    headers = """
        TAGS: temple_variable temple_altars_6 temple_altars_12 temple_altars_9
        : subst("? = " .. (dgn.map_parameters()[1] or "0"):sub(-1))
    """
    assert outcomes(vault(headers, "B?"), rolls=20) == {"B2": 1}
    assert variants(vault(headers, "B?"), 3) == ["B2", "B9", "B6"]


def test_a_shared_temple_is_asked_for_by_each_of_its_gods():
    headers = """
        TAGS: temple_overflow_1 temple_overflow_trog temple_overflow_zin
        : subst("? = " .. (dgn.map_parameters()[1] or "0"):sub(-1))
    """
    assert variants(vault(headers, "?"), 2) == ["g", "n"]


MOODS = """{{
function by_mood(e)
  if dgn.persist.mood == "wet" then e.subst("? = w")
  elseif dgn.persist.mood == "hot" then e.subst("? = l") end
end
}}
"""


def test_state_that_an_entrance_leaves_takes_each_value_that_the_file_names():
    assert variants(MOODS + vault("DEPTH: D\n: by_mood(_G)", "?"), 2) == ["w", "l"]
    assert variants(MOODS + vault("TAGS: room_hot\n: by_mood(_G)", "?"), 2) == ["l", "l"]


def test_a_number_that_a_map_compares_with_takes_each_value_too():
    entrance = vault(": dgn.persist.size = 2\n: dgn.persist.size = pick()", name="entrance")
    level = vault("DEPTH: D\n: if dgn.persist.size == 1 then\nSUBST: . = w\n: end")
    assert variants(entrance + level, 2) == [".", "w"]


def test_a_flag_that_is_compared_with_false_is_either():
    entrance = vault(": dgn.persist.dry = crawl.coinflip()", name="entrance")
    level = vault("DEPTH: D\n: if dgn.persist.dry == false then\nSUBST: . = w\n: end")
    assert variants(entrance + level, 2) == [".", "w"]


def test_an_object_that_the_prelude_made_lasts_through_every_roll():
    prelude = '{{ home = dgn.level_id("Lair:2") }}\n'
    text = prelude + vault(': subst(". = " .. dgn.level_name(home):sub(-1))')
    assert outcomes(text, rolls=3) == {"2": 1}


def test_noise_has_a_value_where_a_layout_divides_by_zero():
    calls = ": crawl.worley(0/0, 1, 1) crawl.worley_diff(1, 1/0, 1) crawl.simplex(0/0, 1)"
    assert roll(vault(calls)).error is None


def test_a_flag_that_an_entrance_leaves_is_unset_unless_a_seed_sets_it():
    entrance = vault(": dgn.persist.hard = crawl.coinflip()", name="entrance")
    level = vault("DEPTH: D\n: if (dgn.persist.hard) then\nSUBST: . = l\n: end")
    assert variants(entrance + level, 2) == [".", "l"]


def test_state_that_cannot_be_guessed_is_approximate_even_where_nothing_fails():
    entrance = vault(": dgn.persist.size = crawl.random2(3)", name="entrance")
    level = vault("DEPTH: D\n: local size = dgn.persist.size")
    assert roll(entrance + level).approximate == ("dgn.persist.size",)
    careful = vault("DEPTH: D\n: local size = dgn.persist.size\n: if size == nil then size = 1 end")
    assert roll(entrance + careful).approximate == ()


def test_an_old_portals_map_is_told_each_tag_that_leads_to_it():
    entrance = vault(': dst = crawl.coinflip() and "cave_dry" or "cave_wet"', name="entrance")
    level = vault("TAGS: cave_dry cave_wet extra\n: subst('. = ' .. you.level_type_tag():sub(-1))")
    assert variants(entrance + level, 2) == ["y", "t"]


def test_blanks_after_the_backslash_of_a_continued_string_do_not_count():
    assert roll(vault('{{\ntext = "w\\ \t\n"\nsubst(". = " .. #text)\n}}')).rows == ["2"]


def test_a_map_gets_the_persistent_value_that_its_entrance_would_set():
    entrance = vault(": dgn.persist.glyph = 'w'", name="entrance")
    assert roll(entrance + vault("DEPTH: D\n: subst('. = ' .. dgn.persist.glyph)")).rows == ["w"]


@pytest.mark.parametrize(
    ("headers", "places"),
    [
        ("PLACE: Elf:$\nDEPTH: D:3-4", ["Elf:3", "D:3", "D:4"]),
        ("DEPTH: Orc, !Orc:1", ["Orc:2"]),
        ("TAGS: arrival", ["D:1"]),
        ("TAGS: slime_entry", ["Lair:5", "Lair:6"]),
        ("TAGS: temple_altars_6", ["Temple:1"]),
        ("TAGS: anything", ["D:1"]),
    ],
)
def test_places(headers, places):
    assert [str(place) for place in roller_of(vault(headers)).places("test")] == places


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (vault("DEPTH: D:2", "." * 54), "map-too-big"),
        (vault("DEPTH: D:2", "xxx", "x.x", "xxx"), "no-possible-exit"),
        (vault("TAGS: allow_dup"), "not-placeable"),
        (vault("PLACE: Temple"), "temple-altars"),
        (vault("DEPTH: D:2\nLFLAGS: no_magic_map"), "unknown-header"),
        (vault("DEPTH: D:2\nveto {{ return 1 != 2 }}"), "lua-syntax"),
    ],
)
def test_what_the_game_refuses_at_load(text, rule):
    assert [problem.rule for problem in roller_of(text).summary("test").problems] == [rule]


def test_an_edit_is_seen_by_a_warm_roller():
    roller = roller_of("{{ GLYPH = 'w' }}\n" + vault(": subst('. = ' .. GLYPH)"))
    assert roller.roll("test", Dice(1)).rows == ["w"]
    roller = Roller(roller_of(roller.file.text.replace("'w'", "'l'")).file, roller.loaded, roller)
    assert roller.roll("test", Dice(1)).rows == ["l"]


@pytest.mark.parametrize(
    ("tag", "rule"), [("layout", "validation-failed"), ("transparent", "limit-exceeded")]
)
def test_only_a_layout_has_the_time_limit_anew_for_each_try(tag, rule, monkeypatch):
    # The clock is read every 200,000 steps of Lua, and this one then gains a second.
    monkeypatch.setattr(limits, "time", SimpleNamespace(process_time=count().__next__))
    text = vault(f"TAGS: {tag}\n: for _ = 1, 500000 do end\nvalidate {{{{ return false }}}}")
    assert roll(text).error.rule == rule
