"""Typing, finding, completing and drawing, by keys."""

import random

import pytest
from textual import events

from levdes.core.findings import Finding
from levdes.dungeon.grammar import explain
from levdes.settings.editor_actions import DRAWING, SOURCE, TYPING
from levdes.widgets.dungeon.dungeon_editor import DungeonEditor
from levdes.widgets.editor.area import SourceArea
from tests.widgets.driving import synchronous
from tests.widgets.editor.harness import VAULT, EditorApp, send


def finding(line, severity, message):
    return Finding(
        file="a", line=line, rule="r", family="logic", severity=severity, message=message
    )


@synchronous
async def test_keys_that_arrive_together_keep_their_order():
    app = EditorApp(text="")
    async with app.run_test():
        await send(app, *"ab", "backspace", "c", "left", "d", "ctrl+f", *"zz", "escape", "e")
        await send(app, "ctrl+g", *"1:1", "enter", "f")
        assert app.pane.text == "fadec"


@synchronous
async def test_alt_with_a_letter_types_nothing():
    app = EditorApp(text="")
    async with app.run_test():
        app.post_message(events.Key("alt+m", "m"))
        await send(app, "a")
        assert app.pane.text == "a"


@synchronous
async def test_undoing_a_long_paste_into_a_short_file():
    app = EditorApp(text="a\nb")
    async with app.run_test():
        app.post_message(events.Paste("row\r" * 40))
        await send(app)
        assert app.pane.text == "row\n" * 40 + "a\nb"
        await send(app, "ctrl+z")
        assert (app.pane.text, app.pane.dirty) == ("a\nb", False)


@synchronous
async def test_form_feeds_and_stray_returns_survive_cut_and_undo():
    app = EditorApp(text="a\fb\rc\u2028\nd")
    async with app.run_test():
        await send(app, "ctrl+a", "ctrl+x", "ctrl+z")
        assert app.pane.text == app.clipboard == "a\fb\rc\u2028\nd"


@synchronous
async def test_escape_codes_and_markup_are_shown_not_obeyed():
    app = EditorApp(text="\x1b[2J[bold]x")
    async with app.run_test():
        app.pane.show_findings([finding(1, "error", "\x1b[2J[/oops]")])
        await send(app)
        assert "?[2J[bold]x" in app.pane.query_one("SourceArea").render_line(0).text
        assert app.help == "?[2J[/oops]"


@synchronous
async def test_the_gutter_and_the_help_line_show_a_lines_worst_finding():
    app = EditorApp()
    async with app.run_test():
        app.pane.show_findings([finding(2, "error", "bad"), finding(2, "hint", "meh")])
        await send(app, "down")
        assert app.pane.query_one("SourceArea").render_line(1).text.startswith("E  2 DEPTH")
        assert app.help == "bad"


@synchronous
async def test_tab_goes_round_the_suggestions():
    app = EditorApp(text="")
    async with app.run_test():
        await send(app, *"or", "tab", "tab", *"north")
        assert "northeast  northwest" in app.help
        await send(app, "tab", "tab", "tab", "shift+tab", "enter")
        assert app.pane.text == "ORIENT: northwest\n"


@synchronous
async def test_all_completions_can_be_searched():
    app = EditorApp(text="KFEAT: O = ")
    async with app.run_test():
        await send(app, "end", "ctrl+@", *"sewer exit", "enter")
        assert app.pane.text == "KFEAT: O = exit_sewer"


@synchronous
async def test_going_to_a_map_shows_what_follows():
    app = EditorApp(text=VAULT * 30)
    async with app.run_test():
        app.pane.go_to(101, top=True)
        await send(app)
        assert "101 NAME" in app.pane.query_one("SourceArea").render_line(1).text


@synchronous
async def test_find_then_find_next():
    app = EditorApp()
    async with app.run_test():
        await send(app, "ctrl+f", *"map")
        assert app.pane.cursor == (5, 4)
        await send(app, "escape", "f3")
        assert app.pane.cursor == (10, 7)


@synchronous
async def test_replace_one_skip_one_then_all_as_one_undo_step():
    app = EditorApp(text="w w W w w")
    async with app.run_test():
        await send(app, "ctrl+backslash", "w", "tab", "l", "enter", "down", "enter")
        assert app.pane.text == "l w W l w"
        await send(app, "ctrl+a")
        assert app.pane.text == "l l W l l"
        await send(app, "ctrl+z")
        assert app.pane.text == "l w W l w"


@synchronous
async def test_a_template_is_added_with_the_cursor_on_its_name():
    app = EditorApp()
    async with app.run_test():
        await send(app, "ctrl+n", *"arriv", "enter", "x")
        assert app.pane.text.startswith(VAULT + "\nNAME:   my_vaultx\nTAGS:   arrival")


@synchronous
async def test_comment_and_lua_indentation():
    app = EditorApp(text="{{\n  a = 1\n}}")
    async with app.run_test():
        await send(app, "down", "end", "enter", "tab", "b", "ctrl+underscore")
        assert app.pane.text == "{{\n  a = 1\n--     b\n}}"


