"""Whole levels in the preview and in the gallery."""

from tests.cli.running import answer, levdes
from tests.widgets.driving import SHRINE, driving, synchronous

YARD = """\
NAME:   yard
DEPTH:  D:4
ORIENT: encompass
TAGS:   overwritable layout allow_dup unrand
: if not is_validating() then dgn.fill_grd_area(5, 5, 74, 64, "floor") end
MAP
ENDMAP

"""
PONDS = """\
NAME:   ponds
DEPTH:  D:4
: hook("post_place", function() dgn.place_maps{tag = "pond", count = 2} end)
MAP
ENDMAP

NAME:   pond
TAGS:   pond allow_dup transparent
MAP
.W.
ENDMAP
"""


@synchronous
async def test_a_layout_is_shown_as_its_level_shrunk_and_the_next_map_as_itself(new_app):
    async with driving(new_app(YARD + SHRINE), (80, 24)) as user:
        await user.until(lambda: "preview: level, shrunk" in user.text and "⣿⣿⣿" in user.text)
        await user.press("f6", "z")
        await user.until(lambda: "level, in part" in user.text and "......" in user.text)
        await user.press("z", "l")
        await user.until(lambda: "level, in part" in user.text)
        await user.go_to(10)
        await user.until(lambda: "preview: game" in user.text)
        assert user.controller.latest.level is None


@synchronous
async def test_the_gallery_of_a_level_has_overviews_in_ascii_too(new_app):
    async with driving(new_app(YARD, ascii_only=True), (80, 24)) as user:
        await user.press("f5")
        await user.until(lambda: "seeds 1 to 4" in user.text and "......" in user.text)
        assert "seed 2" in user.text
        assert "⣿" not in user.text


def test_render_shows_a_serial_vault_in_its_level_unless_told_otherwise(tmp_path):
    path = tmp_path / "ponds.des"
    path.write_text(PONDS)
    (level,) = answer("render", path, "--game", "none")[1]["rolls"]
    assert (level["name"], len(level["rows"])) == ("ponds", 70)
    assert sum(row.count("shallow_water") for row in level["terrain"]) == 2
    assert answer("render", path, "--game", "none", "--view", "game")[1]["rolls"][0]["rows"] == []


def test_render_gives_a_broken_layouts_error_or_if_asked_the_level_that_stands_in(tmp_path):
    path = tmp_path / "yard.des"
    path.write_text(YARD.replace("dgn.fill_grd_area", "error"))
    status, shown = answer("render", path, "--game", "none")
    assert (status, "yard.des:5" in shown["rolls"][0]["error"]) == (1, True)
    status, shown = answer("render", path, "--game", "none", "--view", "level")
    assert (status, shown["rolls"][0]["approximate"]) == (0, ["yard"])


def test_render_says_where_in_the_level_the_map_is(tmp_path):
    path = tmp_path / "pool.des"
    path.write_text(YARD + SHRINE)
    words = ("render", path, "--game", "none", "--map", "pool", "--view", "level")
    *_, where, others = levdes(*words).stdout.rstrip().splitlines()
    assert where.startswith("pool is at ")
    assert others == "With yard"
