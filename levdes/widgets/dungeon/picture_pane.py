"""The right-hand pane: rows of a tree or a chart, with a cursor that is tied to the source."""

from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message

from levdes.core.printable import printable
from levdes.dungeon.answers import Drawing
from levdes.dungeon.styled_rows import StyledRow
from levdes.pictures.picture import BLANK, Look, Picture
from levdes.settings.dungeon_actions import PICTURE
from levdes.widgets.bindings import bindings
from levdes.widgets.map_view import MapView
from levdes.widgets.shell import shell_of

_SCROLL_STEP = 12
_WIDEST = 400


class PicturePane(Vertical, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = bindings(PICTURE.actions)

    @dataclass
    class Pointed(Message):
        """At a line of the source. With `edit`, the user wants to go there."""

        line: int | None
        edit: bool = False

    @dataclass
    class SeedWanted(Message):
        """This many seeds on, or for None one that the user will type."""

        steps: int | None

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.map_view = MapView()
        self.rows: list[StyledRow] = []
        self._looks: list[tuple[Look, ...]] = []
        self._stale = False
        self._cursor: int | None = None
        self._left = 0
        self._title = ""
        self._caption("picture")

    def compose(self) -> ComposeResult:
        yield self.map_view

    def show(self, drawing: Drawing, line: int) -> None:
        """While a statement is half typed, the last picture stays, dimmed."""
        if drawing.break_line and self.rows:
            self.dim(f"line {drawing.break_line} is unfinished")
            return
        self.rows, self._stale = drawing.rows, False
        self._looks = [_looks_of(row) for row in drawing.rows]
        self._caption(drawing.title, "$error" if drawing.fails else "")
        self.point_at(line)

    def dim(self, reason: str) -> None:
        self._stale = True
        self._caption(reason, "$warning")
        self._redraw()

    def point_at(self, line: int) -> None:
        if not self._stale:
            self._cursor = next((y for y, row in enumerate(self.rows) if row.line == line), None)
            self._redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)
        self.post_message(self.Resized())

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if event.cell[1] < len(self.rows):
            self._move_to(event.cell[1], edit=event.double)

    def action_cell_down(self) -> None:
        self._move_to(0 if self._cursor is None else self._cursor + 1)

    def action_cell_up(self) -> None:
        self._move_to(0 if self._cursor is None else self._cursor - 1)

    def action_cell_page_up(self) -> None:
        self._move_to((self._cursor or 0) - self.map_view.size.height)

    def action_cell_page_down(self) -> None:
        self._move_to((self._cursor or 0) + self.map_view.size.height)

    def action_cell_left(self) -> None:
        self._left = max(0, self._left - _SCROLL_STEP)
        self._redraw()

    def action_cell_right(self) -> None:
        self._left += _SCROLL_STEP
        self._redraw()

    def action_edit_cell(self) -> None:
        self._move_to(self._cursor or 0, edit=True)

    def action_plain_preview(self) -> None:
        self.post_message(self.Pointed(None, edit=True))

    def action_earlier_seed(self) -> None:
        self.post_message(self.SeedWanted(-1))

    def action_later_seed(self) -> None:
        self.post_message(self.SeedWanted(1))

    def action_set_seed(self) -> None:
        self.post_message(self.SeedWanted(None))

    def action_copy_roll(self) -> None:
        shell_of(self).copy_picture(row.text for row in self.rows)

    def _move_to(self, y: int, *, edit: bool = False) -> None:
        if self.rows:
            self._cursor = max(0, min(y, len(self.rows) - 1))
            self._redraw()
            self.post_message(self.Pointed(self.rows[self._cursor].line, edit))

    def _caption(self, title: str, style: str = "") -> None:
        if title != self._title:  # setting it resends the whole pane
            self._title = title
            self.border_title = Content.styled(printable(title), style)

    def _redraw(self) -> None:
        """The picture is made to fill the view, which would otherwise centre it."""
        width, height = self.map_view.size
        self._left = max(0, min(self._left, max(map(len, self._looks), default=0) - width))
        rows = [_fitted(looks[self._left :], width) for looks in self._looks]
        rows += [(BLANK,) * width] * (height - len(rows))
        follow = None if self._cursor is None else (0, self._cursor)
        picture = Picture(tuple(rows))
        if self._cursor is not None:
            picture = picture.overlaid(((x, self._cursor) for x in range(width)), "overlay.linked")
        self.map_view.show(picture, follow=follow, dimmed=self._stale)


def _looks_of(row: StyledRow) -> tuple[Look, ...]:
    return tuple(
        Look(glyph if cell_len(glyph) == 1 else "?", "", role)
        for text, role in row.spans
        for glyph in printable(text[:_WIDEST])
    )


def _fitted(looks: tuple[Look, ...], width: int) -> tuple[Look, ...]:
    if len(looks) > width > 0:
        return (*looks[: width - 1], Look("…", "", "muted"))
    return (looks + (BLANK,) * width)[:width]
