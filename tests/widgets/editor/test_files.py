"""Saving, reloading and recovering, as the user meets them."""

import os
import shutil
from pathlib import Path

import pytest

from levdes.core.locations import state_dir
from levdes.storage.recovery import left_behind
from tests.needs import needs
from tests.widgets.driving import synchronous
from tests.widgets.editor.harness import VAULT, EditorApp, answer, send, until


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.des").write_text(VAULT)
    return tmp_path / "a.des"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    """test_typing_on.py has them at their true length."""
    monkeypatch.setattr("levdes.widgets.editor.dialogs.PAUSE_BEFORE", 0.05)
    monkeypatch.setattr("levdes.widgets.editor.dialogs.PAUSE_AFTER", 0.01)


def status(app):
    return " ".join(text for text, _, _ in app.pane.status_fields).strip()


async def leave_unsaved(file, typed):
    app = EditorApp(file)
    async with app.run_test():
        await send(app, *typed)


@synchronous
async def test_a_new_file_starts_from_a_template_and_waits_to_be_saved(tmp_path):
    app = EditorApp(tmp_path / "tomb.des", text=None)
    async with app.run_test():
        assert not app.pane.path.exists()
        await send(app, "ctrl+s")
        assert app.pane.path.read_text().startswith("NAME:   tomb\n")


@pytest.mark.parametrize(("key", "start"), [("s", "#NAME"), ("d", "NAME")])
@synchronous
async def test_quitting_asks_and_leaves_no_draft(file, key, start):
    app = EditorApp(file)
    async with app.run_test():
        await send(app, "#", "ctrl+q", "escape", "ctrl+q")
        await answer(app, key, sure=key == "d")
        await until(lambda: app.return_code == 0)
    assert file.read_text().startswith(start)
    assert left_behind() == []


@synchronous
async def test_a_read_only_file_leads_to_save_as(file):
    file.chmod(0o444)
    copy = file.with_name("copy.des")
    app = EditorApp(file)
    async with app.run_test():
        await send(app, "#", "ctrl+s")
        assert "read-only" in app.question
        await answer(app, "a")
        await send(app, *str(copy), "enter")
        assert (app.pane.path, app.pane.dirty) == (copy, False)
    assert (file.read_text(), copy.read_text()) == (VAULT, "#" + VAULT)


@synchronous
async def test_saving_offers_to_make_a_missing_folder(tmp_path):
    file = tmp_path / "my" / "portals" / "tomb.des"
    app = EditorApp(file, text="mine")
    async with app.run_test():
        await send(app, "ctrl+s")
        assert "no folder" in app.question
        assert not (tmp_path / "my").exists()
        await answer(app, "m")
    assert file.read_text() == "mine"


@synchronous
async def test_save_as_asks_before_it_overwrites(file):
    app = EditorApp(text="mine")
    async with app.run_test():
        await send(app, "ctrl+s", *str(file), "enter")
        assert file.read_text() == VAULT
        await answer(app, "o", sure=True)
        assert file.read_text() == "mine"


@synchronous
async def test_a_letter_that_latin_1_lacks(file):
    file.write_bytes(b"#\ncaf\xe9")
    app = EditorApp(file)
    async with app.run_test():
        await send(app, "down", "€", "ctrl+s")
        assert "Line 2 has '€'" in app.question
        await answer(app, "u")
    assert file.read_bytes() == "#\n€café".encode()


@synchronous
async def test_a_clean_buffer_reloads_and_goes_to_the_change(file):
    app = EditorApp(file)
    async with app.run_test():
        file.write_text(VAULT + "\nNAME: second\n")
        await until(lambda: "second" in app.pane.text)
        assert (app.pane.cursor, app.pane.dirty) == ((12, 1), False)


@synchronous
async def test_when_both_changed_nothing_is_lost_in_silence(file):
    app = EditorApp(file)
    async with app.run_test():
        await send(app, "#")
        file.write_text("theirs")
        await until(lambda: "changed on disk" in app.question)
        await send(app, *"lk", "escape", "ctrl+s")
        assert "changed on disk" in app.question
        assert (app.pane.text, file.read_text()) == ("#" + VAULT, "theirs")
        await send(app, "escape")
        file.write_text("theirs again")
        await until(lambda: "changed on disk" in app.question)
        await answer(app, "L")
        assert app.pane.text == "theirs again"
        await send(app, "ctrl+z")
        assert app.pane.text == "#" + VAULT


@synchronous
async def test_unsaved_text_is_offered_until_it_is_taken(file):
    await leave_unsaved(file, "#x")
    for key, text in (("escape", VAULT), ("r", "#x" + VAULT)):
        app = EditorApp(file)
        async with app.run_test():
            await until(lambda app=app: "never saved" in app.question)
            await answer(app, key)
            assert app.pane.text == text
    assert [draft.text for _, draft in left_behind()] == ["#x" + VAULT]
    assert file.read_text() == VAULT


