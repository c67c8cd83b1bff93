"""Walk mode's keys, as the user has set them."""

import pytest

from levdes.core.locations import config_dir
from levdes.settings.config import read_config
from levdes.settings.keymap import Keymap, as_typed
from levdes.walk.commands import COMMANDS
from levdes.walk.keys import BINDINGS, WALKING, Keys, by_name
from levdes.walk.preferences import Stand, WalkOptions
from tests.walk.playing import playing
from tests.walk.walker import corridor, flat
from tests.widgets.driving import synchronous


def configure(keys):
    config_dir().mkdir(parents=True)
    (config_dir() / "config.toml").write_text(f"[keys]\n{keys}")


def with_keys(**changed):
    return Stand(WalkOptions(bare=True), keys=Keys(changed))


def test_the_settings_and_the_walk_agree_on_the_defaults():
    assert {a: tuple(map(as_typed, Keymap().keys(a))) for a in BINDINGS} == {
        action: Keys().of(action) for action in BINDINGS
    }
    assert {binding.action for binding in WALKING} <= COMMANDS.keys()


def test_a_changed_key_moves_the_player_and_the_cursor_but_still_types(start):
    walker = start(corridor("{..w}"), stand=with_keys(step_right=("d",), walk_gait=("F",)))
    assert walker.press("l").at == (1, 1)
    assert walker.press("d", "xd.").at == (3, 1)
    assert walker.press("d").last == "You cannot cross deep water walking; F changes that."
    assert walker.press("&Ld").view.prompt.typed == "d"


def test_the_help_shows_changed_keys(start):
    walker = start(corridor("{"), stand=with_keys(step_right=("d",), walk_explore=("e",)))
    lines = [line.split() for line in flat(walker.press("?").view.page.lines).split("\n")]
    assert ["d", "Step", "right"] in lines
    assert ["e", "Explore"] in [line[:2] for line in lines]


def test_an_action_with_no_key_is_left_to_the_palette(start):
    walker = start(corridor("{"), stand=with_keys(walk_gait=()))
    assert walker.press("f").walk.options.gait == "walking"
    walker.session.press(by_name("walk_gait"))
    assert walker.walk.options.gait == "swimming"


@pytest.mark.parametrize(
    ("keys", "rival"),
    [
        ('walk_explore = "h"', "step_left"),
        ('look_altar = "ctrl+t"', "walk"),
        ('reroll = "shift+pageup"', "run_up_right"),
    ],
)
def test_a_key_that_a_walk_already_has_is_refused(keys, rival):
    configure(keys)
    assert f"already the key of {rival};" in read_config().faults[0]


@synchronous
async def test_the_screen_takes_its_keys_from_the_configuration():
    configure('step_right = "d"\nwalk_look = ";"\nreroll = "f11"')
    async with playing(corridor("{.B"), "room", "D:2", bare=True) as player:
        assert "; Look  X Map" in player.text
        await player.press("dd", "ctrl+r")
        assert "altar" in player.log
        assert "seed 1" in player.status
        await player.press("f11")
        assert "seed 2" in player.status


@synchronous
async def test_the_palette_has_the_cursors_actions_while_there_is_one():
    configure("look_altar = []")
    async with playing(corridor("{.B"), "room", "D:2", bare=True) as player:
        await player.press("x")
        await player.press("ctrl+p", "next altar", "enter")
        await player.press()
        assert player.log.startswith("altar")
