"""Stand-ins for TextArea's documents, whose cost grows with the file at every key."""

from bisect import bisect_right

from rich.cells import cell_len
from textual.geometry import Offset, Size
from textual.widgets.text_area import Document, EditResult, Location, WrappedDocument

from levdes.widgets.editor.painting import shown

_WIDTH = 1 << 24
"""There is no horizontal scroll bar, so nothing needs the lines measured."""


class Lines(Document):
    """Breaks lines at `\\n` alone. Document breaks at form feeds too, and loses them."""

    def __init__(self, text: str) -> None:
        super().__init__("")
        self.lines[:] = text.split("\n")
        self._joined: str | None = text
        self.edits = 0

    @property
    def text(self) -> str:
        if self._joined is None:
            self._joined = "\n".join(self.lines)
        return self._joined

    def get_size(self, tab_width: int) -> Size:
        return Size(_WIDTH, self.line_count)

    def replace_range(self, start: Location, end: Location, text: str) -> EditResult:
        top, bottom = (min(location, self.end) for location in sorted((start, end)))
        replaced = self.get_text_range(top, bottom)
        new = (self.lines[top[0]][: top[1]] + text).split("\n")
        new_end = (top[0] + len(new) - 1, len(new[-1]))
        new[-1] += self.lines[bottom[0]][bottom[1] :]
        self.lines[top[0] : bottom[0] + 1] = new
        self._joined = None
        self.edits += 1
        return EditResult(new_end, replaced)


class Unwrapped(WrappedDocument):
    """Map rows must not fold, and without folds there are no tables to keep."""

    def wrap(self, width: int, tab_width: int | None = None) -> None:
        pass

    def wrap_range(self, start: Location, old_end: Location, new_end: Location) -> None:
        pass

    @property
    def height(self) -> int:
        return self.document.line_count

    def get_offsets(self, line_index: int) -> list[int]:
        return []

    def get_sections(self, line_index: int) -> list[str]:
        return [self.document[line_index]]

    def location_to_offset(self, location: Location) -> Offset:
        # During an undo the cursor may lie past the end, which crashes stock Textual (issue 6686).
        row = min(location[0], self.height - 1)
        return Offset(cell_len(shown(self.document[row][: location[1]])), row)

    def offset_to_location(self, offset: Offset) -> Location:
        row = max(0, min(offset.y, self.height - 1))
        return row, self.get_target_document_column(row, offset.x, 0)

    def get_target_document_column(self, line_index: int, x_offset: int, y_offset: int) -> int:
        line = self.document[line_index]
        ends = range(1, len(line) + 1)
        return bisect_right(ends, x_offset, key=lambda end: cell_len(shown(line[:end])))
