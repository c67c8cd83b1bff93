"""The app as a user meets it, by keys and mouse."""

import os
import signal
from dataclasses import replace

import pytest
from textual import events

from levdes.app import LevdesApp
from levdes.core.findings import Finding
from levdes.core.locations import config_dir
from levdes.preview.request import Start
from levdes.process.latest import Job
from levdes.settings.actions import ACTIONS, GALLERY, SECTIONS
from levdes.widgets.picker import Picker, PickerEntry
from tests.settings import keys_page
from tests.widgets.driving import SHRINE, driving, synchronous
from tests.widgets.editor.harness import answer


def configure(text):
    config_dir().mkdir(parents=True)
    (config_dir() / "config.toml").write_text(text)


@synchronous
async def test_the_preview_follows_the_cursor_and_the_text_on_one_seed(new_app):
    async with driving(new_app(seed="42")) as user:
        assert "vault.des  pool (1/2)  D:4  seed 42  no game (modern)" in user.text
        before = user.picture.lines
        await user.go_to(9, 2)
        await user.press("delete", "T")
        assert user.picture.lines == [*before[:2], ".-.o.!#", before[3]]
        assert "vault.des *" in user.text
        await user.go_to(14)
        assert "nook (2/2)  Lair:2  seed 42" in user.text
        await user.press("ctrl+pagedown")
        assert (user.view_state.roll.name, user.editor.cursor) == ("pool", (1, 1))


@synchronous
async def test_a_broken_map_keeps_its_last_picture_dimmed(new_app):
    async with driving(new_app()) as user:
        good = user.picture.lines
        await user.go_to(6)
        await user.press("enter", "up", *": f(")
        assert user.screen.preview.map_view.dimmed
        assert user.picture.lines == good
        await user.until(lambda: "Line 6: " in user.text)
        await user.press(*["backspace"] * 4)
        assert not user.screen.preview.map_view.dimmed
        assert "Line 6: " not in user.text


@synchronous
async def test_a_map_stays_on_show_while_its_prelude_is_edited(new_app):
    async with driving(new_app("{{\n--\n}}\n" + SHRINE, line=17)) as user:
        await user.go_to(2, 3)
        await user.press("x")
        assert user.view_state.roll.name == "nook"


@synchronous
async def test_typing_gets_past_a_loop_that_no_hook_can_stop(new_app):
    stuck = ': --string.find(("a"):rep(99), ("a*"):rep(20) .. "b")\n'
    async with driving(new_app(SHRINE.replace("MAP\n", stuck + "MAP\n", 1))) as user:
        await user.go_to(6, 3)
        await user.send("delete", "delete")
        assert not user.controller.answered
        await user.press("-", "-")
        assert user.controller.error is None
        assert user.controller.latest.request.buffer.text == user.editor.text


@synchronous
async def test_an_endless_loop_is_an_error_on_its_line(new_app):
    async with driving(new_app("NAME: a\n: while true do end\nMAP\n.\nENDMAP\n")) as user:
        assert "Line 2: " in user.text


@synchronous
async def test_a_map_that_hangs_is_not_called_faultless(new_app):
    async with driving(new_app("NAME: a\nDEPTH: D:2\nMAP\n.\nENDMAP\n", studied=True)) as user:
        await user.press("end", "enter")
        await user.studied()
        assert "No fault" in user.text
        user.app.post_message(events.Paste(": while true do end"))
        await user.until(lambda: "No fault" not in user.text)
        assert not user.controller.answered


@pytest.mark.parametrize(
    "saved",
    [SHRINE.encode("utf-8-sig"), SHRINE.encode("utf-16"), SHRINE.replace("\n", "\r").encode()],
    ids=["bom", "utf-16", "cr"],
)
@synchronous
async def test_a_file_that_the_game_cannot_read_is_named_and_can_be_converted(
    runner, tmp_path, saved
):
    path = tmp_path / "odd.des"
    path.write_bytes(saved)
    async with driving(LevdesApp(Start(path, game="none"), runner)) as user:
        assert "Save as plain UTF-8" in user.screen.problems.findings[0].fix
        await user.press("ctrl+s")
        assert path.read_bytes() == saved
        await user.send("ctrl+p", *"plain utf", "enter")
        await user.until(lambda: "file-encoding" not in user.text)
        assert path.read_bytes() == SHRINE.encode()


