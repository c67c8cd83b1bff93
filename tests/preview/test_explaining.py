"""What the preview says of a map, without the screen."""

import pytest

from levdes.preview import notes
from levdes.preview.answer import answer_request
from levdes.preview.background import check
from levdes.preview.cell_odds import cell_odds_of
from levdes.preview.gallery import Gallery, capacity, roll_tiles
from levdes.preview.request import ChosenMap, Request
from levdes.preview.seeds import Seeds
from levdes.preview.view_state import ViewState
from levdes.service.document import Document
from levdes.service.workspace import Workspace
from tests.widgets.driving import SHRINE

CHAIN = """\
NAME:   chain
TAGS:   no_rotate no_vmirror
KMONS:  q = rat
KPROP:  a = bloody
SUBST:  a = p, \\
        z = w
SUBST:  p = q
: mapgrd[2][0] = "l"
MAP
az.@
ENDMAP
"""


def view_state_of(text, line=1, seed="1", view="game"):
    view_state = ViewState()
    view_state.view = view
    request = Request(Document(text, game="none"), line, "", seed, None, view == "level")
    view_state.show(answer_request(Workspace(), request))
    assert not view_state.answer.error
    return view_state


def said(lines):
    return ["".join(text for text, _ in line) for line in lines]


def chosen(text, name):
    return ChosenMap(Document(text, game="none"), name, "D:4")


def test_the_game_view_is_what_a_player_sees():
    view_state = view_state_of(
        "NAME: a\nMONS: orc\nITEM: potion of curing\nMAP\nxcw+{\n1d$0 \nENDMAP\n"
    )
    assert view_state.picture().lines == ["##~+<", "o!$0"]
    assert [look.colour for look in view_state.picture().rows[0][:3]] == [
        "brown",
        "lightgrey",
        "blue",
    ]


def test_colour_and_the_branch_tint_the_picture():
    text = "NAME: a\nPLACE: Lair:1\nCOLOUR: c = fire\nMAP\n.c\nENDMAP\n"
    assert [look.colour for look in view_state_of(text).picture().rows[0]] == ["green", "red"]


def test_the_glyph_view_has_the_glyphs_after_the_transforms():
    assert view_state_of(CHAIN, view="glyphs").picture().lines == ["qwl@"]


def test_a_cell_is_explained_step_by_step_with_lines():
    view_state = view_state_of(CHAIN)
    view_state.point_at(10, 1)
    assert said(notes.notes(view_state)) == [
        "0,0 rat on floor (bloody)",
        "10 MAP has 'a'",
        "4 KPROP: a = bloody",
        "5 SUBST: a = p → 'p'",
        "7 SUBST: p = q → 'q'",
        "3 KMONS: q = rat → rat",
    ]


@pytest.mark.parametrize(
    ("line", "cells"),
    [(2, []), (3, [0]), (4, [0]), (5, [0, 1]), (6, [0, 1]), (7, [0]), (8, [2])],
)
def test_a_line_lights_the_cells_that_it_applies_to(line, cells):
    view_state = view_state_of(CHAIN)
    view_state.point_at(line, 1)
    assert view_state.linked_cells() == {(x, 0) for x in cells}


def test_a_slot_is_credited_to_its_header():
    view_state = view_state_of(SHRINE)
    view_state.point_at(3, 1)
    assert view_state.linked_cells() == {(3, 2)}
    view_state.point_at(9, 4)
    assert said(notes.notes(view_state))[-1].startswith("3 MONS: orc / w:3 orc priest → orc")


def test_a_slot_applies_to_the_final_glyph_and_a_later_definition_wins():
    text = "NAME: a\nMONS: rat\nKFEAT: f = w\nKFEAT: f = l\nSUBST: ? = 1\nMAP\n?f\nENDMAP\n"
    view_state = view_state_of(text)
    view_state.point_at(7, 1)
    assert said(notes.notes(view_state))[-2:] == ["5 SUBST: ? = 1 → '1'", "2 MONS: rat → rat"]
    view_state.point_at(7, 2)
    assert said(notes.notes(view_state))[-2:] == ["3 KFEAT: f = w → overridden", "4 KFEAT: f = l"]
    view_state.point_at(2, 1)
    assert view_state.linked_cells() == {(0, 0)}


def test_a_subvaults_cell_names_it():
    text = "NAME: a\nSUBVAULT: A : part\nMAP\n.AA\nENDMAP\nNAME: b\nTAGS: part\nMAP\nww\nENDMAP\n"
    view_state = view_state_of(text)
    view_state.point_at(4, 2)
    assert "2 SUBVAULT: A : part → 'w' from b" in said(notes.notes(view_state))


def test_steps_go_through_each_transform_and_round():
    view_state, seen = view_state_of(CHAIN), []
    for _ in range(7):
        view_state.step(1)
        seen += view_state.picture().lines
    assert seen == ["az.@", "pz.@", "pw.@", "qw.@", "qwl@", "r~~.", "az.@"]


