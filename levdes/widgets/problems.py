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
from levdes.preview.other_maps import in_other_maps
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
        self.elsewhere: tuple[Finding, ...] = ()
        self._verdict = self._file = ""
        self._next = 0

    def show(
        self,
        findings: Sequence[Finding],
        verdict: str = "",
        file: str = "",
        elsewhere: Sequence[Finding] = (),
    ) -> None:
        """`verdict` is a last line, such as "no fault in any of its 48 variants".

        Given the open `file`, it names any other that a finding lies in. The findings that are
        `elsewhere` are only counted, until the list has the focus.
        """
        shown = worst_first(findings), worst_first(elsewhere), verdict, file
        if shown != (self.findings, self.elsewhere, self._verdict, self._file):
            if shown[0] != self.findings:
                self._next = 0
            self.findings, self.elsewhere, self._verdict, self._file = shown
            self.redraw()

    def advance(self) -> Finding | None:
        """The first finding, and at each later call the next. After the last, another map's."""
        if self.elsewhere and self._next >= len(self.findings):
            here = max((finding.line for finding in self.findings), default=0)
            by_line = sorted(
                self.elsewhere, key=lambda finding: (finding.line < here, finding.line)
            )
            return by_line[0]
        if not self.findings:
            return None
        self.highlighted = self._next % len(self.findings)
        self._next = self.highlighted + 1
        return self.findings[self.highlighted]

    def redraw(self) -> None:
        highlighted = self.highlighted or 0
        lines = [self._describe(finding) for finding in self.findings]
        style = theme_of(self).style
        last = [Text(printable(self._verdict), style("muted"))] * bool(self._verdict)
        if self.has_focus:
            lines += (self._describe(finding, named=True) for finding in self.elsewhere)
        elif self.elsewhere:
            last.insert(0, Text(in_other_maps(self.elsewhere), style(self.elsewhere[0].severity)))
        lines += [Text(". ").join(last)] * bool(last)
        self.set_class(len(lines) == 1, "alone")
        self.set_options(lines)
        if self._listed:
            self.highlighted = min(highlighted, len(self._listed) - 1)

    @property
    def _listed(self) -> tuple[Finding, ...]:
        return self.findings + (self.elsewhere if self.has_focus else ())

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        if self.elsewhere:
            self.redraw()

    def action_leave(self) -> None:
        self.post_message(self.Left())

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option_index < len(self._listed):
            self.post_message(self.Chosen(self._listed[event.option_index]))

    def _describe(self, finding: Finding, *, named: bool = False) -> Text:
        theme = theme_of(self)
        line = where(Origin(finding.file, finding.line), self._file or finding.file)
        return Text.assemble(
            (f"{printable(line):>4} ", theme.style("muted")),
            (f"{finding.severity} ", theme.style(finding.severity)),
            (printable(f"{finding.map}: " * named), theme.style("key")),
            printable(finding.message),
            (
                f", in {rate_of(finding)}" if finding.rate and finding.rate < 1 else "",
                theme.style("heading"),
            ),
            (printable(f"  {finding.fix}") if finding.fix else "", theme.style("hint")),
            (f"  [{finding.rule}]", theme.style("muted")),
        )
