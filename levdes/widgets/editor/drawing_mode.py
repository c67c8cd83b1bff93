"""Drawing mode. It shows the same text, but the cursor can go where no row reaches yet."""

from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar, TypeVar, get_args

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip

from levdes.editing import drawing
from levdes.editing.drawing import BLANK, Cell, Mirror, Rows, Sheet, Tool
from levdes.engine.game.model.places import LEVEL_SIZE
from levdes.settings.editor_actions import DRAWING
from levdes.widgets.bindings import bindings
from levdes.widgets.editor.area import SourceArea, keep_in_view
from levdes.widgets.editor.painting import LitSpan, PaintedRow
from levdes.widgets.redraw import PartialRedraw

T = TypeVar("T")

TOOLS: tuple[Tool, ...] = get_args(Tool)
_MIRRORS: tuple[Mirror, ...] = get_args(Mirror)
_LEVEL_WIDTH, _LEVEL_HEIGHT = LEVEL_SIZE
_WHEEL_ROWS = 3
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class DrawingMode(PartialRedraw, can_focus=True):
    DEFAULT_CSS = "DrawingMode { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(DRAWING),
        *(Binding(key, f"step{step}") for key, step in _STEPS.items()),
        *(Binding(f"shift+{key}", f"stretch{step}") for key, step in _STEPS.items()),
        *(Binding(key, f"to_edge('{key}')") for key in ("home", "end", "pageup", "pagedown")),
        Binding("backspace", "rub_out(-1)"),
        Binding("delete", "rub_out(0)"),
    ]

    class Moved(Message):
        """The cursor, the tool or the mirror has changed."""

    class Left(Message):
        pass

    def __init__(self, area: SourceArea) -> None:
        super().__init__()
        self.display = False
        self._area = area
        self.sheet = Sheet(0, ())
        self.tool: Tool = "pen"
        self.mirror: Mirror = "off"
        self.cell: Cell = (0, 0)
        self.corner: Cell | None = None
        self._camera = (0, 0)
        self._text_cursor: tuple[int, int] | None = None
        """Where this last put the text's cursor, to tell when something else has moved it."""

    def begin(self) -> None:
        self.corner = self._text_cursor = None
        self._camera = self._area.scroll_offset
        self.follow_text()

    def follow_text(self) -> None:
        """Catches up with an undo, a reload, or a click in the preview."""
        row, column = self._area.cursor_location
        sheet = drawing.sheet_at(self._area.lines, row)
        if not sheet or not sheet.top <= row <= sheet.top + len(sheet.rows):
            self.post_message(self.Left())
            return
        self.sheet = sheet
        self._move((column, row - sheet.top) if (row, column) != self._text_cursor else self.cell)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.display

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable()

    def on_key(self, event: events.Key) -> None:
        if event.character and event.is_printable:
            event.stop()
            advance = self.tool == "pen" and self.corner is None
            self._stroke(event.character)
            self.action_step(int(advance), 0)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._stamp(event.text)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.corner = None
        self._move(self._cell_under(event))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and (cell := self._cell_under(event)) != self.cell:
            self.corner = self.corner or self.cell
            self._move(cell)

    def on_mouse_scroll_down(self) -> None:
        self._wheel(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-_WHEEL_ROWS)

    def _wheel(self, rows: int) -> None:
        left, top = self._camera
        self._camera = (left, max(0, min(top + rows, self.sheet.top + len(self.sheet.rows))))
        self.refresh()

    def on_resize(self) -> None:
        if self.display:
            # Show as much of the map as there is room for, then make sure of the cursor.
            bottom = self.sheet.top + len(self.sheet.rows) + 1
            top = min(max(self._camera[1], bottom - self.size.height), self.sheet.top - 1)
            self._camera = (0, top)
            self._move(self.cell)

    def action_step(self, across: int, down: int) -> None:
        self._move((self.cell[0] + across, self.cell[1] + down))

    def action_stretch(self, across: int, down: int) -> None:
        self.corner = self.corner or self.cell
        self.action_step(across, down)

    def action_to_edge(self, key: str) -> None:
        (x, y), (right, bottom) = self.cell, self._far_corner
        self._move({"home": (0, y), "end": (right, y), "pageup": (x, 0)}.get(key, (x, bottom)))

    def action_corner(self) -> None:
        if self.tool == "pen" and self.corner is None:
            self._move((0, self.cell[1] + 1))
        else:
            self.corner = None if self.corner else self.cell
            self._move(self.cell)

    def action_select_all(self) -> None:
        self.corner = (0, 0)
        self._move(self._far_corner)

    def action_rub_out(self, step: int) -> None:
        if self.corner is None:
            self.action_step(step, 0)
        self._stroke(BLANK)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._block())
        self.corner = None
        self._move(self.cell)

    def action_cut(self) -> None:
        self.app.copy_to_clipboard(self._block())
        cells = drawing.shape("block", self.sheet.rows, self.corner or self.cell, self.cell)
        self._paint(dict.fromkeys(cells, BLANK))

    def action_paste(self) -> None:
        self._stamp(self.app.clipboard)

    def action_next_tool(self) -> None:
        self._use(_after(self.tool, TOOLS))

    def action_previous_tool(self) -> None:
        self._use(_after(self.tool, TOOLS[::-1]))

    def action_use_pen(self) -> None:
        self._use("pen")

    def action_use_line(self) -> None:
        self._use("line")

    def action_use_box(self) -> None:
        self._use("box")

    def action_use_block(self) -> None:
        self._use("block")

    def action_use_fill(self) -> None:
        self._use("fill")

    def action_mirror(self) -> None:
        self.mirror = _after(self.mirror, _MIRRORS)
        self._move(self.cell)

    def action_insert_row(self) -> None:
        self._reshape(drawing.insert_row, self.cell[1])

    def action_delete_row(self) -> None:
        self._reshape(drawing.delete_row, self.cell[1])

    def action_insert_column(self) -> None:
        self._reshape(drawing.insert_column, self.cell[0])

    def action_delete_column(self) -> None:
        self._reshape(drawing.delete_column, self.cell[0])

    def action_stop_drawing(self) -> None:
        if self.corner is None:
            self.post_message(self.Left())
        self.corner = None
        self._move(self.cell)

    def draw(self) -> list[Strip]:
        left, top = self._camera
        lit = drawing.mirrored(self.sheet.rows, dict.fromkeys(self._shape(), ""), self.mirror)
        rows = [self._row(row, lit) for row in range(top, top + self.size.height)]
        return self._area.painted(rows, left, self.size)

    def _row(self, row: int, lit: Mapping[Cell, str]) -> PaintedRow:
        """Empty rows are shown above ENDMAP as far down as the shape reaches."""
        y, height = row - self.sheet.top, len(self.sheet.rows)
        extra = max(self.cell[1] + 1, (self.corner or self.cell)[1] + 1, height) - height
        overlays = self._overlays(y, lit)
        if height <= y < height + extra:
            return PaintedRow(
                "+".rjust(self._area.gutter_width - 2), "", (), tuple(overlays), False
            )
        return self._area.row(row if y < height else row - extra, overlays)._replace(current=False)

    def _overlays(self, y: int, lit: Mapping[Cell, str]) -> Iterator[LitSpan]:
        yield from (LitSpan(x, x + 1, "editor.selection") for x, lit_y in lit if lit_y == y)
        if y == self.cell[1]:
            yield LitSpan(self.cell[0], self.cell[0] + 1, "editor.cursor")

    @property
    def _far_corner(self) -> Cell:
        return drawing.width_of(self.sheet.rows) - 1, len(self.sheet.rows) - 1

    def _cell_under(self, event: events.MouseEvent) -> Cell:
        left, top = self._camera
        return event.x - self._area.gutter_width + left, event.y + top - self.sheet.top

    def _shape(self) -> set[Cell]:
        return drawing.shape(self.tool, self.sheet.rows, self.corner or self.cell, self.cell)

    def _block(self) -> str:
        return drawing.copy_block(self.sheet.rows, self.corner or self.cell, self.cell)

    def _use(self, tool: Tool) -> None:
        self.tool = tool
        self._move(self.cell)

    def _stroke(self, glyph: str) -> None:
        self._paint(dict.fromkeys(self._shape(), glyph))

    def _stamp(self, block: str) -> None:
        self._paint(drawing.block_glyphs(block.splitlines(), self.cell))

    def _paint(self, glyphs: Mapping[Cell, str]) -> None:
        rows = self.sheet.rows
        self._rewrite(drawing.paint(rows, drawing.mirrored(rows, glyphs, self.mirror)))

    def _reshape(self, tool: Callable[[Rows, int], Rows], index: int) -> None:
        self._rewrite(tool(self.sheet.rows, index))

    def _rewrite(self, rows: Rows) -> None:
        kept = drawing.filled_span(rows)
        if rows[kept] != self.sheet.rows:
            self._area.apply(self.sheet.rewrite(rows[kept]))
            self.sheet = Sheet(self.sheet.top, rows[kept])
        self.corner = None
        self.action_step(0, -kept.start)

    def _move(self, cell: Cell) -> None:
        right, bottom = self._far_corner
        x = max(0, min(cell[0], max(right, _LEVEL_WIDTH - 1)))
        y = max(0, min(cell[1], max(bottom, _LEVEL_HEIGHT - 1)))
        self.cell = (x, y)
        self._area.move_cursor((self.sheet.top + max(0, min(y, bottom)), x))
        self._text_cursor = self._area.cursor_location
        if self.size.height:
            left, top = self._camera
            self._camera = (
                keep_in_view(left, self._area.room_in(self.size.width), x),
                keep_in_view(top, self.size.height, self.sheet.top + y),
            )
        self.refresh()
        self.post_message(self.Moved())


def _after(current: T, choices: tuple[T, ...]) -> T:
    return choices[(choices.index(current) + 1) % len(choices)]
