"""What the editor adds for vaults: drawing, completion, templates and the syntax reference."""

import os
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.message import Message
from textual.timer import Timer

from levdes.core.errors import InputError
from levdes.core.locations import shipped
from levdes.editing import reference
from levdes.editing.drawing import add_sheet, glyph_at, sheet_at
from levdes.editing.outline import section_at
from levdes.editing.templates import insert_map, template, templates_for, unused_name
from levdes.editing.vocabulary import Vocabulary
from levdes.engine.game.finder import find_game, no_game
from levdes.engine.game.game import Game
from levdes.lexer import DesLexer
from levdes.settings.editor_actions import SOURCE, TYPING, VAULTS_ONLY
from levdes.storage.open_file import OpenFile
from levdes.widgets.bindings import bindings
from levdes.widgets.editor.area import SourceArea
from levdes.widgets.editor.completer import Completer
from levdes.widgets.editor.dialogs import Ask
from levdes.widgets.editor.drawing_mode import DrawingMode
from levdes.widgets.editor.pane import EditorPane
from levdes.widgets.picker import Picker, PickerEntry
from levdes.widgets.shell import shell_of
from levdes.widgets.text_page import TextPage

_TYPING_SECONDS = 2.0
"""Without a key, after which a word that nothing would complete counts as finished."""
_TEXT_ONLY = {action.id for action in TYPING}


