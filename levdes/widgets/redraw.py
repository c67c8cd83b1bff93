"""Sends the terminal only what changed. Textual resends a whole widget at each refresh."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, Self

from rich.console import RenderableType
from rich.segment import Segment
from textual._compositor import ChopsUpdate
from textual._styles_cache import StylesCache
from textual.app import App
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from levdes.core.printable import shared_start


class Frugal(Widget):
    """A subclass gives `draw`, and calls `refresh` as freely as it likes."""

    _frame: Sequence[Strip] = ()
    _frame_size: Size | None = None
    _comparing = False

    def draw(self) -> list[Strip]:
        """Every row, at the widget's size."""
        raise NotImplementedError

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        if not self.is_mounted:
            return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)
        if repaint and not self._comparing:
            self._comparing = self.call_later(self._send_changes)
        return super().refresh(repaint=False, layout=True) if layout else self

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._frame_size != self.size:
            self._frame, self._frame_size = self.draw(), self.size
        return Widget.render_lines(self, crop)

    def render_line(self, y: int) -> Strip:
        return self._frame[y] if y < len(self._frame) else Strip.blank(self.size.width)

    def _send_changes(self) -> None:
        self._comparing = False
        if not self.is_attached or self._frame_size != self.size:
            self._frame_size = None
            super().refresh()
            return
        before, self._frame = self._frame, self.draw()
        rows = enumerate(zip(before, self._frame, strict=True))
        changed = [(y, old, new) for y, (old, new) in rows if old is not new and old != new]
        if changed:
            super().refresh(*(_changed_part(*row) for row in changed))


def _changed_part(y: int, old: Strip, new: Strip) -> Region:
    left = _shared_width(list(old), list(new))
    right = new.cell_length - _shared_width(_backwards(old), _backwards(new))
    return Region(left, y, max(right - left, 1), 1)


def _backwards(strip: Strip) -> list[Segment]:
    return [Segment(text[::-1], style) for text, style, _ in reversed(list(strip))]


def _shared_width(old: list[Segment], new: list[Segment]) -> int:
    width = 0
    for was, now in zip(old, new, strict=False):
        if was == now:
            width += now.cell_length
            continue
        if was.style == now.style and was.text.isascii() and now.text.isascii():
            width += len(shared_start([was.text, now.text]))
        break
    return width


class FrugalApp(App[None], inherit_bindings=False):
    """Textual sends a changed row from its widget's left edge: kilobytes, on a speckled map."""

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = _trimmed(renderable)
        super()._display(screen, renderable)


# Textual caches this method with the widget's StylesCache in the key, and so keeps what the last
# thousand closed widgets drew. The method never uses its `self`.
_inner_outer = partial(StylesCache.get_inner_outer.__wrapped__, None)
setattr(StylesCache, "get_inner_outer", staticmethod(lru_cache(1024)(_inner_outer)))  # noqa: B010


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
