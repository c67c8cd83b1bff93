"""Find and replace, under the source."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Label

from levdes.editing.changes import Change, Position, index_of
from levdes.editing.text_search import Search
from levdes.widgets.editor.area import SourceArea
from levdes.widgets.editor.dialogs import TextField
from levdes.widgets.shell import shell_of

_FIND_KEYS = "Down/Up match  Tab replace  ^K case"
_REPLACE_KEYS = "Enter one  ^A all  Down skip  ^K case"


class FindBar(Vertical):
    DEFAULT_CSS = """
    FindBar { height: auto; background: $surface; }
    FindBar > Horizontal { height: 1; }
    FindBar Label { text-wrap: nowrap; }
    FindBar .name { width: 5; text-style: bold; }
    FindBar .count { width: 12; text-align: right; }
    FindBar > Label { text-style: dim; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("down", "step(False)"),
        Binding("up", "step(True)"),
        Binding("tab,shift+tab", "other_field"),
        Binding("ctrl+a", "replace_every_match", priority=True),
        Binding("ctrl+k", "toggle_case", priority=True),
    ]

    class Closed(Message):
        pass

    def __init__(self, area: SourceArea) -> None:
        super().__init__()
        self.display = False
        self._area = area
        self._wanted, self._replacement = TextField(), TextField()
        self._count, self._keys = Label(classes="count"), Label()
        self._second_row = Horizontal(Label("With", classes="name"), self._replacement)
        self._match_case = False
        self._origin: Position = (0, 0)

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("Find", classes="name"), self._wanted, self._count)
        yield self._second_row
        yield self._keys

    @property
    def search(self) -> Search:
        return Search(self._wanted.value, self._match_case)

    def open(self, *, replacing: bool) -> None:
        selected = self._area.selected_text
        if selected and selected.isprintable() and not self.search.pattern.fullmatch(selected):
            self._wanted.value = selected
        self._origin = min(self._area.selection)
        # Replacing `w` must leave `W` alone: they are different glyphs.
        self._match_case = replacing
        self.display, self._second_row.display = True, replacing
        self._keys.update(_REPLACE_KEYS if replacing else _FIND_KEYS)
        self.screen.set_focus(self._wanted)
        self._wanted.select_all()
        self._find(self._origin)

    def on_input_changed(self, event: TextField.Changed) -> None:
        event.stop()
        if event.input is self._wanted and self.display:
            self._find(self._origin)

    def on_input_submitted(self, event: TextField.Submitted) -> None:
        event.stop()
        if event.input is self._replacement:
            self._replace_one()
        elif self._second_row.display:
            self.action_other_field()
        else:
            self.action_step(False)

    def action_close(self) -> None:
        self.display = False
        self._area.search = None
        self.post_message(self.Closed())

    def action_step(self, backwards: bool) -> bool:
        """Whether there is a match to go to."""
        start, end = sorted(self._area.selection)
        return self._find(start if backwards else end, backwards)

    def action_other_field(self) -> None:
        if not self._second_row.display:
            self.open(replacing=True)
        on_first = self.screen.focused is self._wanted
        self.screen.set_focus(self._replacement if on_first else self._wanted)

    def action_toggle_case(self) -> None:
        self._match_case = not self._match_case
        self._find(self._origin)

    def action_replace_every_match(self) -> None:
        if not self._second_row.display:
            self._wanted.select_all()
        else:
            cursor = min(self._area.selection)
            change, count = self.search.replace_all(self._area.text, self._replacement.value)
            self._area.apply(change)
            self._area.jump_to(cursor)
            shell_of(self).tell(f"Replaced {count}.")
            self.action_close()

    def _replace_one(self) -> None:
        if self._wanted.value and self.search.pattern.fullmatch(self._area.selected_text):
            start, end = sorted(self._area.selection)
            self._area.apply(Change(start, end, self._replacement.value))
        self.action_step(False)

    def _find(self, position: Position, backwards: bool = False) -> bool:
        area, search = self._area, self.search
        match = search.find(area.text, index_of(area.lines, position), backwards=backwards)
        area.search = search if self.display else None
        if match:
            area.jump_to(match.end, match.start)
        else:
            area.jump_to(position)
        count = f"{match.number}/{match.total}" if match else "none" if search.wanted else ""
        self._count.update(f"{'Aa ' if self._match_case else ''}{count}", layout=False)
        return match is not None
