import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.screen import Screen

from levdes.core.errors import InputError
from levdes.core.locations import config_dir
from levdes.settings.actions import ACTIONS, SECTIONS
from levdes.settings.config import read_config
from levdes.settings.keymap import Keymap, key_label, key_name
from levdes.settings.themes import load_theme, shipped_theme, theme_files
from tests.needs import ROOT


def write(name, text):
    path = config_dir() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())


def config(text):
    write("config.toml", text)
    return read_config()


def test_no_file_gives_the_defaults():
    read = read_config()
    assert (read.theme.name, read.keymap, read.faults) == ("crawl", Keymap(), ())


def test_every_setting_is_read():
    read = config(
        'version = 1\ngame = "none"\ntheme = "light"\nascii = true\nhints = false\n'
        '[keys]\nreroll = ["F11", "Alt+x"]\nzoom = []\nwhy = "?"\n'
    )
    assert (read.theme.name, read.ascii, read.hints, read.faults) == ("light", True, False, ())
    assert read.keymap.changed == {
        "reroll": ("f11", "alt+x"),
        "zoom": (),
        "why": ("question_mark",),
    }


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("\n\ntheme = light\n", 3, "Invalid value"),
        ('\nthme = "light"\n', 2, "did you mean 'theme'?"),
        ('# theme = "x"\ntheme = "lihgt"\n', 2, "did you mean 'light'?"),
        ('ascii = "yes"\n', 1, "true or false"),
        ('\ngame = "nowhere"\n', 2, "nowhere"),
        ("version = 2\n", 1, "reads version 1"),
        ('[keys]\nzoom = "f11"\nrerol = "f11"\n', 3, "did you mean 'reroll'?"),
        ('[keys]\n\nreroll = "control-r"\n', 3, "is not a key"),
        ("[keys]\nreroll = 5\n", 2, "is not a key"),
        ('[keys]\nwhy = "ctrl+t"\n', 2, "already the key of walk"),
        ('[keys]\nreroll = "r"\n', 2, "typed"),
        ('\n[kyes]\nwhy = "x"\n', 2, "did you mean 'keys'?"),
        ('a = [\n"x",\n', 2, "Invalid value"),
        (b'\n\ngame = "\xe9"\n', 3, "not UTF-8"),
    ],
)
def test_a_fault_names_its_line(text, line, words):
    (fault,) = config(text).faults
    assert f"config.toml:{line}: " in fault
    assert words in fault


def test_a_fault_leaves_the_other_settings_working():
    read = config('theme = "light"\n[keys]\nzoom = "f11"\nreroll = "nonsense"\n')
    assert read.theme.name == "light"
    assert (read.keymap.keys("zoom"), read.keymap.keys("reroll")) == (("f11",), ("ctrl+r",))


def test_two_actions_can_swap_keys():
    read = config('[keys]\nreroll = "ctrl+t"\nwalk = "ctrl+r"\n')
    assert (read.faults, read.keymap.keys("walk")) == ((), ("ctrl+r",))


def test_every_action_added_since_the_first_release_gives_way():
    released = (ROOT / "tests/released/6d7bd32/surface.txt").read_text().splitlines()
    added = [action for action in ACTIONS.values() if f"action {action.id}" not in released]
    assert [action.id for action in added if action.keys and not action.gives_way] == []
    settings = config('[keys]\nreroll = "shift+f9"\n')
    assert (settings.faults, settings.keymap.keys("quick_fix")) == ((), ())


def test_a_newer_action_gives_up_a_key_that_the_user_has_taken():
    settings = config('[keys]\nturn = "t"\n')
    assert settings.faults == ()
    assert (settings.keymap.keys("turn"), settings.keymap.keys("save_png")) == (("t",), ())
    assert config('[keys]\nturn = "t"\nsave_png = "t"\n').faults


def test_a_folder_in_place_of_the_file_is_a_fault():
    (config_dir() / "config.toml").mkdir(parents=True)
    assert "directory" in read_config().faults[0]