class VaultEditor(EditorPane):
    BINDINGS: ClassVar[list[BindingType]] = bindings(
        (action for action in (*SOURCE, *TYPING) if action.id in VAULTS_ONLY), priority=True
    )

    class Opened(Message):
        """It holds another file now."""

    class Paused(Message):
        """`typing` may have ended, though nothing has changed."""

    def __init__(self, path: Path | None, game: str | None, era: str | None = None) -> None:
        """Raises InputError for a file that cannot be read."""
        self._find_game = partial(find_game, game=game, era=era)
        super().__init__(OpenFile(path, partial(self._new_text, path)), DesLexer())
        self._known: Vocabulary | None = None
        self._completer = Completer(self._area, self._vocabulary)
        self._drawing = DrawingMode(self._area)
        self._typing_timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._drawing
        yield from super().compose()

    @property
    def game(self) -> Game:
        return self._vocabulary().game

    def reload_game(self) -> None:
        self._known = None

    @property
    def typing(self) -> bool:
        """Whether the cursor is at the end of something that the user has only begun to type."""
        area = self._area
        if area.typed_up_to != area.cursor_location or area.line.kind == "row" or not self.dirty:
            return False
        return self._typing_timer is not None or bool(self._completer.words)

    def stop_typing(self) -> None:
        self._area.typed_up_to = None

    def open(self, path: Path, line: int = 1) -> None:
        """Asks about unsaved text first."""

        def load() -> None:
            try:
                self._file.open(path, partial(self._new_text, path))
            except InputError as error:
                shell_of(self).tell(str(error), "error")
                return
            self._area.load(self._file.saved.text)
            self._known = None
            self._set_drawing(False)
            self.go_to(line, top=True)
            self.post_message(self.Opened())
            self._drafts.offer()

        self.confirm_close(load)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._drawing.display and action in _TEXT_ONLY:
            return False
        return super().check_action(action, parameters)

    # Textual calls the base class's handlers too, after these.
    def on_text_area_changed(self, event: Message) -> None:
        if self._drawing.display:
            self._drawing.follow_text()
        else:
            self._completer.typed()
            if self._typing_timer:
                self._typing_timer.stop()
            self._typing_timer = self.set_timer(_TYPING_SECONDS, self._pause)

    def _pause(self) -> None:
        self._typing_timer = None
        if self._area.typed_up_to == self._area.cursor_location:
            self.post_message(self.Paused())

    def on_text_area_selection_changed(self, event: Message) -> None:
        if self._drawing.display:
            self._drawing.follow_text()

    def on_drawing_mode_moved(self) -> None:
        self._explain()

    def on_drawing_mode_left(self) -> None:
        self._set_drawing(False)

    def action_open_file(self) -> None:
        def named(name: str | None) -> None:
            if name and name.lower().endswith(".def"):
                shell_of(self).tell("Start another levdes for a dungeon description.", "warning")
            elif name:
                self.open(Path(os.path.expanduser(name)))

        self.app.push_screen(Ask("Open"), named)

    def action_complete(self) -> None:
        self._completer.step(1)

    def action_complete_back(self) -> None:
        self._completer.step(-1)

    def action_completions(self) -> None:
        self._completer.list_all()

    def action_new_map(self) -> None:
        game = self.game

        def add(kind: str | None) -> None:
            if kind:
                name = unused_name(self.path, self.text)
                text = template(kind, name, game)
                change = insert_map(self._area.lines, self._area.cursor_location[0], text)
                self._area.apply(change)
                self._area.jump_to((change.landing[0], len(text.partition("\n")[0])))
                self._area.lift_cursor_line()

        entries = [
            PickerEntry(kind, kind.replace("_", " "), about)
            for kind, about in templates_for(game).items()
        ]
        self.app.push_screen(Picker("New map", entries), add)

    def action_reference(self) -> None:
        def read(topic: reference.Topic | None) -> None:
            if topic:
                self.app.push_screen(TextPage(topic.title, Text(topic.text)))

        topics = reference.topics(self._vocabulary().game.era)
        entries = [
            PickerEntry(topic, topic.title, " ".join(topic.text.split())) for topic in topics
        ]
        here = self._topic()
        current = next((topic for topic in topics if here and topic.title == here.title), None)
        self.app.push_screen(Picker("Syntax", entries, current=current), read)

    def action_draw(self) -> None:
        area, (row, _) = self._area, self._area.cursor_location
        if self._drawing.display:
            self._set_drawing(False)
            return
        section = area.section
        if section.name is None and (first := section.top + len(section.lines)) < len(area.lines):
            row, section = first, section_at(area.lines, first)  # from the prelude, the first map
        if not sheet_at(area.lines, row) and (change := add_sheet(section)):
            area.apply(change)
        if not (sheet := sheet_at(area.lines, row)):
            shell_of(self).tell("To draw, a map needs a NAME, and an ENDMAP after MAP.", "warning")
            return
        if not sheet.top <= area.cursor_location[0] < sheet.top + len(sheet.rows):
            area.jump_to((sheet.top, 0))
        if self._find_bar.display:
            self._find_bar.action_close()
        self._set_drawing(True)

    @property
    def _surface(self) -> SourceArea | DrawingMode:
        return self._drawing if self._drawing.display else self._area

    def _set_drawing(self, drawing: bool) -> None:
        if drawing == self._drawing.display:
            return
        take_focus = drawing or self._drawing.has_focus
        self._drawing.display, self._area.display = drawing, not drawing
        self.help_line.set_class(drawing, "tools")
        self.screen.set_class(drawing, "drawing")
        if drawing:
            self._drawing.begin()
        if take_focus:
            self.screen.set_focus(self._surface)
        self._explain()

    def _open_find_bar(self, *, replacing: bool) -> None:
        self._set_drawing(False)
        super()._open_find_bar(replacing=replacing)

    def _saved(self) -> None:
        self._known = None  # under a new name it may lie in another game
        super()._saved()

    def _explain(self) -> None:
        if self._drawing.display:
            glyph = glyph_at(self._drawing.sheet.rows, self._drawing.cell)
            era = self._vocabulary().game.era
            self.help_line.show_tools(
                self._drawing, reference.glyph_help(self._area.section, glyph, era)
            )
        elif self._completer.words:
            self.help_line.show_words(self._completer.words, self._completer.chosen)
        else:
            super()._explain()

    def _explain_text(self) -> None:
        self.help_line.show_topic(self._topic(), "draw" if self._area.line.kind == "row" else "")

    def _topic(self) -> reference.Topic | None:
        era = self._vocabulary().game.era
        return reference.help_at(self._area.section, *self._area.cursor_location, era)

    def _vocabulary(self) -> Vocabulary:
        if self._known is None:
            self._known = Vocabulary(self._game(self.path, self.text))
        return self._known

    def _game(self, path: Path | None, text: str) -> Game:
        try:
            return self._find_game(path, text)
        except (InputError, OSError):  # the preview reports it
            return no_game()

    def _new_text(self, path: Path | None) -> str:
        if path is None:
            return (shipped("examples") / "tour.des").read_text(encoding="utf-8")
        return template("minivault", unused_name(path), self._game(path, ""))
