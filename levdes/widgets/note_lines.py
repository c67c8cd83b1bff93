"""Rows of text beside and under a map."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.strip import Strip

from levdes.core.printable import printable
from levdes.preview.notes import Note
from levdes.settings.themes import Theme
from levdes.widgets.redraw import PartialRedraw
from levdes.widgets.textual_theme import theme_of


def as_text(notes: Iterable[Note], theme: Theme) -> Text:
    """A piece's role may also be one of Crawl's colours."""
    return Text("\n").join(
        Text.assemble(*((printable(text), theme.cell_style(role, role)) for text, role in note))
        for note in notes
    )


class NoteLines(PartialRedraw):
    ALLOW_SELECT = False

    def __init__(self, *, id: str, folded: bool = False) -> None:
        super().__init__(id=id)
        self._folded = folded
        self._notes: Sequence[Note] = ()
        self._from_end = False

    def show(self, notes: Sequence[Note], *, from_end: bool = False) -> None:
        """What does not fit is dropped from the end, or with `from_end` from the start."""
        if (notes, from_end) != (self._notes, self._from_end):
            self._notes, self._from_end = notes, from_end
            self.refresh()

    @property
    def rows_needed(self) -> int:
        return len(self._all_rows())

    def _all_rows(self) -> list[Strip]:
        setting = (self.size.width, self._folded, theme_of(self), self.rich_style, self.app.console)
        return [row for note in self._notes for row in _rows(tuple(note), *setting)]

    def draw(self) -> list[Strip]:
        (width, height), ground, rows = self.size, self.rich_style, self._all_rows()
        first = max(len(rows) - height, 0) if self._from_end else 0
        return (rows[first:] + [Strip.blank(width, ground)] * height)[:height]


@lru_cache(maxsize=256)
def _rows(
    note: tuple[tuple[str, str], ...],
    width: int,
    folded: bool,
    theme: Theme,
    ground: Style,
    console: Console,
) -> list[Strip]:
    """Remembered, since most notes outlast a key press."""
    whole, rows = as_text([list(note)], theme), []
    for text in whole.wrap(console, width) if folded and width else [whole]:
        text.truncate(max(width, 1), overflow="ellipsis")
        row = Strip(Segment.apply_style(text.render(console), ground))
        rows.append(row.adjust_cell_length(width, ground))
    return rows
