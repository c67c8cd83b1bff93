"""Our Lua helpers. Where Crawl is installed, its own library must pass the same tests."""

import pytest

from levdes.core.dice import Dice
from levdes.engine.game.finder import find_game
from levdes.engine.maps.roller import Roller
from levdes.engine.syntax.parser import parse
from tests.engine.rolling import loaded
from tests.needs import CRAWL, needs_crawl
from tests.walk.walker import Walker, corridor


@pytest.fixture(params=["none", pytest.param(str(CRAWL), marks=needs_crawl, id="0.28")])
def game(request):
    return request.param


@pytest.fixture
def walk(game):
    walkers = []

    def begin(text):
        walkers.append(Walker(text, game=game, era="modern", bare=True))
        return walkers[-1]

    yield begin
    for walker in walkers:
        walker.session.close()


def roller_for(text, game):
    return Roller(parse(text, "test.des"), loaded(find_game(None, game=game, era="modern")))


def roll(headers, game="none"):
    return roller_for(corridor("{.a.", headers), game).roll("room", Dice(1))


def evaluate(expression, game):
    ctx = roller_for("", game).new_game(Dice(1))
    cells = "local function cells(next) local s = '' for p in next do s = s .. p end return s end"
    return ctx.evaluate(f"{cells} local P = dgn.point return {expression}")[0]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("(P(7, 2) + P(1, 1) - 1) * 3 / 2 .. ''", "(10,3)"),
        ("(-P(4, 0)):sgn() == P(-1, 0)", True),
        ("cells(iter.rect_iterator(P(1, 1), P(2, 2)))", "(1,1)(2,1)(1,2)(2,2)"),
        (
            "cells(iter.rect_size_iterator(P(0, 0), P(3, 1), function(p) return p.x > 1 end))",
            "(2,0)",
        ),
        ("#cells(iter.border_iterator(P(0, 0), P(2, 2))) / 5", 8),
        ("#cells(iter.adjacent_iterator(false, nil, P(5, 5))) / 5", 8),
        ("cells(iter.circle_iterator(1, true, nil, P(5, 5)))", "(5,4)(4,5)(5,5)(6,5)(5,6)"),
        ("util.join('', util.map(function(a, b) return a .. b end, {1, 2, 3}, {4, 5}))", "1425"),
        ("util.join('', util.filter(function(n) return n > 1 end, {1, 2, 3}))", "23"),
        ("util.join('', util.slice({1, 2, 3, 4}, 2, 4))", "23"),
        ("util.partition({1, 2, 3}, 2)[2][1]", 3),
        ("util.indexof({5, 6}, 6) + util.indexof({5}, 7)", 1),
        ("util.sorted_weight_table({b = 1, a = 2})[1][2]", 2),
        ("util.random_weighted_from('w', {{w = 0}, {w = 3}, {w = 0}}).w", 3),
        ("util.random_choose_weighted({{'no', 0}, {'yes', 1}})", "yes"),
        ("#util.keys(util.set(util.random_subset({1, 2, 3}, 5)))", 3),
        ("util.expand_entity('gate', '$F{The} is $F')", "The gate is a gate"),
        ("time_messages(220, 'a', 'b')[1][1] >= 999", True),
        ("timer_interval_messages(30, 'a', 0, 'b')[1][1]", 300),
        ("portal_desc({desc = 'gap'}):property(nil, 'feature_description')", "gap"),
        ("props_marker({}):property(nil, 'absent')", ""),
        ("transp_loc('in'):property(nil, '_transporter_name')", "in"),
        ("restrict_door():property(nil, 'door_restrict')", "veto"),
        ("timed_marker({turns = 90, msg = {}}).dur_short", 90),
    ],
)
def test_values(game, expression, value):
    assert evaluate(expression, game) == value


