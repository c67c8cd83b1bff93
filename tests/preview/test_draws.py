from contextlib import closing

import pytest

from levdes.preview import notes
from levdes.preview.answer import answer_request
from levdes.preview.cell_odds import cell_odds_of
from levdes.preview.request import ChosenMap, Request
from levdes.preview.view_state import ViewState
from levdes.service.document import Document
from levdes.service.workspace import Workspace
from tests.engine.game.bestiaries import bestiary_checkout, des
from tests.preview.test_explaining import said
from tests.walk.walker import Walker

DEN = des("den", "MONS: stoat queen band, player ghost", "xxxxxxx/x1...x2/xxxxx8@", depth="D:3")


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    return Document(DEN, game=str(bestiary_checkout(tmp_path_factory.mktemp("game"))))


def shown(document, view="game", drawn=True):
    view_state = ViewState()
    view_state.view = view
    request = Request(document, 1, "", "1", None, view == "level", drawn)
    view_state.show(answer_request(Workspace(), request))
    return view_state


def notes_at(view_state, cell):
    view_state.cell = cell
    return said(notes.notes(view_state))


def test_a_cell_says_what_was_drawn_and_what_else_could_have_been(document):
    view_state = shown(document)
    assert "100 XP, tier 8, leads 3" in notes_at(view_state, (1, 1))
    assert "no fixed XP" in notes_at(view_state, (6, 1))
    either = {"Random, from '8' (87.5%); or badger 12%", "Random, from '8' (12.5%); or stoat 88%"}
    assert either & set(notes_at(view_state, (5, 2)))
    assert "." not in view_state.picture().lines[1]
    assert shown(document, drawn=False).picture().lines[1:] == ["#Q...#W", "#####8."]


def test_the_heat_map_shades_cells_by_their_mean_xp(document):
    view_state = shown(document)
    view_state.heat = "xp"
    view_state.odds = cell_odds_of(Workspace(), ChosenMap(document, "den", "D:3"))
    shades = {(x, y): view_state.picture().at((x, y)).overlay for x, y in view_state.odds.xp}
    assert shades == {(1, 1): "overlay.heat.5", (5, 2): "overlay.heat.4"}
    assert "331 XP on average" in notes_at(view_state, (1, 1))


def test_a_walk_shows_the_drawn_monsters_and_their_followers(document):
    walker = Walker(DEN, game=document.game, bare=True)
    with closing(walker.session):
        assert {walker.look((x, 1)).glyph for x in (2, 3, 4)} <= set("Bsr")
        assert walker.look((5, 2)).glyph in "sB"
        assert walker.press("0").look((5, 2)).glyph == "8"
