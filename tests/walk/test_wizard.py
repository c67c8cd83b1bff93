import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levdes.walk import wizard
from levdes.walk.keys import click
from tests.needs import ROOT
from tests.walk.maps import PLATE, PORTAL_PAIR, TRANSPORTERS
from tests.walk.walker import Walker, corridor, flat, room

FIELD = """
NAME: field
DEPTH: D:4
ORIENT: float
MAP
@..
ENDMAP

NAME: pillar_small
DEPTH: D:4
MAP
...
.G.
...
ENDMAP

NAME: pillar_broken
DEPTH: D:4
: if crawl.game_started() then error("oops") end
MAP
.G.
ENDMAP

NAME: den
DEPTH: Lair:3
: if you.race() == "Troll" and you.xl() > 9 then subst("G = T") end
MAP
.G.
ENDMAP
"""


def test_placing_a_map_by_part_of_its_name_shows_where_it_went(start):
    walker = start(FIELD).press("&K&Lsmall", "enter")
    vault = walker.walk.level.vaults[-1]
    assert f"Placed pillar_small at {vault.left},{vault.top}" in walker.last
    assert walker.view.picture.at(vault.to_level((1, 1)))[::2] == ("8", "overlay.linked")


def test_a_star_puts_the_map_on_the_walker(start):
    walker = start(FIELD).press("&L*pillar_small", "enter")
    assert walker.walk.level.vault_at(walker.walk.position).name == "pillar_small"
    assert walker.walk.can_stand(walker.walk.position)


@pytest.mark.parametrize("command", "LP")
@pytest.mark.parametrize(
    ("name", "words"),
    [("pillar_broken", "oops"), ("pillar", "could be"), ("feild", "did you mean 'field'")],
)
def test_a_bad_map_leaves_the_level_as_it_was(start, command, name, words):
    walker = start(FIELD)
    before = walker.walk.level.copy()
    assert words in walker.press("&", command, name, "enter").last
    assert walker.walk.level == before
    assert walker.walk.ctx.state.level is walker.walk.level


def test_building_around_a_map_goes_to_its_place_with_the_chosen_player(start):
    walker = start(FIELD).press("&Pden", "enter")
    assert (walker.place, walker.feature((1, 0))) == ("Lair:3", "granite_statue")
    walker.press("&rtro", "enter", "&l12", "enter", "&", "ctrl+r")
    assert walker.feature((1, 0)) == "fountain_blue"


@pytest.mark.parametrize("answer", ["grotto_inside", "grotto"])
def test_a_destination_gets_a_portal_by_name_or_by_tag(start, answer):
    walker = start(FIELD + PORTAL_PAIR, era="0.6").press("&P", answer, "enter", ">")
    assert walker.vault.name == "grotto_inside"
    assert walker.press("G<", "<").place == "D:4"


def test_rebuilding_takes_the_next_seed(start):
    walker = start(FIELD, seed="8")
    before = bytes(walker.walk.level.ground)
    assert walker.press("&", "ctrl+r").view.result.seed == "9"
    assert walker.walk.level.ground != before


def test_going_to_places(start):
    walker = start(FIELD, era="modern")
    home = walker.walk.level
    assert walker.press("&~snake:$", "enter").place == "Snake:4"
    assert "no level 5" in walker.press("&d").last
    assert walker.press("&u").place == "Snake:3"
    assert "did you mean 'Lair'" in walker.press("&~Liar", "enter").last
    assert walker.press("&~D:4", "enter").walk.level is home


def test_prompts_complete_and_remember(start):
    walker = start(FIELD).press("&Lpi")
    assert walker.view.prompt.choices == ("pillar_small", "pillar_broken")
    assert walker.press("tab").view.prompt.typed == "pillar_"
    assert walker.press("tab", "tab").view.prompt.typed == "pillar_broken"
    assert walker.press("enter", "&P", "up").view.prompt.typed == "pillar_broken"
    assert walker.press("left", "ctrl+u", "de").view.prompt.typed == "den"
    assert walker.press("escape").view.prompt is None


def test_blinking_passes_walls_and_teleporting_honours_no_tele_into(alone):
    text = room("xxxxxxxx\nx{xNNx.x\nxxxxxxxx", "KPROP: N = no_tele_into")
    walker = alone(text, era="modern")
    assert {walker.press("&0").at for _ in range(12)} == {(1, 1), (6, 1)}
    assert walker.press("&bll.").at == (3, 1)


def test_used_maps_can_be_forgotten(start):
    walker = start(FIELD)
    field = walker.roller.summary("field")
    assert not walker.walk.ctx.state.used.allows(field)
    assert walker.press("&K").walk.ctx.state.used.allows(field)


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("1 + 2, {4, a = 'b'}", '3, {4, a = "b"}'),
        ("for i = 1, 2 do print(i) end", "2"),
        ("io.open('x')", "io"),
        ("dgn.feature_name(dgn.grid(you.pos()))", '"stone_stairs_up_i"'),
        ("1 +", "near"),
    ],
)
def test_the_lua_console(alone, code, answer):
    walker = alone(corridor("{.")).press("&", "ctrl+t", code, "enter")
    assert answer in walker.last
    assert walker.press("enter", "l").at == (2, 1)


def test_the_help_and_the_manual_list_every_wizard_command(alone):
    assert "&^R" in flat(alone(corridor("{")).press("&?").view.page.lines)
    manual = (ROOT / "docs" / "walking.md").read_text()
    assert not [each.label for each in wizard.COMMANDS if f"`{each.label}`" not in manual]


