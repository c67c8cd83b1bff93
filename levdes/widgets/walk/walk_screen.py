"""Draws a walk, and sends it keys."""

import asyncio
from dataclasses import replace
from textwrap import shorten, wrap
from typing import Self

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region
from textual.screen import Screen

from levdes.core.errors import InputError
from levdes.core.printable import printable
from levdes.preview.notes import Note
from levdes.preview.request import ChosenMap
from levdes.preview.walk.client import WalkClient
from levdes.preview.walk.view import WalkResult, WalkView
from levdes.process.worker import Worker
from levdes.service.document import Document
from levdes.settings.keymap import as_typed
from levdes.walk.console import Prompt
from levdes.walk.keys import BINDINGS, LOOKING, WALKING, Binding, Keys, by_name, click
from levdes.walk.preferences import Stand
from levdes.widgets.bars import StatusBar
from levdes.widgets.editor.pane import EditorPane
from levdes.widgets.map_view import MapView
from levdes.widgets.note_lines import NoteLines, as_text
from levdes.widgets.picker import Picker, PickerEntry
from levdes.widgets.shell import shell_of
from levdes.widgets.text_page import TextPage
from levdes.widgets.textual_theme import theme_of

_PATIENCE = 0.5
"""Seconds to wait for keys still under way before leaving, and before saying that it is busy."""
_HINTS = "walk_look walk_map walk_explore walk_sight walk_gait walk_wizard walk_keys walk"
_LONGEST_PASTE = 2000