def test_turning_shows_all_eight_ways_and_the_cursor_keeps_its_cell():
    view_state, seen = view_state_of("NAME: a\nMAP\nw..\nx.+\nENDMAP\n"), set()
    view_state.point_at(3, 1)
    for _ in range(8):
        view_state.turn()
        seen.add(tuple(view_state.picture().lines))
        assert view_state.picture().at(view_state.cursor).glyph == "~"
        view_state.move_to(view_state.cursor)
        assert view_state.cell == (0, 0)
    assert len(seen) == 8
    assert view_state.is_plain


def test_tags_forbid_orientations():
    assert list(map(str, view_state_of(CHAIN).orientations())) == [
        "as written",
        "mirrored left to right",
    ]


def test_the_level_view_holds_the_same_roll_and_maps_cells_both_ways():
    view_state = view_state_of(SHRINE, seed="5", view="level")
    view_state.point_at(9, 4)
    assert (view_state.picture().width, view_state.picture().height) == (80, 70)
    assert (
        view_state.picture().at(view_state.cursor)[:2] == view_state.answer.picture.at((3, 2))[:2]
    )
    view_state.move_to(view_state.cursor)
    assert view_state.cell == (3, 2)
    view_state.move_to((0, 0))
    assert (view_state.cell, view_state.cursor) == (None, (0, 0))
    assert "outside any vault" in said(notes.notes(view_state))[-1]


def test_odds_means_and_heat_come_from_many_rolls():
    odds = cell_odds_of(Workspace(), chosen(SHRINE, "pool"))
    assert odds.share(odds.monsters["orc priest"]) == pytest.approx(3 / 13, abs=0.005)
    assert odds.heat["monster"] == {(3, 2): odds.rolls}
    assert odds.heat["loot"] == {(5, 2): odds.rolls}
    assert odds.heat["solid"][0, 0] == odds.rolls
    assert notes.odds_text(odds.terrain[3, 1], odds) == "70% floor, 30% deep water"


def test_cut_off_counts_the_rolls_in_which_the_way_closes():
    odds = cell_odds_of(Workspace(), chosen(SHRINE, "nook"))
    closed = odds.heat["solid"][2, 1]
    assert closed
    assert odds.heat["cut off"] == {(3, 1): closed, (4, 1): closed}


def test_evening_out_the_dice_leaves_choices_independent():
    lua = ': if crawl.coinflip() == crawl.coinflip() then mapgrd[0][0] = "w" end'
    odds = cell_odds_of(Workspace(), chosen(f"NAME: a\n{lua}\nMAP\n.@\nENDMAP\n", "a"))
    assert odds.share(odds.terrain[0, 0]["floor"]) == pytest.approx(0.5, abs=0.06)


def test_a_map_with_no_chance_is_rolled_once():
    assert cell_odds_of(Workspace(), chosen(CHAIN, "chain")).rolls == 1


def test_the_verdict_claims_no_more_than_was_checked():
    silenced = SHRINE.replace("TAGS:", "# levdes: ignore closet\nTAGS:")
    assert check(Workspace(), chosen(SHRINE, "pool"), False)[1].startswith(
        "No fault in any of the 8 variants"
    )
    assert check(Workspace(), chosen(silenced, "nook"), False) == (
        (),
        "1 fault of nook silenced or hidden",
    )


def test_the_legend_counts_what_is_on_show():
    assert said(notes.legend(view_state_of(CHAIN))) == [
        "r rat",
        "~ deep water",
        ". floor",
        "~ lava",
    ]


@pytest.mark.parametrize(
    ("share", "words"), [(0, "0%"), (0.0001, "0.1%"), (0.7, "70%"), (0.9999, "99.9%"), (1, "100%")]
)
def test_a_share_is_never_rounded_to_certainty(share, words):
    assert notes.percent(share) == words


def test_the_gallery_fills_its_space_with_the_rolls_of_its_seeds():
    sample = view_state_of(SHRINE, seed="3").picture()
    count = capacity(sample, 33, 12)
    sheet = Gallery(roll_tiles(Workspace(), chosen(SHRINE, "pool"), range(1, count + 1), False), 33)
    assert (count, sheet.columns) == (6, 3)
    assert sheet.tiles[2].picture == sample
    assert sheet.picture(0).lines[0].split() == ["seed", "1", "seed", "2", "seed", "3"]
    assert [sheet.index_at(sheet.centre(index)) for index in range(6)] == list(range(6))


def test_seeds_step_back_and_forth_and_a_reroll_is_new():
    seeds = Seeds("7")
    seeds.reroll()
    seeds.choose("6:1=0")
    seeds.reroll()
    assert seeds.latest_first() == ["9", "6:1=0", "8", "7"]
    assert [seeds.back() for _ in range(4)] == [True, True, True, False]
    seeds.forward()
    assert seeds.current == "8"
