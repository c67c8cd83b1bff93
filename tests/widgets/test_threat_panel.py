import pytest

from tests.engine.game.bestiaries import PEERS, bestiary_checkout, des
from tests.widgets.driving import driving, synchronous

DEN = des("den", "MONS: vole w:999 / wyrm w:1", "@1.9", depth="D:1-2")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    peers = PEERS.replace("D:2", "D:1-2")
    return str(bestiary_checkout(tmp_path_factory.mktemp("game"), peers=peers))


@synchronous
async def test_a_drawn_monster_says_so_and_the_panel_leads_to_the_worst_and_to_peers(new_app, game):
    async with driving(new_app(DEN, game=game)) as user:
        await user.go_to(5, 4)
        assert user.picture.lines[0] in (".r.r", ".r.s")
        assert "Random, from '9'" in user.text
        await user.press("f6", "0")
        assert user.picture.lines == [".r.9"]
        await user.send("x")
        await user.until(lambda: "of the 12 minivaults of D:1" in user.text)
        assert "wyrm, 4,000 XP (tier beyond) in 1 roll in 1,000" in user.text
        await user.press("w")
        await user.until(lambda: user.picture.lines == [".D.9"])
        await user.send("x")
        await user.until(lambda: "Nearest: peer_" in user.text)
        await user.send("enter")
        await user.until(lambda: "Nearest peers" in user.text)
        await user.send("enter")
        await user.until(lambda: user.editor.path.name == "peers.des")


@synchronous
async def test_the_map_finder_takes_a_question(new_app, game):
    async with driving(new_app(DEN, game=game)) as user:
        await user.send("ctrl+o", *"monster:wyrm", "enter")
        await user.until(lambda: "den  wyrm in 1 roll in 1,000, at D:1-2" in user.text)


@synchronous
async def test_an_open_panel_follows_a_change_of_the_game(new_app, tmp_path):
    source = bestiary_checkout(tmp_path, peers=PEERS.replace("D:2", "D:1-2"))
    async with driving(new_app(DEN, game=str(source))) as user:
        await user.until(lambda: not user.screen._pause)
        await user.press("f6")
        await user.send("x")
        await user.until(lambda: "of the 12 minivaults of D:1" in user.text)
        (peers,) = source.rglob("peers.des")
        peers.write_text(peers.read_text() + des("newcomer", "MONS: vole", "@1.", depth="D:1-2"))
        await user.until(lambda: "of the 13 minivaults of D:1" in user.text)


@synchronous
async def test_an_answer_says_which_maps_it_leaves_out(new_app, game):
    text = DEN + des("broken", ': error("no")')
    async with driving(new_app(text, game=game)) as user:
        await user.send("ctrl+o", *"monster:wyrm", "enter")
        await user.until(lambda: "den  wyrm in" in user.text)
        assert "could not be rolled: broken" in user.text
