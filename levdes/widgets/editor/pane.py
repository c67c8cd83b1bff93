"""The whole source side of the app."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import ClassVar, Self

from pygments.lexer import Lexer
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.message import Message

from levdes.editing import reference
from levdes.editing.changes import toggle_comment
from levdes.editing.drawing import add_sheet, glyph_at, sheet_at
from levdes.editing.templates import TEMPLATES, insert_map, template, unused_name
from levdes.editing.vocabulary import Vocabulary
from levdes.engine.game.finder import find_game, no_game
from levdes.engine.game.game import Game
from levdes.errors import InputError
from levdes.findings import Finding
from levdes.lexer import DesLexer
from levdes.locations import shipped
from levdes.settings.editor_actions import SOURCE, TYPING, VAULTS_ONLY
from levdes.storage.buffer import Buffer
from levdes.widgets.editor.area import SourceArea
from levdes.widgets.editor.canvas import Canvas
from levdes.widgets.editor.completer import Completer
from levdes.widgets.editor.dialogs import Ask
from levdes.widgets.editor.drafts import Drafts
from levdes.widgets.editor.files import Files, Then
from levdes.widgets.editor.find_bar import FindBar
from levdes.widgets.editor.hangup import on_hangup
from levdes.widgets.editor.help_line import HelpLine
from levdes.widgets.keys import bindings
from levdes.widgets.picker import Entry, Picker
from levdes.widgets.reader import Reader
from levdes.widgets.shell import shell_of

_WATCH_SECONDS = 0.25
_SEVERITIES = ("hint", "warning", "error")
_TEXT_ONLY = {action.id for action in TYPING}
_FIELDS_HAVE_TOO = {"copy", "cut", "paste", "select_all"}


class EditorPane(Vertical):
    """Lines and columns count from 1 here, as in findings."""

    BINDINGS: ClassVar[list[BindingType]] = bindings((*SOURCE, *TYPING), priority=True)

    class Changed(Message):
        pass

    class CursorMoved(Message):
        pass

    class Opened(Message):
        """It holds another file now."""

    class Saved(Message):
        """`path` or `dirty` may have changed, though the text has not."""

    def __init__(
        self,
        path: Path | None = None,
        *,
        text: str | None = None,
        lexer: Lexer | None = None,
        help_for: Callable[[str], str] | None = None,
        game: str | None = None,
        era: str | None = None,
        id: str | None = None,
    ) -> None:
        """`text` is what a new file starts with. Raises InputError.

        Another language gives its `lexer`, and `help_for` to explain the cursor's line.
        """
        super().__init__(id=id)
        self._holds_vaults = lexer is None
        self._help_for = help_for
        self._find_game = partial(find_game, game=game, era=era)
        self._known: Vocabulary | None = None
        self._buffer = Buffer(path, lambda: self._new_text(path) if text is None else text)
        self._area = SourceArea(self._buffer.saved.text, lexer or DesLexer())
        self._drafts = Drafts(self._area, self._buffer)
        self._files = Files(self._area, self._buffer, self._drafts, self._saved)
        self._completer = Completer(self._area, self._vocabulary)
        self._canvas, self._find_bar = Canvas(self._area), FindBar(self._area)
        self._help = HelpLine()

    def compose(self) -> ComposeResult:
        yield from (self._area, self._canvas, self._find_bar, self._help)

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
        return self._buffer.path

    @property
    def encoding(self) -> str:
        return self._buffer.saved.source.encoding

    @property
    def bom(self) -> bytes:
        return self._buffer.saved.source.bom

    @property
    def lone_cr(self) -> bool:
        return self._buffer.saved.lone_cr

    @property
    def dirty(self) -> bool:
        return self._files.dirty

    @property
    def cursor(self) -> tuple[int, int]:
        row, column = self._area.cursor_location
        return row + 1, column + 1

    def focus(self, scroll_visible: bool = True) -> Self:
        """At once, so that a key that is already on its way is not lost."""
        self.screen.set_focus(self._surface, scroll_visible)
        return self

    def go_to(self, line: int, column: int = 1, *, top: bool = False) -> None:
        """`top` scrolls the line to the top of the pane, as suits the start of a map."""
        self._area.jump_to((max(0, min(line, len(self._area.lines)) - 1), max(0, column - 1)))
        if top:
            self._area.lift_cursor_line()

    def show_findings(self, findings: Iterable[Finding]) -> None:
        worst_last = sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity))
        self._area.findings = {finding.line - 1: finding for finding in worst_last}
        self._surface.refresh()
        self._explain()

    def open(self, path: Path, line: int = 1) -> None:
        """Asks about unsaved text first."""

        def load() -> None:
            try:
                self._buffer.open(path, partial(self._new_text, path))
            except InputError as error:
                shell_of(self).tell(str(error), "error")
                return
            self._area.load(self._buffer.saved.text)
            self._known = None
            self._set_drawing(False)
            self.go_to(line, top=True)
            self.post_message(self.Opened())
            self._drafts.offer()

        self.confirm_close(load)

    def confirm_close(self, then: Then) -> None:
        """Calls `then` once the text is saved, or the user has given it up."""
        self._files.confirm_close(then)

    def save(self, then: Then, *, rename: bool = False) -> None:
        """Calls `then` once the text is on disk."""
        (self._files.save_as if rename else self._files.save)(then)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        in_field = self._find_bar.has_focus_within
        if action in VAULTS_ONLY and not self._holds_vaults:
            return False
        if action in _TEXT_ONLY:
            return not (in_field or self._canvas.display)
        return not (in_field and action in _FIELDS_HAVE_TOO)

    def on_text_area_changed(self, event: Message) -> None:
        event.stop()
        self._drafts.keep_soon()
        self.post_message(self.Changed())
        if self._canvas.display:
            self._canvas.follow_text()
        elif self._holds_vaults:
            self._completer.typed()
        self._explain()

    def on_text_area_selection_changed(self, event: Message) -> None:
        event.stop()
        self.post_message(self.CursorMoved())
        if self._canvas.display:
            self._canvas.follow_text()
        self._explain()

    def on_canvas_moved(self) -> None:
        self._explain()

    def on_canvas_left(self) -> None:
        self._set_drawing(False)

    def on_descendant_focus(self) -> None:
        if self._find_bar.display and self.screen.focused is self._area:
            self._find_bar.action_close()

    def on_find_bar_closed(self) -> None:
        self._help.display = True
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
        self._surface.action_paste()

    def action_select_all(self) -> None:
        self._surface.action_select_all()

    def action_complete(self) -> None:
        self._completer.step(1)

    def action_complete_back(self) -> None:
        self._completer.step(-1)

    def action_completions(self) -> None:
        self._completer.list_all()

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

    def action_new_map(self) -> None:
        def add(kind: str | None) -> None:
            if kind:
                name = unused_name(self.path, self.text)
                text = template(kind, name, self._vocabulary().game.era)
                change = insert_map(self._area.lines, self._area.cursor_location[0], text)
                self._area.apply(change)
                self._area.jump_to((change.landing[0], len(text.partition("\n")[0])))
                self._area.lift_cursor_line()

        entries = [Entry(kind, kind.replace("_", " "), about) for kind, about in TEMPLATES.items()]
        self.app.push_screen(Picker("New map", entries), add)

    def action_reference(self) -> None:
        def read(topic: reference.Topic | None) -> None:
            if topic:
                self.app.push_screen(Reader(topic.title, Text(topic.text)))

        topics = reference.topics(self._vocabulary().game.era)
        entries = [Entry(topic, topic.title, " ".join(topic.text.split())) for topic in topics]
        here = self._topic()
        current = next((topic for topic in topics if here and topic.title == here.title), None)
        self.app.push_screen(Picker("Syntax", entries, current=current), read)

    def action_draw(self) -> None:
        area, (row, _) = self._area, self._area.cursor_location
        if self._canvas.display:
            self._set_drawing(False)
            return
        if not sheet_at(area.lines, row) and (change := add_sheet(area.section)):
            area.apply(change)
        if not (sheet := sheet_at(area.lines, row)):
            shell_of(self).tell("To draw, a map needs a NAME, and an ENDMAP after MAP.", "warning")
            return
        if not sheet.top <= row < sheet.top + len(sheet.rows):
            area.jump_to((sheet.top, 0))
        if self._find_bar.display:
            self._find_bar.action_close()
        self._set_drawing(True)

    @property
    def _surface(self) -> SourceArea | Canvas:
        return self._canvas if self._canvas.display else self._area

    def _set_drawing(self, drawing: bool) -> None:
        if drawing == self._canvas.display:
            return
        take_focus = drawing or self._canvas.has_focus
        self._canvas.display, self._area.display = drawing, not drawing
        self._help.set_class(drawing, "tools")
        if drawing:
            self._canvas.begin()
        if take_focus:
            self.screen.set_focus(self._surface)
        self._explain()

    def _open_find_bar(self, *, replacing: bool) -> None:
        self._set_drawing(False)
        self._help.display = False
        self._find_bar.open(replacing=replacing)

    def _saved(self) -> None:
        self._known = None  # under a new name it may lie in another game
        self.post_message(self.Saved())

    def _repaint(self, _theme: object) -> None:
        for widget in (self._surface, self._help):
            widget.refresh()

    def _explain(self) -> None:
        if self._canvas.display:
            glyph = glyph_at(self._canvas.sheet.rows, self._canvas.cell)
            era = self._vocabulary().game.era
            self._help.show_tools(
                self._canvas, reference.glyph_help(self._area.section, glyph, era)
            )
        elif self._completer.words:
            self._help.show_words(self._completer.words, self._completer.chosen)
        elif finding := self._area.findings.get(self._area.cursor_location[0]):
            self._help.show_finding(finding)
        else:
            self._help.show_topic(self._topic())

    def _topic(self) -> reference.Topic | None:
        if not self._holds_vaults:
            return self._help_for and reference.Topic("", self._help_for(self._area.line.text))
        era = self._vocabulary().game.era
        return reference.help_at(self._area.section, *self._area.cursor_location, era)

    def _vocabulary(self) -> Vocabulary:
        if self._known is None:
            self._known = Vocabulary(self._game(self.path, self.text))
        return self._known

    def _game(self, path: Path | None, text: str) -> Game:
        try:
            return self._find_game(path, text)
        except InputError:  # the preview reports it
            return no_game()

    def _new_text(self, path: Path | None) -> str:
        if path is None:
            return (shipped("examples") / "tour.des").read_text(encoding="utf-8")
        return template("minivault", unused_name(path), self._game(path, "").era)
