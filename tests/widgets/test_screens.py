"""A snapshot of each screen. After a change that is meant: pytest --snapshot-update."""

import pytest

from levdes.core.locations import config_dir
from tests.pictures.test_looks import MIXED
from tests.widgets.driving import SHRINE, Driver


@pytest.fixture
def looks_right(snap_compare, new_app):
    def compare(*keys, size=(80, 24), studied=False, at=None, **start):
        async def use(pilot):
            user = Driver(pilot)
            await user.until(lambda: user.controller.latest)
            if at:
                await user.go_to(*at)
            if studied:
                await user.studied()
            await user.press(*keys)
            await user.drawn()

        return snap_compare(new_app(studied=studied, **start), terminal_size=size, run_before=use)

    return compare


def test_a_glyph_with_its_odds_and_the_legend(looks_right):
    assert looks_right(at=(8, 4), size=(120, 30), studied=True)


def test_a_finding_with_its_roll(looks_right):
    assert looks_right("f9", line=13, studied=True)


def test_a_heat_map_on_the_whole_screen(looks_right):
    assert looks_right("f6", "ctrl+l", *["f8"] * 5, "l", line=13, studied=True)


def test_a_broken_map(looks_right):
    assert looks_right("delete", "delete", "delete", "delete", at=(4, 11))


def test_a_fault_in_another_map(looks_right):
    assert looks_right("f7", studied=True)


def test_a_long_line_and_a_word_half_typed(looks_right):
    assert looks_right(*", D:12, D:14, Orc:1, Orc:2, La", at=(2, 14))


def test_drawing_at_80_by_24(looks_right):
    assert looks_right("ctrl+d", "tab", "enter", "right", "down")


def test_unicode_glyphs(looks_right):
    assert looks_right("shift+f4", text=MIXED, size=(160, 24))


def test_a_step(looks_right):
    assert looks_right("f6", ".", ".")


def test_the_level_view(looks_right):
    assert looks_right("f4", "f4", "f6", "ctrl+l")


def test_the_gallery(looks_right):
    assert looks_right("f5", "right")


def test_why(looks_right):
    assert looks_right("f6", "w", at=(9, 4))


def test_the_legend(looks_right):
    assert looks_right("f6", "i")


def test_the_map_list(looks_right):
    assert looks_right("ctrl+o")


def test_the_palette(looks_right):
    assert looks_right("ctrl+p", *"seed")


def test_the_help(looks_right):
    assert looks_right("f1")


def test_an_empty_file(looks_right):
    assert looks_right(text="")


def test_ascii_without_colour(looks_right, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert looks_right(at=(5, 1), text="# café\n" + SHRINE, ascii_only=True)


@pytest.mark.parametrize("theme", ["light", "terminal", "colour-blind"])
def test_a_theme(looks_right, theme):
    config_dir().mkdir(parents=True)
    (config_dir() / "config.toml").write_text(f'theme = "{theme}"\n')
    assert looks_right(at=(4, 1))
