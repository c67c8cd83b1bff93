"""The text area: Textual's editing and undo, with our own documents and drawing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from pygments.lexer import Lexer
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Size
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import DocumentNavigator, Edit, EditResult, Location, Selection

from levdes.core.findings import Finding
from levdes.editing.changes import Change, difference
from levdes.editing.outline import Line, Section, section_at
from levdes.editing.text_search import Search, matching_bracket
from levdes.widgets.editor.document import Lines, Unwrapped
from levdes.widgets.editor.highlighting import Highlighter
from levdes.widgets.editor.painting import LitSpan, PaintedRow, paint
from levdes.widgets.redraw import PartialRedraw
from levdes.widgets.textual_theme import theme_of

_UNDO_STEPS = 10_000
_LEAST_DIGITS = 3
_ROWS_ABOVE_LIFTED = 1
# The pane has these, where config.toml can change their keys.
_LEFT_TO_PANE = ("undo", "redo", "cut", "copy", "paste", "select_all", "select_line")


class SourceArea(PartialRedraw, TextArea, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = """
    SourceArea { width: 1fr; height: 1fr; overflow: scroll scroll; scrollbar-size: 0 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            binding
            for binding in Binding.make_bindings(TextArea.BINDINGS)
            if binding.action not in _LEFT_TO_PANE and binding.key != "ctrl+d"
        ),
        Binding("ctrl+home", "to_row(0)"),
        Binding("ctrl+end", "to_row(-1)"),
    ]
    document: Lines

    def __init__(self, text: str, lexer: Lexer) -> None:
        super().__init__(soft_wrap=False, show_line_numbers=True, max_checkpoints=_UNDO_STEPS)
        self.cursor_blink = False  # blinking sends bytes for ever
        self._lexer = lexer
        self._lift_when_shown = False
        self.findings: Mapping[int, Finding] = {}
        """The worst on each row."""
        self.search: Search | None = None
        """Its matches are lit."""
        self.typed_up_to: Location | None = None
        """Where the last edit ended, if it typed or rubbed out a letter."""
        self.typed: Callable[[], object] = lambda: None
        """Hears of such an edit before it is drawn, and so long before any message does."""
        self.load(text)

    def load(self, text: str) -> None:
        """Starts afresh, with nothing to undo."""
        self.document = Lines(text)
        self.wrapped_document = Unwrapped(self.document)
        self.navigator = DocumentNavigator(self.wrapped_document)
        self._highlighter = Highlighter(self.document, self._lexer)
        self.findings = {}
        self.history.clear()
        self.virtual_size = self.document.get_size(self.indent_width)
        self.selection = Selection.cursor((0, 0))

    @property
    def lines(self) -> Sequence[str]:
        return self.document.lines

    @property
    def section(self) -> Section:
        """The map that the cursor is in."""
        return section_at(self.lines, self.cursor_location[0])

    @property
    def line(self) -> Line:
        return self.section[self.cursor_location[0]]

    @property
    def selected_rows(self) -> range:
        (top, _), (bottom, column) = sorted(self.selection)
        return range(top, bottom if bottom > top and column == 0 else bottom + 1)

    def edit(self, edit: Edit) -> EditResult:
        result = super().edit(edit)
        by_key = len(edit.text or result.replaced_text) == 1 and edit.text != "\n"
        self.typed_up_to = result.end_location if by_key else None
        if by_key:
            self.typed()
        return result

    def apply(self, change: Change) -> None:
        """As one step of undo. The cursor ends up after the new text."""
        self.history.checkpoint()
        self.replace(change.text, change.start, change.end, maintain_selection_offset=False)
        self.history.checkpoint()

    def show(self, text: str) -> None:
        """Puts in a whole new text as one step of undo, and goes to where it differs."""
        if text != self.text:
            change = difference(self.text, text)
            self.apply(change)
            self.jump_to(change.landing)

    def jump_to(self, location: Location, start: Location | None = None) -> None:
        """Moves the cursor, and centres it if it was out of view. Selects from `start`."""
        in_view = 0 <= location[0] - self.scroll_offset.y < self.size.height
        self.selection = Selection(start or location, location)
        self.record_cursor_width()
        self.history.checkpoint()
        if not in_view:
            self.scroll_cursor_visible(center=True)

    def action_to_row(self, row: int) -> None:
        self.jump_to(self.document.end if row < 0 else (row, 0))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.selected_text or self.line.text + "\n")

    def on_key(self, event: events.Key) -> None:
        line = self.line if event.key == "enter" else None
        if line and line.kind == "lua" and line.start == 0:
            event.stop()
            event.prevent_default()
            start, end = sorted(self.selection)
            indent = line.text[: min(start[1], len(line.text) - len(line.text.lstrip()))]
            self.apply(Change(start, end, "\n" + indent))

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        # Terminals send CR for a pasted line end.
        if text := event.text.replace("\r\n", "\n").replace("\r", "\n"):
            self.apply(Change(min(self.selection), max(self.selection), text))

    def on_resize(self) -> None:
        self.scroll_cursor_visible()
        if self._lift_when_shown:
            self.lift_cursor_line()

    def lift_cursor_line(self) -> None:
        """Scrolls it to near the top, to show what follows it."""
        self._lift_when_shown = not self.size.height
        margin = min(_ROWS_ABOVE_LIFTED, self.size.height // 4)
        self.scroll_to(y=self.cursor_location[0] - margin, animate=False)

    def find_matching_bracket(self, bracket: str, search_from: Location) -> Location | None:
        found = matching_bracket(self.lines, search_from)
        return found if found and self.line.kind != "row" else None

    def scroll_cursor_visible(self, center: bool = False, animate: bool = False) -> Offset:
        """Sideways it jumps, since each scroll resends the pane."""
        width, height = self.size
        if not height:
            return Offset(0, 0)
        x, y = self.wrapped_document.location_to_offset(self.cursor_location)
        before = left, top = self.scroll_offset
        # A jump from far away lands in the middle; a step off the edge scrolls just enough.
        if center or not top - height <= y < top + 2 * height:
            top = y - height // 2
        top = max(min(top, y), y - height + 1)
        room = self.room_in(width)
        left = 0 if x < room and self.line.kind != "row" else keep_in_view(left, room, x)
        self.scroll_to(left, top, animate=False)
        return self.scroll_offset - before

    @property
    def cursor_screen_offset(self) -> Offset:
        offset = self.wrapped_document.location_to_offset(self.cursor_location)
        return self.content_region.offset + offset - self.scroll_offset + (self.gutter_width, 0)

    @property
    def gutter_width(self) -> int:
        return max(len(str(self.document.line_count)), _LEAST_DIGITS) + 2

    def room_in(self, width: int) -> int:
        """The columns where the cursor can be: the last may hold the mark of a cut line."""
        return width - self.gutter_width - 1

    def draw(self) -> list[Strip]:
        top, (width, height) = self.scroll_offset.y, self.size
        theme, ground = theme_of(self), self.rich_style
        return [
            paint(self.row(y, lit), self._left_of(y), width, theme, ground)
            for y, lit in self._overlays(range(top, top + height)).items()
        ]

    def _left_of(self, row: int) -> int:
        """Only the cursor's line scrolls sideways. A map's rows go together, to stay in columns."""
        left = self.scroll_offset.x
        if not left or row == self.cursor_location[0]:
            return left
        return left if self.line.kind == "row" and row in self.section.rows_of("row") else 0

    def get_target_document_location(self, event: events.MouseEvent) -> Location:
        row, _ = super().get_target_document_location(event)
        x = event.x - self.gutter.left - self.gutter_width + self._left_of(row)
        return self.wrapped_document.offset_to_location(Offset(max(x, 0), row))

    def row(self, y: int, overlays: Iterable[LitSpan]) -> PaintedRow:
        digits = self.gutter_width - 2
        if y >= self.document.line_count:
            return PaintedRow(" " * digits, "", (), (), False)
        severity = finding.severity if (finding := self.findings.get(y)) else ""
        current = y == self.cursor_location[0]
        runs = self._highlighter.runs(y)
        return PaintedRow(str(y + 1).rjust(digits), severity, runs, tuple(overlays), current)

    def painted(self, rows: Sequence[PaintedRow], left: int, size: Size) -> list[Strip]:
        theme, ground = theme_of(self), self.rich_style
        return [paint(row, left, size.width, theme, ground) for row in rows]

    def _overlays(self, rows: range) -> dict[int, list[LitSpan]]:
        found: dict[int, list[LitSpan]] = {y: [] for y in rows}
        lines, (first, last) = self.lines, sorted(self.selection)
        if self.search:
            for y, line in zip(rows, lines[rows.start : rows.stop], strict=False):
                found[y] += (LitSpan(*span, "editor.match") for span in self.search.spans(line))
        if first != last:
            role = "editor.cursor" if self.search else "editor.selection"
            for y in range(max(first[0], rows.start), min(last[0] + 1, rows.stop, len(lines))):
                end = last[1] if y == last[0] else len(lines[y]) + 1
                found[y].append(LitSpan(first[1] if y == first[0] else 0, end, role))
        if (partner := self.matching_bracket_location) and partner[0] in rows:
            found[partner[0]].append(LitSpan(partner[1], partner[1] + 1, "editor.bracket"))
        row, column = self.cursor_location
        if row in rows and (self.has_focus or first == last):
            role = "editor.cursor" if self.has_focus else "editor.selection"
            found[row].append(LitSpan(column, column + 1, role))
        return found


def keep_in_view(start: int, extent: int, target: int) -> int:
    """Where a view should start to show `target`: as it is, at 0, or centred on it."""
    if start <= target < start + extent:
        return start
    return 0 if target < extent else target - extent // 2
