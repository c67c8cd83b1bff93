"""Each remedy in textual_internals.py still works, and stock Textual still needs it."""

import ast
import asyncio
import codecs
import gc
import inspect
import subprocess
import sys
import weakref

import pytest
from textual import events
from textual._compositor import ChopsUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.color import Color
from textual.geometry import Region
from textual.keys import _character_to_key
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static, TextArea

from levdes.settings.key_names import key_that_types
from levdes.widgets.textual_internals import PasteParser, PatchedApp, draw_at_once, read_input_with
from tests.needs import ROOT
from tests.widgets.driving import synchronous

PASTED = "one \x1b[0m\x1b\x01\x1b[20 two\x13"
SENT = f"a\x1b[200~{PASTED}\x1b[201~\x1b[A\x1b[200~x\x1b[201~b"
MEANT = ["a", (PASTED,), "up", ("x",), "b"]


def private_uses(source):
    """Private modules, and private methods of Textual's classes that are called or overridden."""
    bases = (App, ModalScreen, TextArea, Input, OptionList)
    theirs = {n for base in bases for n in dir(base) if n.startswith("_") and "__" not in n}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("textual"):
            yield from (alias.name for alias in node.names if alias.name.startswith("_"))
            yield from [node.module] * ("._" in node.module or ".drivers" in node.module)
        elif isinstance(node, ast.FunctionDef | ast.Attribute):
            yield from {getattr(node, "attr", None) or node.name} & theirs


def test_no_other_module_uses_them():
    files = [
        file for file in (ROOT / "levdes").rglob("*.py") if b"from textual" in file.read_bytes()
    ]
    uses = {file.name: found for file in files if (found := set(private_uses(file.read_bytes())))}
    assert list(uses) == ["textual_internals.py"], uses


def test_keys_have_textuals_own_names():
    typed = [character for character in map(chr, range(32, 600)) if character.isprintable()]
    assert list(map(key_that_types, typed)) == list(map(_character_to_key, typed))


def parsed(parser, size):
    read = [m for at in range(0, len(SENT), size) for m in parser.feed(SENT[at : at + size])]
    return [(m.text,) if isinstance(m, events.Paste) else m.key for m in read]


@pytest.mark.parametrize("size", [1, 2, 3, 5, 7, 100])
def test_a_paste_is_whole_wherever_the_reads_cut_it(size):
    assert parsed(PasteParser(), size) == MEANT
    assert parsed(XTermParser(), size) != MEANT


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has another driver")
def test_the_driver_looks_up_its_parser_and_decoder_by_the_names_replaced(monkeypatch):
    from textual.drivers import linux_driver

    names = ("XTermParser", "getincrementaldecoder")
    for name in names:
        monkeypatch.setattr(linux_driver, name, None)
    read_input_with(codecs.IncrementalDecoder)
    assert linux_driver.XTermParser is PasteParser
    assert linux_driver.getincrementaldecoder("utf-8") is codecs.IncrementalDecoder
    assert set(names) <= set(linux_driver.LinuxDriver.run_input_thread.__code__.co_names)


@pytest.mark.parametrize(("kind", "sent"), [(PatchedApp, "f"), (App, "abcdefgh")])
@synchronous
async def test_only_the_changed_cells_of_a_row_are_sent(monkeypatch, kind, sent):
    assert list(inspect.signature(App._display).parameters) == ["self", "screen", "renderable"]
    app, updates = kind(), []
    async with app.run_test() as pilot:
        await app.mount(row := Static("abcdefgh"))
        await pilot.pause(0.1)
        monkeypatch.setattr(App, "_display", lambda app, screen, update: updates.append(update))
        row.refresh(Region(5, 0, 1, 1))
        while not any(updates):
            await pilot.pause(0.05)
        (update,) = filter(None, updates)
        assert isinstance(update, ChopsUpdate)
        segments = app.console.render(update)
        assert "".join(text for text, _, control in segments if not control).strip() == sent


def test_a_crash_prints_a_short_report():
    crash = (
        "from levdes.widgets.textual_internals import PatchedApp\n"
        "class Broken(PatchedApp):\n"
        "    def on_mount(self, some_local=1): 1 / 0\n"
        "Broken().run(headless=True)"
    )
    report = subprocess.run([sys.executable, "-c", crash], capture_output=True, text=True).stderr
    assert "ZeroDivisionError" in report
    assert "This is a fault in levdes" in report
    assert "some_local = 1" not in report


def test_what_a_closed_widget_drew_is_let_go():
    cache, black = StylesCache(), Color(0, 0, 0)
    inner, outer = cache.get_inner_outer(black, black)
    kept = weakref.ref(cache)
    del cache
    gc.collect()
    assert (kept(), inner.background, outer.background) == (None, black, black)


@synchronous
async def test_a_change_can_be_drawn_before_the_next_frame(monkeypatch):
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 600)
    app, label, frames = App(), Static("old"), []
    async with app.run_test():
        await app.mount(label)
        app.screen._refresh_layout()
        monkeypatch.setattr(app, "_display", lambda screen, frame: frames.append(frame))
        label.update("new", layout=False)
        while label not in app.screen._dirty_widgets:
            await asyncio.sleep(0.01)
        assert not frames
        assert draw_at_once(app.screen) and frames
        assert not draw_at_once(app.screen)
