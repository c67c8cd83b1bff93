"""Small questions."""

from collections.abc import Mapping
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from levdes.printable import printable
from levdes.widgets.look import theme_of


class LineInput(Input):
    """One bare line of input."""

    DEFAULT_CSS = """
    LineInput, LineInput:focus {
        width: 1fr; height: 1; border: none; padding: 0; background: $panel;
    }
    """

    def __init__(self, value: str = "") -> None:
        super().__init__(value)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return printable(value)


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
        self._field = LineInput(value)

    def compose(self) -> ComposeResult:
        yield Vertical(self._question, self._field)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.action_answer(event.value.strip() or None)


class Choice(Dialog):
    """`answers` says what each letter does. Enter is none of them: it is too easily pressed."""

    def __init__(self, question: str, answers: Mapping[str, str], escape: str = "Cancel") -> None:
        super().__init__(question)
        self._answers, self._escape = answers, escape

    def compose(self) -> ComposeResult:
        style = theme_of(self).style("key")
        lines = (
            Static(Text.assemble((f"{key:>3}", style), f"  {label}"), name=key)
            for key, label in {**self._answers, "Esc": self._escape}.items()
        )
        yield Vertical(self._question, *lines)

    def on_key(self, event: events.Key) -> None:
        if event.key in self._answers:
            event.stop()
            self.action_answer(event.key)

    def on_click(self, event: events.Click) -> None:
        if event.widget and (key := event.widget.name):
            self.action_answer(key if key in self._answers else None)
