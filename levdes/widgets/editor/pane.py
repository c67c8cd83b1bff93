"""The source side of the app, as far as it is the same for any kind of file."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ClassVar, Self

from pygments.lexer import Lexer
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.message import Message

from levdes.core.findings import Finding
from levdes.editing.changes import toggle_comment
from levdes.settings.editor_actions import ON_A_SELECTION, SOURCE, TYPING, VAULTS_ONLY
from levdes.storage.open_file import OpenFile
from levdes.widgets.bars import Field
from levdes.widgets.bindings import bindings
from levdes.widgets.editor.area import SourceArea
from levdes.widgets.editor.dialogs import Ask
from levdes.widgets.editor.drafts import Drafts
from levdes.widgets.editor.drawing_mode import DrawingMode
from levdes.widgets.editor.file_actions import FileActions, Then
from levdes.widgets.editor.find_bar import FindBar
from levdes.widgets.editor.hangup import on_hangup
from levdes.widgets.editor.help_line import HelpLine
from levdes.widgets.panes import SourcePane
from levdes.widgets.problems import worst_first
from levdes.widgets.shell import shell_of

_WATCH_SECONDS = 0.25
_NOT_IN_A_FIELD = ON_A_SELECTION | {action.id for action in TYPING}


class EditorPane(SourcePane):
    """A subclass adds a language. Lines and columns count from 1 here, as in findings."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(
        (action for action in (*SOURCE, *TYPING) if action.id not in VAULTS_ONLY), priority=True
    )

    class Changed(Message):
        pass

    class CursorMoved(Message):
        """By anything but `point_to`."""

    class Saved(Message):
        """`path` or `dirty` may have changed, though the text has not."""

    def __init__(self, file: OpenFile, lexer: Lexer) -> None:
        super().__init__()
        self._file = file
        self._area = SourceArea(file.saved.text, lexer)
        self._drafts = Drafts(self._area, file)
        self._files = FileActions(self._area, file, self._drafts, self._saved)
        self._find_bar = FindBar(self._area)
        self.help_line: HelpLine = HelpLine()
        self._pointed_to: tuple[int, int] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._area, self._find_bar)

    def on_mount(self) -> None:
        on_hangup(self._drafts.keep, self.app.exit)
        self.set_interval(_WATCH_SECONDS, self._files.watch)
        self.app.theme_changed_signal.subscribe(self, self._repaint)
        self.call_after_refresh(self._explain)
        self.call_after_refresh(self._drafts.offer)
        self.call_after_refresh(self._drafts.mention_others)

    def on_unmount(self) -> None:
        self._drafts.close()

    @property
    def text(self) -> str:
        return self._area.text

    @property
    def path(self) -> Path | None:
        return self._file.path

    @property
    def encoding(self) -> str:
        return self._file.saved.source.encoding

    @property
    def bom(self) -> bytes:
        return self._file.saved.source.bom

    @property
    def lone_cr(self) -> bool:
        return self._file.saved.lone_cr

    @property
    def dirty(self) -> bool:
        return self._files.dirty

    @property
    def status_fields(self) -> list[Field]:
        if not self.path:
            return [("(unsaved)" + " *" * self.dirty, "heading", "save")]
        state = self._file.state
        name = self.path.name + " *" * self.dirty
        return [(name, "heading", "save"), (state and f"({state})", "warning", "save")]

    @property
    def cursor(self) -> tuple[int, int]:
        row, column = self._area.cursor_location
        return row + 1, column + 1

    @property
    def line_text(self) -> str:
        return self._area.line.text

    def when_typed(self, hear: Callable[[], object]) -> None:
        """For work that can begin while a letter is drawn. `Changed` follows as usual."""
        self._area.typed = hear

    def replace_text(self, text: str) -> None:
        """As one step of undo. The cursor goes to the change."""
        self._area.show(text)

    def focus(self, scroll_visible: bool = True) -> Self:
        """At once, so that a key that is already on its way is not lost."""
        self.screen.set_focus(self._surface, scroll_visible)
        return self

    def go_to(self, line: int, column: int = 1, *, top: bool = False) -> None:
        """`top` scrolls the line to the top of the pane, as suits the start of a map."""
        self._area.jump_to((max(0, min(line, len(self._area.lines)) - 1), max(0, column - 1)))
        if top:
            self._area.lift_cursor_line()

    def point_to(self, line: int, column: int = 1) -> None:
        """Moves the cursor to match the other pane, which need not hear of it."""
        self.go_to(line, column)
        self._pointed_to = self.cursor

    def show_findings(self, findings: Iterable[Finding]) -> None:
        worst_last = reversed(worst_first(findings))
        self._area.findings = {finding.line - 1: finding for finding in worst_last}
        self._surface.refresh()
        self._explain()

    def confirm_close(self, then: Then) -> None:
        """Calls `then` once the text is saved, or the user has given it up."""
        self._files.confirm_close(then)

    def save(self, then: Then, *, rename: bool = False) -> None:
        """Calls `then` once the text is on disk."""
        (self._files.save_as if rename else self._files.save)(then)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._find_bar.has_focus_within and action in _NOT_IN_A_FIELD)

    def on_text_area_changed(self, event: Message) -> None:
        event.stop()
        self._drafts.keep_soon()
        self.post_message(self.Changed())
        self._explain()

    def on_text_area_selection_changed(self, event: Message) -> None:
        event.stop()
        if self.cursor != self._pointed_to:
            self._pointed_to = None
            self.post_message(self.CursorMoved())
        self._explain()

    def on_descendant_focus(self) -> None:
        if self._find_bar.display and self.screen.focused is self._area:
            self._find_bar.action_close()

    def on_find_bar_closed(self) -> None:
        self.screen.set_focus(self._surface)

    def action_save(self) -> None:
        self._files.save()

    def action_save_as(self) -> None:
        self._files.save_as()

    def action_save_plain(self) -> None:
        self._files.save(utf8=True)

    def action_own_editor(self) -> None:
        self._files.lend_to_editor()

    def action_undo(self) -> None:
        self._area.undo()

    def action_redo(self) -> None:
        self._area.redo()

    def action_copy(self) -> None:
        self._surface.action_copy()

    def action_cut(self) -> None:
        self._surface.action_cut()

    def action_paste(self) -> None:
        if self.app.clipboard:
            self._surface.action_paste()
        else:
            shell_of(self).tell("Nothing was copied here. Try the terminal's paste.")

    def action_select_all(self) -> None:
        self._surface.action_select_all()

    def action_find(self) -> None:
        self._open_find_bar(replacing=False)

    def action_replace(self) -> None:
        self._open_find_bar(replacing=True)

    def action_find_next(self) -> None:
        if not self._find_bar.search.wanted or not self._find_bar.action_step(False):
            self.action_find()

    def action_go_to_line(self) -> None:
        def go(answer: str | None) -> None:
            if match := re.fullmatch(r"(\d{1,9})(?:[:,](\d{1,9}))?", answer or ""):
                self.go_to(int(match[1]), int(match[2] or 1))
            elif answer:
                shell_of(self).tell(f"'{answer}' is not a line number.", "warning")

        self.app.push_screen(Ask(f"Go to line (1 to {len(self._area.lines)})"), go)

    def action_toggle_comment(self) -> None:
        area, rows = self._area, self._area.selected_rows
        change = toggle_comment(area.lines, rows)
        if change is None:
            shell_of(self).tell("Inside MAP, # is a glyph. Select from MAP to ENDMAP.", "warning")
            return
        area.apply(change)
        if len(rows) > 1:
            area.jump_to(area.cursor_location, change.start)

    @property
    def _surface(self) -> SourceArea | DrawingMode:
        return self._area

    def _open_find_bar(self, *, replacing: bool) -> None:
        self._find_bar.open(replacing=replacing)

    def _saved(self) -> None:
        self.post_message(self.Saved())

    def _repaint(self, _theme: object) -> None:
        for widget in (self._surface, self.help_line):
            widget.refresh()

    def _explain(self) -> None:
        if finding := self._area.findings.get(self._area.cursor_location[0]):
            self.help_line.show_finding(finding)
        else:
            self._explain_text()

    def _explain_text(self) -> None:
        raise NotImplementedError