DIAGONAL = ["shift+right", "shift+right", "shift+down", "shift+down"]
STROKES = {
    "pen": (["down", "c"], ["xxxxxxx", "c.1?..x", "@.....x", "xxxxxxx"]),
    "line": (["tab", *DIAGONAL, "c"], ["cxxxxxx", "xc1?..x", "@.c...x", "xxxxxxx"]),
    "box": (["tab", "tab", *DIAGONAL, "c"], ["cccxxxx", "c.c?..x", "ccc...x", "xxxxxxx"]),
    "block": ([*DIAGONAL, "c"], ["cccxxxx", "ccc?..x", "ccc...x", "xxxxxxx"]),
    "fill": (["shift+tab", "c"], ["ccccccc", "c.1?..c", "@.....c", "ccccccc"]),
    "mirror": (["ctrl+k", "right", "+"], ["x+xxx+x", "x.1?..x", "@.....x", "xxxxxxx"]),
    "paste": (
        [*DIAGONAL, "ctrl+c", "end", "ctrl+v"],
        ["xxxxxxx", "x.1?..x", "@.....xxx", "xxxxxxx.1", "      @.."],
    ),
    "cut": ([*DIAGONAL, "ctrl+x"], ["   xxxx", "   ?..x", "   ...x", "xxxxxxx"]),
    "new row": (["down", "alt+down"], ["xxxxxxx", "x.1?..x", "x.1?..x", "@.....x", "xxxxxxx"]),
    "less row": (["down", "alt+up"], ["xxxxxxx", "@.....x", "xxxxxxx"]),
    "new column": (["alt+right"], ["xxxxxxxx", "xx.1?..x", "@@.....x", "xxxxxxxx"]),
    "less column": (["alt+left"], ["xxxxxx", ".1?..x", ".....x", "xxxxxx"]),
}


@pytest.mark.parametrize("stroke", STROKES)
@synchronous
async def test_each_stroke_is_one_undo_step(stroke):
    keys, rows = STROKES[stroke]
    app = EditorApp()
    async with app.run_test():
        await send(app, "ctrl+d", *keys)
        assert app.rows == rows
        await send(app, "ctrl+z")
        assert app.pane.text == VAULT


@synchronous
async def test_drawing_starts_a_map_where_there_is_none():
    app = EditorApp(text="NAME: a\n\n# next\nNAME: b\n")
    async with app.run_test():
        await send(app, "ctrl+d", "down", *"x@x", "enter", *"x.x", "escape", "y")
        assert app.pane.text == "NAME: a\nMAP\nx@x\nx.xy\nENDMAP\n\n# next\nNAME: b\n"


@synchronous
async def test_a_shape_can_be_dragged_with_the_mouse():
    app = EditorApp()
    async with app.run_test():
        await send(app, "ctrl+d")
        for kind, x in ((events.MouseDown, 6), (events.MouseMove, 8)):
            app.post_message(kind(None, x, 7, 0, 0, 1, False, False, False))
        await send(app)
        await send(app, "w")
        assert app.rows[2] == "@www..x"


@synchronous
async def test_another_language_has_no_vault_tools(tmp_path):
    (tmp_path / "a.def").write_text("EVEL:")
    app = EditorApp(pane=DungeonEditor(tmp_path / "a.def"))
    async with app.run_test():
        await send(app, "ctrl+d", "ctrl+n", "L")
        assert (app.pane.text, app.help[:60]) == ("LEVEL:", explain("LEVEL:")[:60])


@pytest.mark.parametrize("seed", range(3))
@synchronous
async def test_any_keys_can_be_undone(seed):
    on_disk = ("save", "save_as", "own_editor")
    keys = [a.keys for a in (*SOURCE, *TYPING, *DRAWING) if a.keys and a.id not in on_disk]
    keys += [
        *"x. 1:{",
        "up",
        "down",
        "left",
        "right",
        "end",
        "shift+down",
        "backspace",
        "delete",
    ] * 2
    app = EditorApp()
    async with app.run_test():
        await send(app, *random.Random(seed).choices(keys, k=120), *["escape"] * 4)
        for _ in range(120):
            app.pane.action_undo()
        assert app.pane.text == VAULT


@synchronous
async def test_a_paste_that_comes_as_keys_is_neither_indented_nor_completed():
    text = "{{\n" + "    e.subst('a = b')\n\tsu\tx\n" * 20 + "}}\n"
    app = EditorApp(text="")
    async with app.run_test():
        await send(app, *({"\n": "enter", "\t": "tab"}.get(letter, letter) for letter in text))
        assert app.pane.text == text


@synchronous
async def test_a_line_that_is_cut_says_so_but_never_over_the_cursor():
    app = EditorApp(text="# " + "a" * 22 + "bcd")
    async with app.run_test(size=(30, 6)):
        area = app.pane.query_one(SourceArea)
        assert area.draw()[0].text.endswith("aa…")
        await send(app, *["right"] * 24)
        assert "abcd" in area.draw()[0].text


@synchronous
async def test_pasting_with_nothing_copied_keeps_the_selection_and_says_why():
    app = EditorApp()
    async with app.run_test():
        await send(app, "ctrl+a", "ctrl+v")
        assert app.pane.text == VAULT
        assert "terminal's paste" in app.told[0]


@synchronous
async def test_drawing_from_the_top_of_a_file_goes_to_its_first_map():
    app = EditorApp(text="# Shrines\n\n" + VAULT)
    async with app.run_test():
        await send(app, "ctrl+d", "c")
        assert app.rows[0] == "cxxxxxx"
