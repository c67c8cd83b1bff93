"""All that levdes does with Textual's private parts. No other module may touch them.

Before moving to another Textual, run tests/widgets/test_textual_internals.py. It has a test for
each remedy here, which fails if the remedy no longer works or is no longer needed.
"""

import codecs
import sys
import traceback
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual._compositor import ChopsUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

_CRASHED = "This is a fault in levdes. Open the file again to recover any unsaved text."
_START, _END = "\x1b[200~", "\x1b[201~"


class PatchedApp(App[None], inherit_bindings=False):
    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual sends the whole width of a widget's changed row: kilobytes, on some maps."""
        if isinstance(renderable, ChopsUpdate):
            renderable = _trimmed(renderable)
        super()._display(screen, renderable)

    def _fatal_error(self) -> None:
        """Textual's own report lists every local variable, which runs to thousands of lines."""
        self._exit_renderables.append(Text(f"{traceback.format_exc()}\n{_CRASHED}"))
        self._close_messages_no_wait()


def _trimmed(update: ChopsUpdate) -> ChopsUpdate:
    chops: list[dict[int, Strip | None]] = [{} for _ in update.chops]
    ends: list[list[int]] = [[] for _ in update.chops]
    for y, left, right in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is None or x >= right or end <= left:
                continue
            # A cut could fall inside a wide character, so such rows go whole.
            narrow = strip.cell_length == len(strip.text)
            start, stop = (max(x, left), min(end, right)) if narrow else (x, end)
            if start not in chops[y]:
                chops[y][start] = strip.crop(start - x, stop - x)
                ends[y].append(stop)
    rows = [(y, 0, row[-1]) for y, row in enumerate(ends) if row]
    return ChopsUpdate(chops, rows, ends) if rows else update


def draw_at_once(screen: Screen[Any]) -> bool:
    """Textual makes a change wait for up to 17 ms after the last. False if none is waiting."""
    if is_waiting := bool(screen._dirty_widgets):
        screen._on_timer_update()
    return is_waiting


class PasteParser(XTermParser):
    """Reads a bracketed paste whole. Textual's parser runs what follows an escape in one as keys.

    That parser sees the two marks, and nothing of what lies between them.
    """

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._pasted: list[str] | None = None
        self._is_first_read = True
        self._tail = ""
        """The end of the last read, since a read can cut a mark in two."""

    def feed(self, data: str) -> Iterable[Message]:
        if self._is_first_read:  # until the app starts, the terminal turns Enter into a line feed
            data, self._is_first_read = data.replace("\n", "\r"), False
        if not data:  # the end of input
            yield from super().feed(data)
        while data:
            part, data, at_mark = self._up_to(_START if self._pasted is None else _END, data)
            if self._pasted is None:
                yield from super().feed(part)
                self._pasted = [] if at_mark else None
                continue
            self._pasted.append(part)
            if at_mark:
                text, self._pasted = "".join(self._pasted).removesuffix(_END), None
                yield from (m for m in super().feed(_END) if not isinstance(m, events.Paste))
                yield events.Paste(text.replace("\0", ""))  # a NUL would make the file binary

    def _up_to(self, mark: str, data: str) -> tuple[str, str, bool]:
        """The data to the end of the mark, the rest, and whether the mark was there."""
        before, found, rest = (self._tail + data).partition(mark)
        self._tail = "" if found else before[-len(mark) :]
        return data[: len(data) - len(rest)], rest, bool(found)


def read_input_with(decoder: type[codecs.IncrementalDecoder]) -> None:
    """Textual has no option for its parser or its decoder, and dies on a byte that is not UTF-8."""
    if sys.platform == "win32":
        from textual.drivers import win32 as driver
    else:
        from textual.drivers import linux_driver as driver

        vars(driver)["getincrementaldecoder"] = lambda _: decoder
    vars(driver)["XTermParser"] = PasteParser


# Textual caches this method with the widget's StylesCache in the key, and so keeps what the last
# thousand closed widgets drew. The method never uses its `self`.
_inner_outer = partial(StylesCache.get_inner_outer.__wrapped__, None)
setattr(StylesCache, "get_inner_outer", staticmethod(lru_cache(1024)(_inner_outer)))  # noqa: B010
