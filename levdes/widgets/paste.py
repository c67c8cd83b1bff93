"""Reads a bracketed paste whole. Textual's parser runs what follows an escape in one as keys."""

from collections.abc import Iterable

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_START, _END = "\x1b[200~", "\x1b[201~"


class PasteParser(XTermParser):
    """Textual's parser sees the two marks, and nothing of what lies between them."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._pasted: list[str] | None = None
        self._tail = ""
        """The end of the last read, since a read can cut a mark in two."""

    def feed(self, data: str) -> Iterable[Message]:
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