class WalkScreen(Screen[WalkResult | None], inherit_bindings=False):
    DEFAULT_CSS = """
    WalkScreen { layers: default log; }
    WalkScreen > Horizontal { height: 1fr; }
    WalkScreen #verdict {
        width: 32; max-width: 40%; height: 1fr; border-left: solid $border-blurred;
    }
    WalkScreen #messages { layer: log; dock: bottom; height: 1; margin-bottom: 1; padding: 0 1; }
    WalkScreen #prompt { height: 1; padding: 0 1; background: $panel; }
    """

    def __init__(
        self, worker: Worker, chosen: ChosenMap, seed: str, stand: Stand | None = None
    ) -> None:
        super().__init__()
        self._worker = worker
        self.view: WalkView | None = None
        self.status, self.map = StatusBar(), MapView()
        self.verdict, self.prompt = NoteLines(id="verdict"), NoteLines(id="prompt")
        self.messages = NoteLines(id="messages", folded=True)
        self._name_walked = chosen.name
        self._start = chosen, seed, stand or Stand()
        self._unsent: list[str] = []
        self._chosen, self._reloaded, self._outdated = chosen, False, False
        self._log_rows = 1
        self._last_key = ""
        self._exchange: asyncio.Task[None] | None = None

    def compose(self) -> ComposeResult:
        yield self.status
        yield Horizontal(self.map, self.verdict)
        yield self.messages
        yield self.prompt

    def on_mount(self) -> None:
        changed = shell_of(self).config.keymap.changed.items()
        self._keys = Keys({a: tuple(map(as_typed, keys)) for a, keys in changed if a in BINDINGS})
        chosen, seed, stand = self._start
        self.client = WalkClient(self._worker, chosen, seed, replace(stand, keys=self._keys))
        self.messages.show([[(f"Building a level around {self._name_walked}…", "muted")]])
        self.prompt.show([self._hints()])
        self._exchange = asyncio.create_task(self._exchange_keys())

    async def on_unmount(self) -> None:
        if self._exchange:
            self._exchange.cancel()
        await asyncio.to_thread(self.client.close)

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Regions are given only for changes on the screen below, none of which shows through.

        Textual would send the whole screen again for each, 19 KB at 80x24.
        """
        if regions:
            return self
        return super().refresh(repaint=repaint, layout=layout, recompose=recompose)

    @property
    def settled(self) -> bool:
        """Whether every key has been answered."""
        return bool(self._exchange and self._exchange.done())

    def follow(self, buffer: Document) -> None:
        """The text may have been reloaded."""
        if buffer != self._chosen.buffer:
            self._chosen, self._reloaded = replace(self._chosen, buffer=buffer), True
            self._send([])

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_log)

    async def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        if event.key.startswith("alt+") and len(event.key) == len("alt+j"):
            # This is how Escape arrives when another key follows it closely.
            self._send(["escape"])
            key = event.key[-1]
        action = "" if self._last_key in self._keys.of("walk_wizard") else self._action_for(event)
        if action in ("quit", "unicode_glyphs"):
            return  # to the app's own binding
        event.stop()
        if action == "walk":
            await self._leave()
        elif action == "palette":
            self._open_palette()
        elif action in ("save", "save_as"):
            self._save(rename=action == "save_as")
        else:
            self._send([key])

    def on_paste(self, event: events.Paste) -> None:
        if self.view and self.view.prompt and self.view.prompt.caret is not None:
            self._send(list(printable(" ".join(event.text.split())[:_LONGEST_PASTE])))

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if self.view:
            cell = self.view.frame.outward(event.cell)
            self._send([click(cell), *[by_name("look_choose")] * event.double])

    def _action_for(self, event: events.Key) -> str:
        """The app's own keys, as the user has set them, also work here."""
        keymap = shell_of(self).config.keymap
        actions = ("walk", "palette", "quit", "save", "save_as", "unicode_glyphs")
        return next((action for action in actions if event.key in keymap.keys(action)), "")

    async def _leave(self) -> None:
        if self._exchange:
            await asyncio.wait([self._exchange], timeout=_PATIENCE)
        self._dismiss(self.view.result if self.view else None)

    def _dismiss(self, result: WalkResult | None) -> None:
        while self in self.app.screen_stack[:-1]:  # a page may have opened over the walk
            self.app.pop_screen()
        if self.is_active:
            self.dismiss(result)

    def _save(self, *, rename: bool) -> None:
        """The editor lies under the walk, so its status bar cannot show that this worked."""
        editor = self.app.screen_stack[0].query_one(EditorPane)
        editor.save(lambda: shell_of(self).tell(f"Saved {editor.path}."), rename=rename)

    def _open_palette(self) -> None:
        from levdes.walk.wizard import COMMANDS  # it brings in the whole engine

        def entry(binding: Binding, *first: str) -> PickerEntry[list[str]]:
            label = shell_of(self).config.keymap.label(binding.action)
            return PickerEntry(
                [*first, by_name(binding.action)], binding.title, binding.help, label
            )

        def run(keys: list[str] | None) -> None:
            if keys:
                self._send(keys)

        wizard = ["escape", by_name("walk_wizard")]
        entries = [entry(binding) for binding in LOOKING if self.view and self.view.cursor]
        entries += [entry(binding, "escape") for binding in (*WALKING, BINDINGS["reroll"])]
        entries += [
            PickerEntry([*wizard, each.key], each.help, key=each.label) for each in COMMANDS
        ]
        self.app.push_screen(Picker("Walk mode", entries), run)

    def _send(self, keys: list[str]) -> None:
        self._unsent += keys
        self._last_key = keys[-1] if keys else ""
        if self.settled:
            self._exchange = asyncio.create_task(self._exchange_keys())

    async def _exchange_keys(self) -> None:
        """Keys that arrive while the worker is busy go together, so a held key never lags."""
        while True:
            keys, self._unsent = self._unsent, []
            chosen, self._reloaded = self._chosen if self._reloaded else None, False
            answer = asyncio.ensure_future(asyncio.to_thread(self._play, keys, chosen))
            try:
                while not (await asyncio.wait([answer], timeout=_PATIENCE))[0]:
                    self.prompt.show([[(f"{self._busy_with()}  ", "warning"), *self._hints()[-2:]]])
                self._show(await answer)
            except InputError as error:
                shell_of(self).tell(f"Cannot walk {self._name_walked}: {error}", "error", 15)
                self._dismiss(self.view.result if self.view else None)
                return
            finally:
                answer.cancel()  # or asyncio prints its error, after the app has ended
            if not self._unsent and not self._reloaded:
                return

    def _play(self, keys: list[str], reloaded: ChosenMap | None) -> WalkView:
        """In a thread. The keys were meant for the level that was on show, so they go first."""
        view = self.client.press(keys) if keys or not self.view else self.view
        if not reloaded:
            return view
        try:
            view, self._outdated = self.client.restart(reloaded, view.result), False
            news = "The file has changed, and this is its new text.", "success"
        except InputError as error:
            self._outdated, news = True, (f"The new text cannot be walked: {error}", "error")
        return replace(view, messages=[*view.messages, [news]], page=None)

    def _fit_log(self) -> None:
        """The log covers rows of the map as it needs them. Resizing the map would resend it."""
        most = min(max(self.size.height * 22 // 100, 2), 10)
        self._log_rows = min(max(self._log_rows, self.messages.rows_needed), most)
        if self._log_rows != self.messages.size.height:
            self.messages.styles.height = self._log_rows
        self.map.cover(self._log_rows)

    def _busy_with(self) -> str:
        share = self.client.indexed
        return "Working…" if share is None else f"Indexing the game's maps, just once: {share:.0%}"

    def _show(self, view: WalkView) -> None:
        frame = view.frame
        if self.view and view.status != self.view.status:  # another level
            self.map.centre_on(frame.inward(view.focus))
        self.view = view
        status = [*[("old text", "error")] * self._outdated, *view.status]
        self.status.show([(text, role, "") for text, role in status])
        if self.verdict.display != bool(view.panel):
            self.verdict.display = bool(view.panel)
        self.verdict.show(view.panel)
        cursor = view.cursor and frame.inward(view.cursor)
        self.map.show(frame.crop(view.picture), cursor=cursor, follow=frame.inward(view.focus))
        messages, prompt = [*view.messages, *self._choices(view.prompt)], view.prompt
        if prompt and not view.cursor and len(prompt.question) > self.prompt.size.width > 0:
            *start, end = wrap(prompt.question, self.prompt.size.width)
            messages.append([(" ".join(start), "key")])
            prompt = prompt._replace(question=end)
        self.messages.show(messages, from_end=not view.cursor)
        self._fit_log()
        self.prompt.show([self._prompt_line(prompt) if prompt else self._hints()])
        if view.page:
            self.app.push_screen(
                TextPage(view.page.title, as_text(view.page.lines, theme_of(self)))
            )

    def _choices(self, prompt: Prompt | None) -> list[Note]:
        if not prompt or not prompt.choices:
            return []
        listed = shorten("  ".join(prompt.choices), max(self.messages.size.width * 3 // 2, 60))
        return [[("Tab: ", "key"), (listed, "muted")]]

    def _prompt_line(self, prompt: Prompt) -> Note:
        if prompt.caret is None:
            return [(prompt.question, "key")]
        room = max(self.prompt.size.width - len(prompt.question) - 2, 10)
        before, after = prompt.typed[: prompt.caret][-room:], prompt.typed[prompt.caret :] or " "
        return [
            (f"{prompt.question} ", "key"),
            (before, "text"),
            (after[0], "editor.cursor"),
            (after[1:], "text"),
        ]

    def _hints(self) -> Note:
        label = shell_of(self).config.keymap.short_label
        pairs = [(key, BINDINGS[a].title) for a in _HINTS.split() if (key := label(a))]
        return [part for key, title in pairs for part in ((key, "key"), (f" {title}  ", "text"))]
