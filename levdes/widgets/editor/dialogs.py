"""Small questions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widgets import Input, Static

from levdes.core.printable import printable
from levdes.widgets.controls import TextInput
from levdes.widgets.textual_theme import theme_of

PAUSE_BEFORE, PAUSE_AFTER = 0.4, 0.25
"""Seconds without another key, which tell an answer from a letter of a word."""
_TYPING_IGNORED = "Typing does not answer this. Pause, then press one key."


class TextField(TextInput):
    """One bare line of input."""

    DEFAULT_CSS = """
    TextField, TextField:focus {
        width: 1fr; height: 1; border: none; padding: 0; background: $panel;
    }
    """


class Dialog(ModalScreen[str | None]):
    """Dismissed with the answer, or None."""

    DEFAULT_CSS = """
    Dialog, Dialog:ansi { align: center middle; background: transparent; }
    Dialog > Vertical {
        width: 64; max-width: 100%; height: auto; padding: 0 1;
        background: $surface; border: round $primary;
    }
    Dialog .question { margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+c,ctrl+q", "answer(None)", priority=True)
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = Static(Text(printable(question)), classes="question")

    def action_answer(self, answer: str | None) -> None:
        if self.is_active:  # a second key may already be in the queue
            self.dismiss(answer)


class Ask(Dialog):
    def __init__(self, question: str, value: str = "") -> None:
        super().__init__(question)
        self._field = TextField(value)

    def compose(self) -> ComposeResult:
        yield Vertical(self._question, self._field)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.action_answer(event.value.strip() or None)


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    then: Callable[[], object]
    loss: str = ""
    """What it does that no undo takes back, such as `discard your changes`."""


_CANCEL = Answer("Cancel", lambda: None)


class ChoiceDialog(Dialog):
    """A question that may meet someone who is typing and has not seen it.

    A letter answers only when it is pressed alone, and one that loses something then takes a typed
    `yes`. Enter is never an answer. Escape always is, so it must be the one that changes nothing.
    """

    def __init__(self, question: str, answers: Mapping[str, Answer], escape: str) -> None:
        super().__init__(question)
        self._answers, self._escape = answers, escape
        self._box = Vertical()
        self._last_input = float("inf")
        self._pending: Timer | None = None

    def compose(self) -> ComposeResult:
        style = theme_of(self).style("key")
        labels = {key: answer.label for key, answer in self._answers.items()}
        with self._box:
            yield self._question
            for key, label in (labels | {"Esc": self._escape}).items():
                yield Static(Text.assemble((f"{key:>3}", style), f"  {label}"), name=key)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._last_input = event.time

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._press(event.key, event.time)

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.name == "Esc":
            self.action_answer(None)
        elif event.widget and event.widget.name:
            self._press(event.widget.name, event.time)

    def _press(self, key: str, time: float) -> None:
        """`time` is when it was read from the terminal, however long it has queued since."""
        alone, self._last_input = time - self._last_input >= PAUSE_BEFORE, time
        if self._pending:
            self._pending.stop()
        if not alone or key not in self._answers:
            self._box.border_subtitle = _TYPING_IGNORED
        elif loss := self._answers[key].loss:
            confirmation = Ask(f"Type yes, then Enter, to {loss}. This cannot be undone.")
            self.app.push_screen(confirmation, partial(self._confirm, key))
        else:
            self._pending = self.set_timer(PAUSE_AFTER, partial(self.action_answer, key))

    def _confirm(self, key: str, typed: str | None) -> None:
        if typed and typed.lower() == "yes":
            self.call_later(self.action_answer, key)


def choose(
    app: App[None],
    question: str,
    answers: Mapping[str, Answer],
    escape: Answer = _CANCEL,
) -> None:
    """Asks, and does what the answer says. `answers` has a letter for each."""

    def act(key: str | None) -> None:
        (answers[key] if key else escape).then()

    app.push_screen(ChoiceDialog(question, answers, escape.label), act)
