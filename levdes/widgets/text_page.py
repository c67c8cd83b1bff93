"""A dialog that shows a page of text."""

from typing import ClassVar

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from levdes.core.printable import printable


class TextPage(ModalScreen[None]):
    DEFAULT_CSS = """
    TextPage, TextPage:ansi { align: center middle; background: transparent; }
    TextPage > VerticalScroll {
        width: 104; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: $surface; border: round $primary; border-title-style: bold;
        scrollbar-size-vertical: 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,enter,f1,ctrl+q", "dismiss"),
        Binding("j", "scroll('down')"),
        Binding("k", "scroll('up')"),
        Binding("space", "scroll('page_down')"),
    ]

    def __init__(self, title: str, text: RenderableType) -> None:
        super().__init__()
        self._page = VerticalScroll(Static(text))
        self._page.border_title = Content(printable(title))
        self._page.border_subtitle = "arrows scroll, Esc or q closes"

    def compose(self) -> ComposeResult:
        yield self._page

    def action_scroll(self, how: str) -> None:
        getattr(self._page, f"scroll_{how}")(animate=False)
