"""Draws a Picture, and sends the terminal only the cells that changed."""

from dataclasses import dataclass
from itertools import groupby

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from levdes.core.bitboard import Cell
from levdes.pictures.picture import BLANK, Look, Picture
from levdes.widgets.shell import shell_of
from levdes.widgets.textual_theme import theme_of

_MARGIN = 3
"""How near the edge a followed cell may come before the camera jumps."""
_WHEEL_STEP = 3


class MapView(Widget):
    """A picture that fits is centred. It binds no keys: its owner moves the cursor."""

    DEFAULT_CSS = "MapView { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        cell: Cell
        double: bool

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.picture = Picture()
        self.cursor: Cell | None = None
        self.dimmed = False
        self._followed: Cell | None = None
        self._camera: Cell = (0, 0)
        """The picture's cell at the top left corner; negative where the picture is centred."""
        self._covered = 0
        self._drawn: list[tuple[Look, ...]] = []

    def show(
        self,
        picture: Picture,
        *,
        cursor: Cell | None = None,
        follow: Cell | None = None,
        dimmed: bool = False,
    ) -> None:
        """The camera keeps `follow` in view, or else the cursor."""
        self.picture, self.cursor, self.dimmed = picture, cursor, dimmed
        self._followed = follow or cursor
        self._redraw()

    def centre_on(self, cell: Cell) -> None:
        """For the next picture, when it has nothing in common with this one."""
        self._camera = (cell[0] - self.size.width // 2, cell[1] - self.size.height // 2)

    def cover(self, rows: int) -> None:
        """So many rows at the bottom are hidden by another widget."""
        if rows != self._covered:
            self._covered = rows
            self._redraw()

    def _pan(self, columns: int, rows: int) -> None:
        self._camera = (self._camera[0] + columns, self._camera[1] + rows)
        self._followed = None
        self._redraw()

    def on_mount(self) -> None:
        shell_of(self).glyphs_changed.subscribe(self, lambda _: self.refresh())

    def on_unmount(self) -> None:
        shell_of(self).glyphs_changed.unsubscribe(self)  # or the signal keeps it for ever

    def on_resize(self) -> None:
        """It starts afresh, or the camera would depend on which came first: size or picture."""
        if self._followed:
            self.centre_on(self._followed)
        self._redraw()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None:
            cell = (offset[0] + self._camera[0], offset[1] + self._camera[1])
            if self.picture.holds(cell):
                self.post_message(self.Clicked(cell, event.chain > 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _WHEEL_STEP)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_WHEEL_STEP)

    def _wheel(self, event: events.MouseEvent, step: int) -> None:
        event.stop()
        self._pan(*((step, 0) if event.shift or event.ctrl else (0, step)))

    def render_line(self, y: int) -> Strip:
        theme, ground = theme_of(self), self.rich_style
        unicode = shell_of(self).unicode_glyphs
        row = self._drawn[y] if y < len(self._drawn) else ()
        segments = [
            Segment("".join(look.drawn(unicode) for look in run), ground + theme.cell_style(*paint))
            for paint, run in groupby(row, key=lambda look: (look.colour, look.overlay))
        ]
        return Strip(segments, len(row)).adjust_cell_length(self.size.width, ground)

    def _redraw(self) -> None:
        width, height = self.size
        x, y = self._followed or (None, None)
        self._camera = (
            _aim(self._camera[0], width, self.picture.width, x),
            self._aim_down(height, y),
        )
        before, self._drawn = self._drawn, [self._visible_row(y, width) for y in range(height)]
        if len(before) != height or (before and len(before[0]) != width):
            self.refresh()
        elif regions := _differences(before, self._drawn):
            self.refresh(*regions)

    def _aim_down(self, height: int, target: int | None) -> int:
        """A picture that is centred stays where it is, until its last row would be covered."""
        room, extent = max(height - self._covered, 1), self.picture.height
        centred = -((height - extent) // 2)
        if extent <= height and extent - centred <= room:
            return centred
        return _aim(self._camera[1], room, extent, target)

    def _visible_row(self, screen_y: int, width: int) -> tuple[Look, ...]:
        left, y = self._camera[0], self._camera[1] + screen_y
        if not 0 <= y < self.picture.height:
            return (BLANK,) * width
        row = self.picture.rows[y]
        if self.dimmed:
            row = tuple(look._replace(colour="", overlay="overlay.dimmed") for look in row)
        if self.cursor and self.cursor[1] == y and self.picture.holds(self.cursor):
            x = self.cursor[0]
            row = (*row[:x], row[x]._replace(overlay="overlay.cursor"), *row[x + 1 :])
        row = (BLANK,) * -left + row[max(left, 0) :]
        return (row + (BLANK,) * (width - len(row)))[:width]


def _aim(camera: int, view: int, extent: int, target: int | None) -> int:
    """Along one axis. A scroll resends the whole pane, so the camera moves rarely and far."""
    if extent <= view:
        return -((view - extent) // 2)
    margin = min(_MARGIN, view // 4)
    if target is not None and not camera + margin <= target < camera + view - margin:
        camera = target - view // 2
    return max(0, min(camera, extent - view))


def _differences(before: list[tuple[Look, ...]], after: list[tuple[Look, ...]]) -> list[Region]:
    regions = []
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        if old != new:
            changed = [x for x, look in enumerate(new) if look != old[x]]
            regions.append(Region(changed[0], y, changed[-1] - changed[0] + 1, 1))
    return regions
