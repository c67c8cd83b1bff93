import os

import pytest

from levdes.process.latest import LatestJobRunner
from levdes.widgets.walk.walk_screen import WalkScreen
from tests.walk.playing import Player, WalkApp, playing
from tests.walk.walker import corridor, room
from tests.widgets.driving import driving, make_app, synchronous
from tests.widgets.terminal import LEVDES, Terminal

CELLAR = room(
    """
    ccccccccccccccccccccc
    c{....c.....wwwww...c
    c.....+..1..ww$ww.}.c
    c..G..c.....wwwww...c
    ccc+ccccmmmcccccccccc
    c.....c.._..c..|..ccc
    ccccccccccccccccccccc
    """,
    "MONS: orc priest\nKFEAT: _ = altar_beogh\nKPROP: | = no_tele_into",
    "cellar",
)


async def start_walking(driver):
    await driver.send("ctrl+t")
    await driver.until(lambda: isinstance(driver.app.screen, WalkScreen))
    player = Player(driver.pilot, driver.app.screen)
    await player.press()
    return player


@synchronous
async def test_to_the_editor_and_back_after_an_edit(tmp_path):
    async with driving(make_app(LatestJobRunner(), tmp_path, corridor("{...}"))) as driver:
        player = await start_walking(driver)
        await player.press("&1", "ll", "ctrl+t")
        await driver.rolled()
        assert driver.editor.cursor == (8, 4)
        await driver.press("right", "delete", "W")
        player = await start_walking(driver)
        assert "#<.@~>#" in player.text


@synchronous
async def test_the_file_can_be_saved_without_leaving_the_walk(tmp_path):
    text = corridor("{...}")
    async with driving(make_app(LatestJobRunner(), tmp_path, text)) as driver:
        await driver.press("#", "enter")
        await driver.go_to(8)
        player = await start_walking(driver)
        await player.press("ctrl+s")
        assert (tmp_path / "vault.des").read_text() == f"#\n{text}"
        await driver.until(lambda: "Saved" in driver.text)
        await driver.send("f12")
        await driver.send(*str(tmp_path / "copy.des"), "enter")
        await driver.until(lambda: driver.editor.path.name == "copy.des")
        assert (tmp_path / "copy.des").read_text() == f"#\n{text}"
        assert driver.app.screen is player.screen


@synchronous
async def test_after_an_ampersand_the_games_keys_win():
    async with playing(corridor("{."), "room", "D:2") as player:
        await player.press("&", "ctrl+t", "6 * 7", "enter")
        assert player.app.screen is player.screen
        assert player.log.endswith("42")
        await player.press("ctrl+t")
        assert player.app.screen is not player.screen


@synchronous
async def test_a_new_level_is_centred_on_the_player():
    async with playing(CELLAR, "cellar", "D:2", era="modern") as player:
        for depth in range(3, 9):
            await player.press(f"&~D:{depth}", "enter")
            view, (width, _) = player.screen.view, player.screen.map.size
            x, shown = view.frame.inward(view.player)[0], len(view.frame.columns)
            column = next(row.index("@") for row in player.text.split("\n") if "@" in row[:width])
            assert column == x - max(0, min(x - width // 2, shown - width))


@synchronous
async def test_a_killed_worker_is_replaced_with_the_walk_as_it_was():
    async with playing(corridor("{+..."), "room", "D:2", bare=True) as player:
        await player.press("lll")
        player.screen.client.worker.kill()
        await player.press("l")
        assert "#<'.@.#" in player.text


@synchronous
async def test_lua_that_never_ends_does_not_hold_the_screen():
    async with playing(corridor("{."), "room", "D:2") as player:
        await player.press("l&", "ctrl+t", "while true do end")
        await player.pilot.press("enter", "ctrl+t")
        assert player.app.screen is not player.screen


@synchronous
async def test_messages_are_never_markup_or_escapes():
    async with playing(corridor("{."), "room", "D:2") as player:
        await player.press("&", "ctrl+t", r"crawl.mpr('[red]\27[2J[/]')", "enter")
        assert "\n [red]?[2J[/]" in player.text


@pytest.mark.skipif(os.name != "posix", reason="needs a pty")
@synchronous
async def test_what_changes_in_the_editor_below_redraws_nothing(tmp_path, monkeypatch):
    async with driving(make_app(LatestJobRunner(), tmp_path, corridor("{...}"))) as driver:
        await start_walking(driver)
        await driver.pilot.pause()
        below, walk, drawn = driver.app.screen_stack[0], driver.app.screen, []
        monkeypatch.setattr(walk._compositor, "render_full_update", lambda **_: drawn.append(1))
        below._compositor.update_widgets({below})
        below._compositor_refresh()
        await driver.pilot.pause()
        assert (drawn, walk._repaint_required) == ([], False)


@synchronous
async def test_a_map_that_fits_is_shown_whole_and_can_be_clicked():
    async with playing(corridor("{" + "." * 41 + "B"), "room", "D:2", bare=True) as player:
        y, row = next((y, r) for y, r in enumerate(player.text.split("\n")) if "#@" in r)
        assert f"#@{'.' * 41}_#" in row
        await player.pilot.click(offset=(row.index("_"), y))
        await player.press()
        assert player.log.startswith("altar")


@synchronous
async def test_a_long_question_is_shown_whole():
    question = "This gate wants " + "a great deal, " * 8 + "and more. Pay?"
    marker = f'MARKER: + = lua:props_marker {{ door_open_prompt = "{question}" }}'
    async with playing(corridor("{+", marker), "room", "D:2", era="modern", bare=True) as player:
        await player.press("l")
        assert "This gate wants" in player.text
        assert player.text.rstrip().endswith("Pay? (y/N)")


def test_a_step_sends_little_and_standing_still_nothing(tmp_path):
    path = tmp_path / "speckled.des"
    rows = ["?" * 40] * 2 + ["?" * 39 + "{"] + ["?" * 40] * 2
    path.write_text(room("\n".join(rows), "COLOUR: ? = red / green / blue\nSUBST: ? = W"))
    with Terminal(*LEVDES, path, "--walk", "--game", "none", size=(80, 24)) as terminal:
        terminal.until("Welcome")
        terminal.until_quiet(1.5)
        for key in "ybnu":
            terminal.send(key)
            assert len(terminal.until("@") + terminal.until_quiet(0.1)) <= 1024
        assert terminal.until_quiet(1) == b""


@pytest.mark.parametrize(
    "keys",
    ["", "vjllllll", "x+", "zX", "&Lce", "%", "?"],
    ids=["start", "sight", "examine", "level_map", "prompt", "verdict", "keys"],
)
def test_walk_screens(snap_compare, monkeypatch, keys):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    app = WalkApp(CELLAR, "cellar", "D:2", era="modern", bare=True)

    async def play(pilot):
        await Player(pilot, app.walk_screen).press(keys)

    assert snap_compare(app, terminal_size=(80, 24), run_before=play)
