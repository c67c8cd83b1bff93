"""Rows of text beside and under the map."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.strip import Strip

from levdes.preview.notes import Note
from levdes.widgets.look import theme_of
from levdes.widgets.redraw import Frugal
from levdes.widgets.vault.notes import as_text


class Lines(Frugal):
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

    def draw(self) -> list[Strip]:
        (width, height), console, ground = self.size, self.app.console, self.rich_style
        texts = [as_text([note], theme_of(self)) for note in self._notes]
        if self._folded and width:
            texts = [row for text in texts for row in text.wrap(console, width)]
        rows = [Strip.blank(width, ground)] * height
        first = max(len(texts) - height, 0) if self._from_end else 0
        for y, text in enumerate(texts[first : first + height]):
            text.truncate(max(width, 1), overflow="ellipsis")
            row = Strip(Segment.apply_style(text.render(console), ground))
            rows[y] = row.adjust_cell_length(width, ground)
        return rows
