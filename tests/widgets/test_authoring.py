"""What the app does for someone who is writing: other maps, fixes, and patience with a word."""

import gc
import weakref

from tests.widgets.driving import SHRINE, driving, synchronous

SMALL = (80, 24)


@synchronous
async def test_a_fault_in_another_map_is_counted_and_can_be_gone_to(new_app):
    async with driving(new_app(studied=True), SMALL) as user:
        await user.studied()
        assert "1 warning in other maps. No fault in" in user.text
        await user.press("f9")
        assert (user.view_state.roll.name, user.editor.cursor[0]) == ("nook", 19)
        assert user.cells_under("overlay.fault") == {(3, 1), (4, 1)}
        await user.studied()
        assert "other maps" not in user.text
        await user.press("shift+f9")
        assert "Ignore closet in nook" in user.text
        await user.press("enter")
        assert "# levdes: ignore closet\nNAME:   nook" in user.editor.text
        await user.press("ctrl+z")
        assert user.editor.text == SHRINE


@synchronous
async def test_a_word_is_not_blamed_until_it_is_finished(new_app):
    async with driving(new_app("NAME: a\nMAP\n.\nENDMAP\n"), SMALL) as user:
        await user.press("end", "enter", *"PLACE: La")
        assert "Lair" in user.text
        assert (user.screen.problems.findings, "error" in user.text) == ((), False)
        await user.press(*"ri", "left")
        assert "did you mean 'Lair'" in user.text
        await user.press("shift+f9", "enter")
        assert "PLACE: Lair\n" in user.editor.text


@synchronous
async def test_the_last_line_is_not_blamed_for_its_end_until_it_is_saved(new_app):
    async with driving(new_app("NAME: a\nMAP\n.\nENDMAP\n"), SMALL) as user:
        await user.press("ctrl+end", *"ORIENT: float", "left")
        assert user.screen.problems.findings == ()
        await user.press("ctrl+s")
        assert [finding.rule for finding in user.screen.problems.findings] == ["no-final-newline"]


@synchronous
async def test_a_long_line_scrolls_alone(new_app):
    async with driving(new_app(SHRINE.replace("D:4-9", "D:4-9, " * 9 + "Orc")), SMALL) as user:
        await user.press("down", "end")
        assert all(text in user.text for text in ("D:4-9, Orc", "NAME:   pool", "c.???.c"))
        await user.pilot.click(offset=(8, 2))
        assert user.editor.cursor == (1, 3)


@synchronous
async def test_the_gallery_follows_a_save_made_elsewhere(new_app):
    async with driving(new_app(), SMALL) as user:
        await user.press("f5", "shift+f4")
        user.editor.path.write_text(SHRINE.replace("c.???.c", "c.ttt.c").replace("$", "."))
        await user.until(lambda: user.text.count("♣♣♣") > 4)
        await user.press("q", "shift+f4")
        await user.until(lambda: user.text.count("777") == 1)


@synchronous
async def test_a_walk_follows_a_save_made_elsewhere_and_keeps_its_place(new_app):
    async with driving(new_app(line=13), SMALL) as user:
        await user.press("ctrl+t")
        walk = user.app.screen
        await user.until(lambda: walk.view)
        await user.drawn()
        assert walk.messages.size.height == walk.messages.rows_needed < 5
        await user.press(*"hjkl")
        await user.until(lambda: walk.settled)
        stood = walk.view.result.stand.cells["nook"]

        user.editor.path.write_text(SHRINE.replace("TAGS:   cosy", ": error('broken')"))
        await user.until(lambda: "old text" in user.text)
        assert "broken" in user.text
        user.editor.path.write_text(
            SHRINE.replace("NAME:   pool", "NAME:   lake").replace("$x", "Gx")
        )
        await user.until(lambda: "its new text" in user.text)
        assert "old text" not in user.text
        assert walk.view.result.stand.cells["nook"] == stood
        assert any(look.glyph == "8" for row in walk.view.picture.rows for look in row)


@synchronous
async def test_closed_screens_are_let_go(new_app):
    async with driving(new_app(), SMALL) as user:
        shown = []
        for _ in range(4):
            await user.press("f5")
            shown.append(weakref.ref(user.app.screen.query_one("MapView")))
            await user.press("q")
        gc.collect()
        assert [view() for view in shown[:2]] == [None, None]  # timers may hold the latest


@synchronous
async def test_a_folder_says_that_it_is_being_indexed(new_app, tmp_path):
    (tmp_path / "b.des").write_text("NAME: faraway\n")
    async with driving(new_app(files=(tmp_path / "b.des",)), SMALL) as user:
        user.screen.action_maps()
        picker = user.app.screen
        assert "Indexing the maps of 2 files" in picker._awaited
        await user.send(*"nowhere")
        assert ("Nothing matches" in user.text) != ("Indexing" in user.text)
        await user.until(lambda: "Nothing matches" in user.text)
        assert "Indexing" not in user.text
