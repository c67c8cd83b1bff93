"""Sends the terminal only what changed. Textual resends a whole widget at each refresh."""

from collections.abc import Sequence
from typing import Self

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from levdes.core.printable import shared_start


class PartialRedraw(Widget):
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