@synchronous
async def test_a_dead_worker_is_replaced_unnoticed(new_app, runner):
    async with driving(new_app()) as user:
        pids = []
        runner.submit(Job(os.getpid, (), done=pids.append))
        await user.until(lambda: pids)
        os.kill(pids[0], signal.SIGTERM)
        await user.press("ctrl+r")
        assert (user.view_state.roll.seed, user.controller.error) == ("2", None)


@synchronous
async def test_what_was_not_honoured_is_named(new_app):
    async with driving(new_app("NAME: a\n: some_helper_of_the_game(_G)\nMAP\n.\nENDMAP\n")) as user:
        assert "approximate: " in user.text


@synchronous
async def test_seeds_and_places(new_app):
    async with driving(new_app()) as user:
        await user.press("ctrl+r", "ctrl+r", "f6", "[")
        assert "seed 2 " in user.text
        await user.press("s", *"77", "enter")
        await user.press("p", *"lair:3", "enter")
        assert "Lair:3  seed 77" in user.text
        await user.press("s", "x", "enter")
        assert user.view_state.roll.seed == "77"
        assert [note.message for note in user.app._notifications][-1].startswith("'x' is not a")
        await user.press("p", *"default", "enter")
        assert "D:4  seed 77" in user.text


@synchronous
async def test_the_cursors_are_linked_both_ways(new_app):
    async with driving(new_app()) as user:
        view = user.screen.preview.map_view
        await user.go_to(4)
        assert user.cells_under("overlay.linked") == {(2, 1), (3, 1), (4, 1)}
        await user.go_to(8, 3)
        assert view.cursor == (2, 1)
        await user.press("f6", "n")
        assert (view.cursor, user.editor.cursor) == ((3, 2), (9, 4))
        await user.press("w", "down", "enter")
        assert (user.editor.cursor, user.screen.in_preview) == ((3, 1), False)
        await user.pilot.click(
            view, ((view.size.width - 7) // 2 + 5, (view.size.height - 4) // 2 + 2)
        )
        await user.rolled()
        assert user.editor.cursor == (9, 6)
        assert "potion of curing on floor" in user.text
        await user.press("c")
        assert user.app.clipboard.splitlines() == user.picture.lines


@synchronous
async def test_a_finding_shows_its_roll_with_the_cells_marked_ready_to_walk(new_app):
    async with driving(new_app(line=13, studied=True)) as user:
        await user.studied()
        assert "Lair:2-3, in " in user.text
        finding = user.screen.problems.findings[0]
        assert finding.family == "closet"
        await user.press("f7", "enter")
        assert user.view_state.roll.seed == finding.seed
        assert user.picture.lines[1] == "..#.$#"
        assert user.cells_under("overlay.fault") == {(3, 1), (4, 1)}
        await user.send("ctrl+t")
        await user.until(lambda: user.app.screen is not user.screen and "@" in user.text)
        await user.send("ctrl+t")
        await user.until(lambda: user.app.screen is user.screen)
        assert user.view_state.roll.seed == finding.seed
        await user.press("ctrl+r")
        assert not user.cells_under("overlay.fault")


@synchronous
async def test_the_gallery_gives_its_seed_to_the_preview(new_app):
    async with driving(new_app()) as user:
        await user.press("f5")
        assert user.text.count("o.!#") > 12
        await user.press("q", "f5", "right", "right", "enter")
        assert "seed 3 " in user.text


@synchronous
async def test_maps_are_found_by_tag_in_a_whole_folder(new_app, tmp_path):
    other = tmp_path / "other.des"
    other.write_text("NAME: first\nMAP\n.\nENDMAP\nNAME: far\nTAGS: remote\nMAP\nw\nENDMAP\n")
    async with driving(new_app(files=(other, tmp_path / "vault.des"))) as user:
        await user.press("ctrl+o", *"cosyx", "enter")
        await user.until(lambda: "Nothing matches." in user.text)
        await user.press("backspace", "enter")
        assert user.view_state.roll.name == "nook"
        await user.press("ctrl+o", *"remo")
        await user.until(lambda: "other.des" in user.text)
        await user.press("enter")
        assert "other.des  far (2/2)" in user.text


@synchronous
async def test_either_pane_can_have_the_whole_screen(new_app):
    async with driving(new_app(), (80, 24)) as user:
        await user.press("ctrl+l")
        assert ("SUBST" in user.text, "#######" in user.text) == (True, False)
        await user.press("f6")
        assert ("SUBST" in user.text, "#######" in user.text) == (False, True)
        await user.press("f7")
        assert user.screen.problems.has_focus
        await user.press("q", "ctrl+l")
        assert ("SUBST" in user.text, "#######" in user.text) == (True, True)


@synchronous
async def test_every_action_is_in_the_palette_which_runs_it(new_app):
    async with driving(new_app()) as user:
        offered = {"palette"}
        for opening in ([], ["ctrl+d"], ["f5"]):
            await user.press(*opening, "ctrl+p")
            assert isinstance(user.app.screen, Picker)
            offered |= {entry.value for entry in user.app.screen._entries}
            await user.press("escape")
        await user.press("escape", "ctrl+p", *"rerol", "enter")
        assert user.view_state.roll.seed == "2"
    of_vaults = SECTIONS[: SECTIONS.index(GALLERY) + 1]
    assert offered == {action.id for section in of_vaults for action in section.actions}


@synchronous
async def test_remapped_keys_work_and_show_and_a_bad_line_is_named(new_app):
    configure('[keys]\nreroll = "f11"\nchoose_theme = "f10"\nzoom = []\nwalk = "ctrl+nope"\n')
    async with driving(new_app()) as user:
        assert "config.toml:5: " in next(iter(user.app._notifications)).message
        await user.press("ctrl+r", "f11", "ctrl+l")
        assert (user.view_state.roll.seed, user.screen.has_class("zoomed")) == ("2", False)
        assert "F11 Reroll  ^T Walk" in user.text
        await user.press("f10", *"light", "enter")
        assert user.app.look.name == "light"
        await user.press("f1")
        assert f"F11              {ACTIONS['reroll'].help}" in user.text


@synchronous
async def test_a_config_that_is_not_toml_leaves_the_preview_working(new_app):
    configure("game = \n")
    async with driving(new_app(game=None, era="0.6")) as user:
        assert "config.toml:1: " in next(iter(user.app._notifications)).message
        assert user.view_state.roll.name == "pool"


@synchronous
async def test_markup_and_escapes_in_a_file_are_only_text(new_app):
    text = "NAME: [b]x[/]\nMONS: orc name:[/red]\x1b[2J\nMAP\n1\x1b\nENDMAP\n"
    async with driving(new_app(text)) as user:
        for keys in (["f4"], ["ctrl+o"], ["escape", "f6", "tab", "w"], ["escape", "i"]):
            await user.press(*keys)
            assert "\x1b" not in user.text
        assert "[b]x[/]" in user.text


@synchronous
async def test_the_sources_keys_work_from_the_preview(new_app):
    async with driving(new_app()) as user:
        await user.press("#", "f6", "ctrl+s")
        assert (user.editor.path.read_text()[0], user.screen.in_preview) == ("#", True)
        await user.press("ctrl+z")
        assert (user.editor.text, user.screen.in_preview) == (SHRINE, False)


@synchronous
async def test_quitting_asks_about_unsaved_text(new_app):
    async with driving(new_app()) as user:
        await user.press("#", "ctrl+q")
        assert "unsaved changes" in user.text
        await answer(user.app, "s")
    assert user.editor.path.read_text() == "#" + SHRINE


def test_the_page_of_keys_is_current():
    assert keys_page.PAGE.read_text() == keys_page.page(), "run: python -m tests.settings.keys_page"


@pytest.mark.parametrize("size", [(80, 24), (110, 31)])
@synchronous
async def test_a_level_is_framed_alike_whether_it_comes_before_the_zoom_or_after(new_app, size):
    screens = set()
    for keys in (["f4", "f4", "ctrl+l"], ["ctrl+l", "f4", "f4"]):
        async with driving(new_app(), size) as user:
            for key in ("f6", *keys):
                await user.press(key)
                await user.drawn()
            screens.add(user.text)
    assert len(screens) == 1


@synchronous
async def test_a_narrow_terminal_has_one_pane_above_the_other_or_one_at_a_time(new_app):
    async with driving(new_app(), (44, 40)) as user:
        await user.until(lambda: "orc / w:3 orc priest" in user.text and "#######" in user.text)
        await user.pilot.resize_terminal(44, 12)
        await user.until(lambda: "NAME:" in user.text and "preview" not in user.text)
        assert user.text.startswith(" vault.des  pool (1/2)  D:4  seed 1  ")
        await user.press("f4")
        await user.until(lambda: "preview: glyphs" in user.text and "NAME:" not in user.text)


@pytest.mark.parametrize(
    ("keys", "first"), [([], "Everywhere"), (["f6"], "In the preview"), (["ctrl+d"], "While draw")]
)
@synchronous
async def test_the_help_starts_with_the_keys_of_what_has_the_focus(new_app, keys, first):
    async with driving(new_app(), (80, 24)) as user:
        await user.press(*keys, "f1")
        await user.until(lambda: "Help ─" in user.text)
        assert first in user.text.split("\n")[1]


@synchronous
async def test_a_remapped_key_wins_over_the_text_areas_own(new_app):
    configure('[keys]\npalette = "ctrl+w"\n')
    async with driving(new_app()) as user:
        await user.press("end", "ctrl+w")
        assert isinstance(user.app.screen, Picker)
        assert user.editor.text == SHRINE


@synchronous
async def test_an_empty_no_color_means_nothing(new_app, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    app = new_app()
    async with driving(app):
        assert (app.look.name, app.no_color) == ("crawl", False)


@synchronous
async def test_entries_that_come_late_leave_the_highlight_where_it_was(new_app):
    async with driving(new_app()) as user:
        picked, picker = [], Picker("Any", [PickerEntry(name, name) for name in "ab"], growing=True)
        await user.app.push_screen(picker, picked.append)
        await user.send("down")
        picker.set_entries([PickerEntry(name, name) for name in "xyab"])
        await user.send("enter")
        await user.until(lambda: picked)
        assert picked == ["b"]


@synchronous
async def test_the_list_of_maps_leads_back_from_another_file(new_app, tmp_path):
    (other := tmp_path / "other.des").write_text("NAME: far\nMAP\nw\nENDMAP\n")
    async with driving(new_app()) as user:
        await user.press("ctrl+p", *"open", "enter", *str(other), "enter")
        await user.until(lambda: "other.des  far (1/1)" in user.text)
        await user.press("ctrl+o", *"nook")
        await user.until(lambda: "vault.des" in user.text)
        await user.press("enter")
        await user.until(lambda: "vault.des  nook (2/2)" in user.text)


@synchronous
async def test_the_previews_cursor_can_cross_a_large_map_quickly(new_app):
    text = "NAME: hall\nMAP\n" + ("." * 70 + "\n") * 60 + "ENDMAP\n"
    async with driving(new_app(text, line=3), (80, 24)) as user:
        await user.press("f6", "end", "pagedown")
        assert user.view_state.cell == (69, user.screen.preview.map_view.size.height)
        await user.press(*["pagedown"] * 4, "home")
        assert (user.view_state.cell, user.editor.cursor) == ((0, 59), (62, 1))


@synchronous
async def test_a_problem_in_another_file_is_listed_with_that_files_name(new_app):
    async with driving(new_app()) as user:
        here = user.screen.buffer.name
        fault = Finding(file=here, line=3, rule="r", family="logic", severity="error", message="m")
        user.screen.problems.show([fault, replace(fault, file="lib/vault.lua", line=7)], "", here)
        await user.until(lambda: "   3 error m" in user.text and "vault.lua:7 error m" in user.text)