@pytest.mark.parametrize(
    "marker",
    [
        "fog_machine { delay = 5, size = 1 }",
        "fog_machine { pow_max = 5, size = 1, delay_min = 5 }",
        "timed_marker { turns = 5 }",
        "timed_marker { msg = timed_msg { verb = 'hum' } }",
        "transp_loc()",
        "function_at_spot('callback.absent')",
    ],
)
def test_a_marker_with_too_little_is_an_error_on_its_line(game, marker):
    error = roll(f"MARKER: a = lua:{marker}", game).error
    assert (error.file, error.line) == ("test.des", 5)


def test_delayed_decay_places_the_corpse_and_the_rest(game):
    rolled = roll(": dgn.delayed_decay_extra(_G, 'a', 'orc corpse', 'dagger')", game)
    assert (len(rolled.items), len(rolled.markers), rolled.approximate) == (2, 1, ())


@pytest.mark.parametrize(("repeated", "said"), [("false", "Creak."), ("true", "Creak. x2")])
def test_a_message_at_a_spot(walk, repeated, said):
    marker = f"MARKER: a = lua:message_at_spot('Creak.', 'plain', {repeated}, {{}})"
    assert walk(corridor("{a.", marker)).press("llh").last == said


TOCK = """{{
function callback.tock(data, triggerable, triggerer, marker, ev)
  if triggerer.sub_type ~= "tick" then crawl.mpr("Tock " .. marker:pos() .. ".") end
end
}}
"""


def with_clock(cells, headers):
    clock = ": local clock = TriggerableFunction:new { func = 'callback.tock', repeated = true }\n"
    return TOCK + corridor(cells, clock + headers)


def test_a_countdown_fires_once_for_each_delay(walk):
    headers = ": clock:add_triggerer(DgnTriggerer:new { type = 'turn', delay = 30 })\n"
    walker = walk(with_clock("{a.", headers + ": lua_marker('a', clock)"))
    assert "Tock" not in walker.press("ss").log
    assert walker.press("s").log.count("Tock") == 1


def test_synchronized_markers_all_act_on_one_trigger(walk):
    headers = ": clock:add_triggerer(DgnTriggerer:new { type = 'turn', delay = 10 })\n"
    headers += ": lua_marker('a', Triggerable.synchronized_markers(clock))"
    assert walk(with_clock("{aa.a", headers)).press("s").log.count("Tock") == 3


def test_a_fog_machine_warns_before_it_puffs(walk):
    marker = (
        "MARKER: a = lua:fog_machine { pow_max = 5, size = 1, delay = 50, start_clouds = 0, "
        "listener = tw_machine(2, 'Rumble.', 'Hiss.') }"
    )
    walker = walk(corridor("{..a", marker))
    assert "Rumble." not in walker.press("ss").log
    assert "Rumble." in walker.press("s").log and "Hiss." not in walker.log
    assert walker.press("ss").log.count("Hiss.") == walker.log.count("Rumble.") == 1


def test_a_portal_that_has_been_seen_closes_sooner(walk):
    marker = (
        "KFEAT: a = enter_sewer\nMARKER: a = lua:timed_marker { turns = 900, turns_short = 4, "
        "floor = 'stone_arch', msg = timed_msg { verb = 'hum', noisemaker = 'pipe' } }"
    )
    walker = walk(corridor("{+a", marker)).press("s" * 8)
    assert walker.feature((3, 1)) == "enter_sewer"
    assert walker.press("l", "s" * 5).feature((3, 1)) == "stone_arch"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("ghost_setup(_G)", "ghost_setup"),
        ("item(dgn.loot_scrolls)", "dgn.loot_scrolls"),
        ("kitem('a = ' .. dgn.next_years_loot)", "next_years_loot"),
        ("chance(dgn.some_percent * 100)", "some_percent"),
    ],
)
def test_a_helper_that_only_a_game_has_makes_the_roll_approximate(line, name):
    rolled = roll(f": {line}")
    assert (rolled.error, rolled.approximate) == (None, (name,))


@pytest.mark.parametrize("line", ["subts('a = x')", "kitem('a = ' .. unset)"])
def test_a_slip_is_still_an_error(line):
    assert roll(f": {line}").error
