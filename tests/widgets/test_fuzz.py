"""Keys and clicks at random. For a longer run, set LEVDES_FUZZ to a number of seeds."""

import os
from contextlib import suppress
from random import Random

import pytest
from textual.errors import NoWidget

from levdes.settings.actions import ACTIONS
from levdes.settings.keymap import Keymap
from tests.widgets.driving import driving, key_event, synchronous

LEAVING = ("quit", "own_editor")
BOUND = [key for action in ACTIONS if action not in LEAVING for key in Keymap().keys(action)]
EDITING = ["enter", "backspace", "delete", "escape", "home", "end", "pageup", "pagedown"]
TYPED = list("x.?1 :=/{}[]&#é")
SIZES = [(80, 24), (30, 8), (150, 50), (50, 40), (6, 3), (80, 4), (80, 1), (1, 1), (2, 24)]
STEPS = 120


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEVDES_FUZZ", 2))))
@synchronous
async def test_no_keys_break_the_app(new_app, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # for Save As
    random = Random(seed)
    app = new_app(line=random.randrange(1, 22), studied=seed % 2)
    async with driving(app, random.choice(SIZES)) as user:
        for _ in range(STEPS):
            chance = random.random()
            if chance < 0.02:
                await user.pilot.resize_terminal(*random.choice(SIZES))
            elif chance < 0.05:
                with suppress(NoWidget):  # the pilot's own complaint, about a screen not yet drawn
                    await user.pilot.click(offset=tuple(map(random.randrange, user.app.size)))
            else:
                key = random.choice(random.choice([BOUND, BOUND, EDITING, TYPED, ["f6", "down"]]))
                user.app.post_message(key_event(key))
                if chance < 0.5:  # else the next key comes before this one is dealt with
                    await user.pilot.pause(0)
            error = user.controller.error
            assert not (error and "fault in levdes" in error.message), user.editor.text
        await user.press()
        assert user.app.is_running
        assert user.controller.request.buffer.text == user.editor.text
