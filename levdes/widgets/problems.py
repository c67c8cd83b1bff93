"""A list of findings, one to a line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, get_args

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import OptionList

from levdes.core.findings import Finding, Severity
from levdes.core.origin import Origin
from levdes.core.printable import printable
from levdes.preview.notes import where
from levdes.report.words import rate_of
from levdes.widgets.controls import PagedList
from levdes.widgets.textual_theme import theme_of


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    order = get_args(Severity)
    return tuple(sorted(findings, key=lambda f: (order.index(f.severity), f.line, f.column)))


class Problems(PagedList):
    """Worst first. It grows only with the focus, so typing never moves a pane."""

    DEFAULT_CSS = """
    Problems, Problems:focus {
        height: 2; max-height: 10; border: none; padding: 0 1;
        background: $background; background-tint: transparent;
        text-wrap: nowrap; text-overflow: ellipsis; scrollbar-size-vertical: 1;
    }
    Problems.alone { text-wrap: wrap; }
    Problems:focus { height: auto; min-height: 2; text-wrap: wrap; }
    Problems:focus > .option-list--option-highlighted {
        background: $panel; color: $foreground; text-style: bold;
    }
    Problems:focus:ansi > .option-list--option-highlighted { text-style: bold underline; }
    Problems:blur > .option-list--option-highlighted {
        background: $background; color: $foreground; text-style: none;
    }
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "leave"),
        Binding("j", "cursor_down"),
        Binding("k", "cursor_up"),
    ]

    @dataclass
    class Chosen(Message):
        finding: Finding

    class Left(Message):
        """The user wants to go back to the panes."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.findings: tuple[Finding, ...] = ()
        self._verdict = self._file = ""
        self._next = 0

    def show(self, findings: Sequence[Finding], verdict: str = "", file: str = "") -> None:
        """`verdict` is a last line, such as "no fault in any of its 48 variants".

        Given the open `file`, it names any other that a finding lies in.
        """
        ordered = worst_first(findings)
        if (ordered, verdict, file) != (self.findings, self._verdict, self._file):
            self.findings, self._verdict, self._file, self._next = ordered, verdict, file, 0
            self.redraw()

    def advance(self) -> Finding | None:
        """The first finding, and at each later call the next."""
        if not self.findings:
            return None
        self.highlighted = self._next % len(self.findings)
        self._next = self.highlighted + 1
        return self.findings[self.highlighted]

    def redraw(self) -> None:
        highlighted = self.highlighted or 0
        lines = [self._describe(finding) for finding in self.findings]
        if self._verdict:
            lines.append(Text(printable(self._verdict), theme_of(self).style("muted")))
        self.set_class(len(lines) == 1, "alone")
        self.set_options(lines)
        if self.findings:
            self.highlighted = min(highlighted, len(self.findings) - 1)

    def action_leave(self) -> None:
        self.post_message(self.Left())

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option_index < len(self.findings):
            self.post_message(self.Chosen(self.findings[event.option_index]))

    def _describe(self, finding: Finding) -> Text:
        theme = theme_of(self)
        line = where(Origin(finding.file, finding.line), self._file or finding.file)
        return Text.assemble(
            (f"{printable(line):>4} ", theme.style("muted")),
            (f"{finding.severity} ", theme.style(finding.severity)),
            printable(finding.message),
            (
                f", in {rate_of(finding)}" if finding.rate and finding.rate < 1 else "",
                theme.style("heading"),
            ),
            (printable(f"  {finding.fix}") if finding.fix else "", theme.style("hint")),
            (f"  [{finding.rule}]", theme.style("muted")),
        )
