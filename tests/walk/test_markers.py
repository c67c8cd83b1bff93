import pytest

from tests.needs import CRAWL, needs_crawl
from tests.walk.maps import PLATE, PORTAL_PAIR, triggered
from tests.walk.walker import corridor, flat

GAMES = ["none", pytest.param(str(CRAWL), marks=needs_crawl, id="0.28")]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("text", "before", "keys"),
    [
        (PLATE, "s", ["l"]),
        (triggered("player_move", "{T.z$"), "s", ["l"]),
        (triggered("door_opened", "{T.z$", "KFEAT: T = closed_door"), "s", ["l"]),
        (triggered("door_closed", "{T.z$", "KFEAT: T = closed_door"), "l", ["C"]),
        (triggered("item_pickup", "{T.z$", "KITEM: T = dagger", "auto"), "l", ["g"]),
        (triggered("monster_dies", "{T.z$", "KMONS: T = orc", "orc"), "l", ["x", "ctrl+k", "x"]),
        (triggered("feat_change", "{T.z$", "KFEAT: T = closed_door", "open"), "s", ["l"]),
        (triggered("player_los", "{+Tz$"), "s", ["l"]),
    ],
    ids="plate step open close pickup death change sight".split(),
)
def test_a_trigger_runs_on_its_event_and_no_sooner(alone, game, text, before, keys):
    walker = alone(text, game=game, era="modern").press(before)
    assert walker.feature((4, 1)) == "stone_wall"
    assert walker.press(*keys).feature((4, 1)) == "floor"
    assert walker.log.count("A slab grinds aside.") == 1


@pytest.mark.parametrize("game", GAMES)
def test_any_other_trigger_is_shown_and_can_be_fired(alone, game):
    walker = alone(triggered("monster_dies", "{T.z$", target="Sigmund"), game=game, era="modern")
    assert walker.look((2, 1)).overlay == "overlay.trigger"
    assert "trigger on monster_dies" in flat(walker.press("xt").view.messages)
    assert walker.press("x", "&/.").feature((4, 1)) == "floor"
    assert walker.look((2, 1)).overlay == ""


def test_a_broken_trigger_names_its_line_and_play_goes_on(alone):
    text = triggered("player_move", "{T.z$").replace("crawl.mpr(", "crawl.mrp(")
    walker = alone(text, era="modern").press("lhl")
    assert walker.log.count("test.des:7:") == 1
    assert "levdes cannot run it" in flat(walker.press("x").view.messages)


def test_a_trigger_that_needs_what_levdes_lacks_says_so(alone):
    text = triggered("player_move", "{T.z$").replace("crawl.mpr(", "you.gain_exp(")
    assert "you.gain_exp, which levdes cannot run" in alone(text, era="modern").press("l").log


def test_a_trigger_that_fails_for_what_levdes_lacks_does_not_blame_the_author(alone):
    using = "dgn.mons_at(you.pos()).fly() crawl.mpr("
    text = triggered("player_move", "{T.z$", "KMONS: T = orc").replace("crawl.mpr(", using)
    log = alone(text, era="modern").press("l").log
    assert "levdes cannot run a marker, so it is now off: test.des:" in log
    assert "it needs monster.fly" in log


def test_a_trigger_can_enchant_a_monster(alone):
    using = 'dgn.mons_at(you.pos()).add_ench("haste", 1, 10) crawl.mpr('
    text = triggered("player_move", "{T.z$", "KMONS: T = orc").replace("crawl.mpr(", using)
    walker = alone(text, era="modern").press("l")
    assert (walker.feature((4, 1)), "cannot run" in walker.log) == ("floor", False)


def test_lua_can_ask_a_question_in_the_middle_of_a_step(alone):
    asking = '  if not crawl.yesno("Pull the lever?", true, "n") then return end\n  for _, spot'
    text = triggered("player_move", "{T.z$").replace("  for _, spot", asking)
    for answer, wall in (("y", "floor"), ("n", "stone_wall")):
        walker = alone(text, era="modern").press("l")
        assert walker.view.prompt.question == "Pull the lever? (y/N)"
        assert walker.press(answer).feature((4, 1)) == wall


def test_a_timer_is_still_shown_while_lua_waits_for_an_answer(alone):
    timer = "timed_marker { turns = 30, single_timed = true, msg = "
    timer += "timed_msg { verb = 'creaking', noisemaker = 'gap' },"
    walker = alone(PORTAL_PAIR.replace("one_way_stair {", timer), era="0.6")
    assert "closes in 30 turns" in walker.panel
    walker.press("&", "ctrl+t", 'crawl.yesno("Well?")', "enter")
    assert walker.view.prompt.question == "Well? (y/N)"
    assert "closes in 30 turns" in walker.panel


def test_a_description_that_asks_a_question_is_answered_no(alone):
    marker = """
        : local function property(_, _, name)
        :   return name == "feature_description" and (crawl.yesno("Eh?") and "a" or "b")
        : end
        : lua_marker("T", { property = property })"""
    assert flat(alone(corridor("{T", marker), era="modern").press("xl").view.messages)[0] == "b"


@pytest.mark.parametrize("game", GAMES)
def test_a_lock_wants_runes(alone, game):
    walker = alone(corridor("{+.", "MARKER: + = lua:lock_door {}"), game=game, era="modern")
    assert "Go ahead anyway" in walker.press("l").view.prompt.question
    assert walker.press("n").feature((2, 1)) == "closed_door"
    assert "no way there" in walker.press("xll.").last
    assert walker.press("&Q3", "enter", "l").feature((2, 1)) == "open_door"


def test_a_door_can_ask_first_and_speak_its_own_words(alone):
    marker = (
        'MARKER: + = lua:props_marker { door_open_prompt = "Sure?", '
        'door_description_noun = "hatch", door_verb_open = "You heave at the %s%s." }'
    )
    walker = alone(corridor("{+.", marker))
    assert walker.press("ln").feature((2, 1)) == "closed_door"
    assert walker.press("ly").last == "You heave at the hatch."


def test_a_toll_is_refused_and_then_paid(alone):
    walker = alone(PORTAL_PAIR.replace("one_way_stair {", "toll_stair { amount = 50,"), era="0.6")
    walker.press("G>", ">n")
    assert walker.place == "D:3"
    walker.press("&$80", "enter", ">y")
    assert (walker.walk.floor.title, walker.walk.gold) == ("Grotto", 30)


def test_a_timed_portal_counts_down_and_closes(alone):
    timed = 'timed_marker { turns = 30, single_timed = true, disappear = "It crumbles.", msg = '
    timed += "timed_msg { verb = 'creaking', noisemaker = 'gap' },"
    walker = alone(PORTAL_PAIR.replace("one_way_stair {", timed), era="0.6")
    assert "closes in 30 turns" in walker.panel
    assert "closes in 27 turns" in walker.press("sss").panel
    assert walker.press("s" * 26).feature((3, 1)) == "enter_portal_vault"
    assert walker.press("s").feature((3, 1)) == "stone_arch"
    assert walker.last == "It crumbles."


@pytest.mark.parametrize("game", GAMES)
def test_a_fog_machine_makes_clouds_that_hide_what_is_behind(alone, game):
    fog = (
        'MARKER: F = lua:fog_machine { cloud_type = "black smoke", pow_min = 9, pow_max = 9, '
        "delay = 10, size = 3, start_clouds = 0 }"
    )
    walker = alone(corridor("{..F...", fog), game=game, era="modern")
    far = walker.vault.to_level((7, 1))
    assert walker.walk.sees(far)
    assert walker.press("s").look((4, 1)).glyph == "0"
    assert not walker.walk.sees(far)
