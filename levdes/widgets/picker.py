"""A dialog that narrows a list as one types."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from levdes.core.printable import printable
from levdes.widgets.controls import PagedList, TextInput
from levdes.widgets.textual_theme import theme_of

T = TypeVar("T")

_MOST_LISTED = 400
"""OptionList lays out every option, and a checkout has thousands of maps."""
_WIDEST_LABEL = 32
_FEWEST_ROWS, _MOST_ROWS = 4, 24


@dataclass(frozen=True)
class PickerEntry(Generic[T]):
    value: T
    label: str
    detail: str = ""
    """Shown after the label, and searched too."""
    key: str = ""
    """Shown before the detail, like a key."""


def matches(entries: Sequence[PickerEntry[T]], query: str) -> list[PickerEntry[T]]:
    """The entries that hold every word, those with the words in their label first."""
    words = query.lower().split()
    whole = " ".join(words)

    def rank(entry: PickerEntry[T]) -> tuple[bool, bool, bool]:
        label = entry.label.lower()
        return label != whole, not label.startswith(whole), not all(w in label for w in words)

    found = [e for e in entries if all(w in f"{e.label} {e.key} {e.detail}".lower() for w in words)]
    return sorted(found, key=rank) if words else found


class Picker(ModalScreen[T | None]):
    """Dismissed with the chosen entry's value, or None."""

    DEFAULT_CSS = """
    Picker, Picker:ansi { align: center top; background: transparent; }
    Picker > Vertical {
        width: 100; max-width: 96%; height: 28; max-height: 90%; margin-top: 1; padding: 0 1;
        background: $surface; border: round $primary; border-title-style: bold;
    }
    Picker Input, Picker Input:focus {
        height: 2; padding: 0; border: none; border-bottom: solid $border-blurred;
        background: $surface; background-tint: transparent;
    }
    Picker OptionList {
        height: 1fr; max-height: 100%; border: none; padding: 0; background: $surface;
        text-wrap: nowrap; text-overflow: ellipsis; scrollbar-size-vertical: 1;
    }
    Picker OptionList > .option-list--option-highlighted { background: $panel; text-style: bold; }
    Picker OptionList:ansi > .option-list--option-highlighted { text-style: bold underline; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+c,ctrl+q", "dismiss(None)", priority=True),
        Binding("down,tab,ctrl+n", "move('cursor_down')"),
        Binding("up,shift+tab,ctrl+p", "move('cursor_up')"),
        Binding("pagedown", "move('page_down')"),
        Binding("pageup", "move('page_up')"),
    ]

    def __init__(
        self,
        title: str,
        entries: Sequence[PickerEntry[T]],
        *,
        current: T | None = None,
        typed: Callable[[str], T | None] | None = None,
        hint: str = "type to search",
        growing: bool = False,
        awaited: str = "",
    ) -> None:
        """With `typed`, what it makes of the typed text is offered too.

        `growing` keeps room for more entries. `awaited` says why more entries are still to come.
        """
        super().__init__()
        self._snug, self._awaited = not growing, awaited
        self._title, self._entries, self._current, self._typed = title, entries, current, typed
        self._listed: list[PickerEntry[T]] = []
        self._listed_for = ""
        self._query = TextInput(placeholder=hint)
        self._list = PagedList(markup=False)
        self._list.can_focus = False
        self._box = Vertical(self._query, self._list)

    def compose(self) -> ComposeResult:
        if self._snug:
            self._box.styles.height = min(max(len(self._entries), _FEWEST_ROWS), _MOST_ROWS) + 4
        self._box.border_title = Content(printable(self._title))
        yield self._box

    def on_mount(self) -> None:
        self._narrow()

    def set_entries(self, entries: Sequence[PickerEntry[T]], awaited: str = "") -> None:
        """For entries that arrive after the dialog has opened. The highlight stays on its label."""
        self._entries, self._awaited = entries, awaited
        if self.is_mounted:
            at = self._list.highlighted
            self._narrow("" if at is None else self._listed[at].label)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self._query.value != self._listed_for:
            self._narrow()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if self._query.value != self._listed_for:
            self._narrow()
        if self._list.highlighted is not None:
            self._answer(self._listed[self._list.highlighted].value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._answer(self._listed[event.option_index].value)

    def action_move(self, how: str) -> None:
        if self._listed:
            getattr(self._list, f"action_{how}")()

    def _answer(self, value: T) -> None:
        if self.is_active:  # a second Enter may already be in the queue
            self.dismiss(value)

    def _narrow(self, kept: str = "") -> None:
        self._listed_for = self._query.value
        found = matches(self._entries, self._listed_for)
        text = self._listed_for.strip()
        if self._typed and text and not (found and found[0].label == text):
            value = self._typed(text)
            found[:0] = [] if value is None else [PickerEntry(value, text)]
        values = [] if self._listed_for else [entry.value for entry in found]
        current = values.index(self._current) if self._current in values else 0
        current = next((at for at, entry in enumerate(found) if entry.label == kept), current)
        first = max(min(current - _MOST_LISTED // 2, len(found) - _MOST_LISTED), 0)
        self._listed = found[first : first + _MOST_LISTED]
        nothing = Option(self._awaited or "Nothing matches.", disabled=True)
        self._list.set_options(self._rows() or [nothing])
        self._list.highlighted = current - first if self._listed else None
        self._list.call_after_refresh(self._list.scroll_to_highlight)
        advice = "type to narrow these" if len(found) > _MOST_LISTED else "Enter picks, Esc closes"
        self._box.border_subtitle = Content(
            f"{len(found)} of {len(self._entries)}   {self._awaited or advice}"
        )

    def _rows(self) -> list[Text]:
        theme = theme_of(self)
        label_width = min(max((len(e.label) for e in self._listed), default=0), _WIDEST_LABEL)
        key_width = max((len(entry.key) for entry in self._listed), default=0)
        return [
            Text.assemble(
                printable(entry.label).ljust(label_width),
                (f"  {printable(entry.key):<{key_width}}" if key_width else "", theme.style("key")),
                (f"  {printable(entry.detail)}", theme.style("muted")),
            )
            for entry in self._listed
        ]
