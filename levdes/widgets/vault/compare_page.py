"""The dialog that says what the edits have done to the current map."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from levdes.core.printable import printable
from levdes.preview.comparing import Base, compare_map
from levdes.process.latest import Job, LatestJobRunner
from levdes.report.output_format import OutputStyle
from levdes.report.text.diff_text import describe_diff
from levdes.service.diff_result import DiffResult
from levdes.service.document import Document
from levdes.service.workspace import WORKSPACE
from levdes.widgets.text_page import TextPage

_WIDEST, _FRAME = 104, 5


class ComparePage(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "other_base", priority=True)]

    def __init__(self, buffer: Document, name: str, *, unsaved: bool) -> None:
        super().__init__("", "")
        self._buffer, self._map = buffer, name
        self._base: Base = "the saved file" if unsaved else "git's HEAD"
        self._runner: LatestJobRunner | None = None

    def on_mount(self) -> None:
        self._runner = LatestJobRunner()
        self._ask()

    def on_unmount(self) -> None:
        if self._runner:
            self._runner.close()

    def action_other_base(self) -> None:
        self._base = self._other
        self._ask()

    @property
    def _other(self) -> Base:
        return "git's HEAD" if self._base == "the saved file" else "the saved file"

    def _ask(self) -> None:
        base = self._base
        self._page.border_title = Content(printable(f"{self._map}, compared with {base}"))
        self._page.border_subtitle = f"Tab compares with {self._other}, Esc closes"
        self.query_one(Static).update("Comparing...")

        def answer(result: DiffResult | Exception) -> None:
            self.call_later(self._show, base, result)

        if self._runner:
            arguments = WORKSPACE, self._buffer, self._map, base
            self._runner.submit(Job(compare_map, arguments, done=answer, failed=answer))

    def _show(self, base: Base, result: DiffResult | Exception) -> None:
        if base != self._base or not self.is_attached:
            return
        if isinstance(result, Exception):
            text = Text(printable(str(result)))
        elif not (result.maps or result.new_findings):
            text = Text(f"This map is as it is in {base}.")
        else:
            style = OutputStyle(colour=True, width=min(self.app.size.width, _WIDEST) - _FRAME)
            text = Text.from_ansi("\n".join(describe_diff(result, style)))
        self.query_one(Static).update(text)
