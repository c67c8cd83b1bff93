"""Lines of text beside the picture."""

from collections.abc import Iterable

from rich.text import Text
from textual.widget import Widget

from levdes.preview.notes import Note
from levdes.printable import printable
from levdes.settings.themes import Theme
from levdes.widgets.look import theme_of


def as_text(notes: Iterable[Note], theme: Theme) -> Text:
    """A piece's role may also be one of Crawl's colours."""
    return Text("\n").join(
        Text.assemble(*((printable(text), theme.cell_style(role, role)) for text, role in note))
        for note in notes
    )


class Notes(Widget):
    ALLOW_SELECT = False

    notes: tuple[Note, ...] = ()

    def show(self, notes: Iterable[Note]) -> None:
        if (new := tuple(notes)) != self.notes:
            self.notes = new
            self.refresh()

    def render(self) -> Text:
        return as_text(self.notes, theme_of(self))