@synchronous
async def test_recovery_says_when_the_file_has_moved_on(file):
    await leave_unsaved(file, "#")
    file.write_text("newer")
    app = EditorApp(file)
    async with app.run_test():
        await until(lambda: "has changed since" in app.question)
        await send(app, "d")
        assert "has changed since" in app.question
        await answer(app, "D", sure=True)
    assert left_behind() == []


@synchronous
async def test_typing_into_the_offer_cannot_discard_the_draft(file):
    await leave_unsaved(file, "#")
    app = EditorApp(file)
    async with app.run_test():
        await until(lambda: "never saved" in app.question)
        await answer(app, "D")
        await until(lambda: "Type yes" in app.question)
        await send(app, *"EPTH", "enter")
        await until(lambda: "never saved" in app.question)
        await send(app, "escape")
    assert [draft.text for _, draft in left_behind()] == ["#" + VAULT]


@synchronous
async def test_drafts_of_other_files_are_mentioned(file):
    await leave_unsaved(file, "#")
    app = EditorApp()
    async with app.run_test():
        await until(lambda: app.told)
        assert f"levdes {file}" in app.told[0]


@synchronous
async def test_a_crash_keeps_the_text(file):
    app = EditorApp(file)
    with pytest.raises(ZeroDivisionError):
        async with app.run_test():
            await send(app, "#")
            app.call_later(lambda: 1 / 0)
            await until(lambda: app.return_code)
    assert [draft.text for _, draft in left_behind()] == ["#" + VAULT]


@synchronous
async def test_opening_a_binary_file_keeps_the_text(file):
    file.with_name("b.des").write_bytes(b"\0\1\2\0\0\0\0")
    app = EditorApp(file)
    async with app.run_test():
        app.pane.open(file.with_name("b.des"))
        assert "binary" in app.told[0]
        assert (app.pane.path, app.pane.text) == (file, VAULT)


@synchronous
async def test_a_recovery_folder_that_cannot_be_written_is_reported(file, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(file))
    app = EditorApp(file)
    async with app.run_test():
        await send(app, "#")
        await until(lambda: app.told)
        assert "Cannot keep a recovery copy" in app.told[0]
        await send(app, "ctrl+s")
    assert file.read_text() == "#" + VAULT


@synchronous
async def test_an_outside_edit_of_other_lines_can_be_merged(file):
    theirs = "# new\n" + VAULT.replace("gnoll", "ogre")
    app = EditorApp(file)
    async with app.run_test():
        await send(app, "ctrl+end", "#")
        file.write_text(theirs)
        await until(lambda: "merge" in app.question)
        await answer(app, "M")
        assert (app.pane.text, app.pane.dirty, app.pane.cursor) == (theirs + "#", True, (12, 2))
        await send(app, "ctrl+s")
        assert file.read_text() == theirs + "#"
        await send(app, "ctrl+z")
        assert app.pane.text == VAULT + "#"


@synchronous
async def test_typing_through_the_question_cannot_lead_to_a_silent_overwrite(file):
    app = EditorApp(file)
    async with app.run_test():
        await send(app, "#")
        file.write_text("theirs")
        await until(lambda: "changed on disk" in app.question)
        assert "merge" not in app.question
        await send(app, *"KFEAT", "escape")
        assert status(app) == "a.des * (changed on disk)"
        await send(app, "ctrl+s")
        assert file.read_text() == "theirs"
        await answer(app, "L")
        assert (app.pane.text, status(app)) == ("theirs", "a.des")


@synchronous
async def test_no_question_interrupts_typing(file, monkeypatch):
    monkeypatch.setattr("levdes.widgets.editor.file_actions._PAUSE_SECONDS", 1e9)
    app = EditorApp(file)
    async with app.run_test():
        await send(app, "#")
        file.write_text("theirs")
        for _ in range(3):
            app.pane._files.watch()
        await send(app, "L")
        assert app.pane.text == "#L" + VAULT


@synchronous
async def test_the_status_says_how_the_file_stands(tmp_path):
    file = tmp_path / "a.des"
    app = EditorApp(file)
    async with app.run_test():
        assert status(app) == "a.des (new)"
        await send(app, "ctrl+s")
        assert status(app) == "a.des"
        file.chmod(0o444)
        await until(lambda: status(app) == "a.des (read-only)")
        file.chmod(0o644)
        file.unlink()
        await until(lambda: status(app) == "a.des * (gone)")


@needs(os.name == "posix", "Windows cannot delete the current folder")
@synchronous
async def test_the_current_folder_can_be_deleted(tmp_path, monkeypatch):
    (folder := tmp_path / "branch").mkdir()
    (folder / "a.des").write_text(VAULT)
    monkeypatch.chdir(folder)
    app = EditorApp(Path("a.des"))
    async with app.run_test():
        shutil.rmtree(folder)
        await until(lambda: app.told)
        await send(app, "#")
        await until(lambda: "#NAME" in "".join(map(Path.read_text, state_dir().rglob("*.json"))))
        await send(app, "ctrl+s")
        await answer(app, "m")
    assert (folder / "a.des").read_text() == "#" + VAULT