WORDS = ["theme", "keys", "ascii", "version", "reroll", "base", "styles", "colours", "red", "dark"]
VALUES = ['"light"', '"f5"', "1", "true", "[]", '["x", 2]', "{}", '"on"', '"#12"', "{why = 1}", '"']
LINES = st.one_of(
    st.builds("{} = {}".format, st.sampled_from(WORDS), st.sampled_from(VALUES)),
    st.builds("[{}]".format, st.sampled_from(WORDS)),
    st.builds('[keys]\nwhy = "{}"'.format, st.text(max_size=6)),
    st.text(max_size=8),
)


@given(st.lists(LINES, max_size=6).map("\n".join))
def test_any_config_or_theme_gives_working_settings(text):
    write("themes/crawl.toml", text)
    read = config(text)
    assert all(".toml:" in fault for fault in read.faults)
    assert all(read.theme.style(role) is not None for role in read.theme.styles)
    assert not any(read.keymap.clash(action) for action in ACTIONS)


def test_ids_are_unique_and_no_default_keys_clash():
    assert len(ACTIONS) == sum(len(section.actions) for section in SECTIONS)
    assert {action: Keymap().clash(action) for action in ACTIONS} == dict.fromkeys(ACTIONS)


def test_no_id_is_an_action_that_every_widget_has():
    """The palette would run it on the first widget that it met."""
    assert [action for action in ACTIONS if hasattr(Screen, f"action_{action}")] == []


def test_every_key_can_be_written_as_the_help_shows_it():
    keys = [key for action in ACTIONS for key in Keymap().keys(action)]
    assert [key_name(key_label(key)) for key in keys] == keys


@pytest.mark.parametrize("name", ["light", "terminal", "colour-blind", "monochrome"])
def test_shipped_themes_tell_overlays_from_plain_cells(name):
    theme = load_theme(name)
    assert theme.styles.keys() == shipped_theme().styles.keys()
    heats = {theme.style(f"overlay.heat.{band}") for band in range(1, 6)}
    assert len(heats) == 5
    assert all(theme.style(role) for role in theme.styles if role.startswith("overlay."))


def test_the_terminal_theme_uses_only_the_terminals_colours():
    theme = load_theme("terminal")
    values = [*theme.interface.values(), *theme.colours.values(), *theme.styles.values()]
    assert not [value for value in values if "#" in value]


def test_a_users_theme_inherits_what_it_leaves_out():
    write("themes/mine.toml", 'base = "light"\n[colours]\nbrown = "#112233"\n')
    theme = load_theme("mine")
    assert "mine" in theme_files()
    assert not theme.dark
    assert theme.style("glyph.wall").color.name == "#112233"
    assert theme.style("glyph.wall.unheard_of") == theme.style("glyph.wall")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[styles]\n"overlay.fault" = "bold on"\n', "needs a colour"),
        ('[styles]\n"overlay.fault" = "yelow"\n', "did you mean 'yellow'?"),
        ('[styles]\n"overlay.falt" = "red"\n', "did you mean 'overlay.fault'?"),
        ('[styles]\noverlay.fault = "red"\n', "in quotes"),
        ('[colours]\nred = "crimson"\n', "not a colour"),
        ('\nbase = "mine"\n', "base must be one of"),
    ],
)
def test_a_bad_theme_names_its_line(text, words):
    write("themes/mine.toml", text)
    with pytest.raises(InputError, match=r"mine\.toml:2: ") as raised:
        load_theme("mine")
    assert words in str(raised.value)


def test_the_manuals_examples_are_sound():
    page = (ROOT / "docs" / "configuration.md").read_text()
    settings, theme = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    write("themes/mine.toml", theme)
    assert config(settings.replace("~/src/crawl", "none")).faults == ()
    assert load_theme("mine").colours["brown"] == "#b58900"
