"""The app on a dungeon description, driven by keys, with its real workers."""

import asyncio
import time

import pytest

from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.widgets.dungeon.dungeon_app import DungeonApp
from tests.dungeon.helpers import EXAMPLE
from tests.widgets.driving import synchronous

SHORT = 'DUNGEON: "Main" "M" (10, 5)\nLEVEL: "well" "W" @ (3, 0)\n'


@pytest.fixture
def new_app(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def new(text=None):
        if text:
            (tmp_path / "dungeon.def").write_text(text)
        return DungeonApp(tmp_path / "dungeon.def", DungeonSeed(1))

    return new


async def press(pilot, *keys):
    """Presses keys, waits for the workers, and gives the picture."""
    await pilot.press(*keys)
    deadline = time.monotonic() + 60
    await pilot.pause()
    while not pilot.app.dungeon.settled:
        assert time.monotonic() < deadline
        await asyncio.sleep(0.02)
    await pilot.pause()
    return "\n".join(pilot.app.dungeon.picture.map_view.picture.lines)


def faults(screen):
    return [finding for finding in screen.problems.findings if finding.severity != "hint"]


@synchronous
async def test_typing_a_fault_and_replaying_it(new_app, tmp_path):
    async with new_app(SHORT).run_test(size=(160, 24)) as pilot:
        screen, editor = pilot.app.dungeon, pilot.app.editor
        assert " 3 well" in await press(pilot)
        assert faults(screen) == []

        editor.go_to(2, 23)
        assert " 3 well" in await press(pilot, "backspace")
        assert screen.picture.map_view.dimmed
        assert [finding.rule for finding in faults(screen)] == ["dgn-syntax"]

        await press(pilot, "1", "1")
        assert not screen.picture.map_view.dimmed
        (finding,) = faults(screen)
        assert finding.message.startswith("in 20% of games, the game stops")

        assert '! "well" would start on level 11' in await press(pilot, "ctrl+r", "f9")
        assert (str(screen.seed), editor.cursor) == (finding.seed, (2, 22))

        await press(pilot, "ctrl+s")
        assert (tmp_path / "dungeon.def").read_text() == SHORT.replace("(3,", "(11,")


@synchronous
async def test_exploring_the_picture_of_a_new_file(new_app):
    async with new_app().run_test(size=(160, 40)) as pilot:
        screen, editor = pilot.app.dungeon, pilot.app.editor
        first = await press(pilot)
        assert editor.text == EXAMPLE.read_text()
        assert await press(pilot, "ctrl+r") != first
        assert await press(pilot, "f6", "[") == first

        await press(pilot, "down", "down", "down", "enter")
        assert '"gatehouse"' in editor.text.split("\n")[editor.cursor[0] - 1]
        assert not screen.in_preview

        await press(pilot, "f6", "s", "4", "2", "enter")
        assert screen.seed == DungeonSeed(42)
        assert "100% 5-7" in await press(pilot, "f4")


def test_the_screen(snap_compare, new_app):
    async def use(pilot):
        await press(pilot)
        await press(pilot, "f9")

    text = EXAMPLE.read_text().replace('"chapel" + (1, 2)', '"chapel" + (6, 2)')
    assert snap_compare(new_app(text), terminal_size=(120, 32), run_before=use)


def test_the_odds_on_a_small_screen(snap_compare, new_app):
    async def use(pilot):
        await press(pilot, "f4")

    assert snap_compare(new_app(EXAMPLE.read_text()), terminal_size=(80, 24), run_before=use)