KEYS = [*"hjklyubnHL<>&&&xXoOCGgsvfz%.*t@T!LP1/BbC0R{~du(1?", "enter", "escape", "tab", "ctrl+r"]


@given(st.sampled_from([PLATE, PORTAL_PAIR, TRANSPORTERS]), st.lists(st.sampled_from(KEYS)))
def test_no_keys_break_a_walk(text, keys):
    walker = Walker(text).press(*keys)
    assert not walker.walk.feature(walker.walk.position).solid
    assert walker.view.picture.at(walker.walk.position).glyph == "@"
    walker.session.close()


def test_levels_persist_after_a_wizard_leaves_a_portal_by_force(start):
    walker = start(PORTAL_PAIR, era="0.6").press("G>", ">", "&~D:9", "enter")
    level = walker.walk.level
    assert walker.press("&d&u").walk.level is level


def test_a_wall_made_on_the_walker_pushes_them_out(alone):
    walker = alone(corridor("{.")).press("&(stone_wall", "enter", ".")
    assert (walker.at, walker.feature((1, 1))) == ((2, 1), "stone_wall")


def test_placing_a_whole_level_map_replaces_the_level(start):
    walker = start(FIELD + corridor("{..}"), era="modern").press("&Lroom", "enter")
    assert walker.walk.level.vault_at(walker.walk.position).name == "room"
    assert walker.walk.feature(walker.walk.position).kind == "stair_up"


def test_a_name_with_many_matches_is_answered_in_four_lines_of_80_columns():
    halls = (f"NAME: hall_of_a_hundred_statues_{n}\nMAP\n.\nENDMAP\n" for n in range(40))
    walker = Walker(FIELD + "".join(halls)).press("&L", "statues", "enter")
    assert walker.last.endswith("and 35 more.")
    assert len(textwrap.wrap(walker.last, 78)) <= 4


def test_an_old_bazaar_is_behind_its_portal_whatever_its_depth(alone):
    text = (
        PORTAL_PAIR
        + """
NAME: fair
DEPTH: D:10-20
TAGS: bazaar
ORIENT: encompass
KFEAT: < = exit_portal_vault
MAP
xxxx
xA<x
xxxx
ENDMAP
"""
    )
    assert alone(text, era="0.6").press("&Pbazaar", "enter", ">").vault.name == "fair"


def test_a_map_goes_on_the_player_even_where_its_exits_cannot_be_dug(start):
    nook = "NAME: nook\nDEPTH: D:9\nMAP\nxxx\nx.@\nxxx\nENDMAP\n"
    keep = "NAME: keep\nDEPTH: D:4\nORIENT: float\nMAP\n"
    keep += "ccccccccc\n" * 4 + "cccc{...@\n" + "ccccccccc\n" * 4 + "ENDMAP\n"
    walker = start(keep + nook, era="modern").press("x")
    walker.session.press(click(walker.vault.to_level((4, 4))))
    assert walker.press("T", "&Lnook*", "enter").last.startswith("Placed nook")


def test_the_games_keys_mean_what_they_mean_in_the_game(alone):
    walker = alone(room("xxxxxx\nx{xx.x\nxxxxxx"), era="modern")
    assert walker.press("&Blll.").at == (4, 1)
    assert (walker.press("&bh.").at, walker.feature()) == ((3, 1), "floor")
    assert walker.press("&Bh.").feature((2, 1)) == "rock_wall"
    assert "You cannot land in a rock wall." in walker.log
    assert walker.press("&R").view.result.seed == "2"
    assert walker.press("&*R").view.result.seed == "3"


def test_our_own_commands_keep_off_the_games_keys():
    shared = {*"LP~duRK{VbB(lr$?", "ctrl+r", "ctrl+l", "ctrl+t"}
    assert {each.key for each in wizard.COMMANDS} - shared == {*"10C/Q"}


def test_placing_a_map_does_not_use_it_up(start):
    walker = start(FIELD).press("&K&Lsmall", "enter")
    assert walker.last.startswith("Placed pillar_small")
    assert walker.walk.ctx.state.used.allows(walker.roller.summary("pillar_small"))


@pytest.mark.parametrize(
    ("headers", "keys", "refusal"),
    [
        ("", "&Clll.", ""),
        ("KPROP: N = no_ctele_into", "&Clll.", "no_ctele_into"),
        ("LFLAGS: no_tele_control", "&C", "no_tele_control"),
    ],
)
def test_an_old_level_can_refuse_teleport_control(alone, headers, keys, refusal):
    text = room("xxxxxxxx\nx{xxNx.x\nxxxxxxxx", f"{headers}\nKPROP: N = no_rtele_into")
    walker = alone(text, era="0.6").press(keys)
    assert walker.at == ((6, 1) if refusal else (4, 1))
    assert refusal in walker.log
    assert ("no_tele_control" in walker.panel) == (refusal == "no_tele_control")


def test_travel_and_exploring_keep_off_excluded_cells(alone):
    walker = alone(corridor("{.N" + "." * 12 + "}", "KPROP: N = force_exclude"), era="0.6")
    assert "force_exclude" in walker.press("G>").last
    assert "force_exclude" in walker.press("o").last
    assert walker.at[0] < 3
    assert walker.look((3, 1)).colour == "red"
    assert walker.press("lll").at[0] >= 4
