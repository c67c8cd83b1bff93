"""The frame that every kind of file shares: bars, a source pane, a preview and problems."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widget import Widget

from levdes.core.findings import Finding
from levdes.settings.actions import EVERYWHERE, PANES, SOURCE
from levdes.settings.editor_actions import ON_A_SELECTION
from levdes.widgets.bars import KeyBar, StatusBar
from levdes.widgets.bindings import bindings
from levdes.widgets.problems import Problems
from levdes.widgets.shell import shell_of

_SAVING = ("save", "save_as", "save_plain")
_SIDE_BY_SIDE_COLUMNS, _STACKED_ROWS, _TALL_ROWS = 64, 32, 30


class SourcePane(Vertical):
    help_line: Widget
    """The screen places it under both panes, since it needs more width than one has."""


class PanesScreen(Screen[None], inherit_bindings=False):
    """A subclass supplies the two panes, `action_reroll`, and what is not implemented here."""

    DEFAULT_CSS = """
    PanesScreen > Horizontal { height: 1fr; }
    PanesScreen .pane {
        width: 1fr; height: 1fr; border: round $border-blurred;
        border-title-color: $foreground;
    }
    PanesScreen .pane.current { border: round $primary; border-title-style: bold; }
    PanesScreen .pane.current:nocolor { border: double $primary; }
    PanesScreen #below { height: 2; overflow: hidden hidden; }
    PanesScreen #below Problems:blur { height: 1; text-wrap: nowrap; }
    PanesScreen.tall #below { height: 4; }
    PanesScreen.tall #below HelpLine { height: 2; }
    PanesScreen.tall #below Problems:blur { height: 2; }
    PanesScreen.tall #below Problems.alone:blur { text-wrap: wrap; }
    PanesScreen.drawing #below, PanesScreen #below:focus-within { height: auto; }
    PanesScreen.single .pane { display: none; }
    PanesScreen.single .pane.current { display: block; border-left: none; border-right: none; }
    PanesScreen.stacked > Horizontal { layout: vertical; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(PANES.actions, priority=True),
        # The app has these too, but there the text area's own keys would win over a remapped one.
        *bindings(EVERYWHERE.actions, priority=True, through="in_app"),
        *bindings((a for a in SOURCE.actions if a.id not in ON_A_SELECTION), through="in_source"),
    ]
    AUTO_FOCUS = ""

    def __init__(self, source: SourcePane, preview: Widget) -> None:
        super().__init__()
        self._source, self._preview = source, preview
        self.status, self.problems, self.key_bar = StatusBar(), Problems(), KeyBar()
        source.border_title = "source"
        source.add_class("pane", "current")
        preview.add_class("pane")

    def compose(self) -> ComposeResult:
        yield self.status
        yield Horizontal(self._source, self._preview)
        # Its height is fixed, so the help for a finding covers the list, and moves no pane.
        yield Vertical(self._source.help_line, self.problems, id="below")
        yield self.key_bar

    def on_mount(self) -> None:
        self._arrange()
        self._source.focus()

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """A narrow terminal has one pane above the other, or else one at a time."""
        width, height = self.app.size
        narrow = width < _SIDE_BY_SIDE_COLUMNS
        self.set_class(narrow, "stacked")
        self.set_class(self.has_class("zoomed") or (narrow and height < _STACKED_ROWS), "single")
        self.set_class(height >= _TALL_ROWS, "tall")

    @property
    def settled(self) -> bool:
        """Whether every answer has come, the slow ones too."""
        raise NotImplementedError

    @property
    def in_preview(self) -> bool:
        """Whether the preview has the focus, or had it last."""
        return self._preview.has_class("current")

    def enter(self, pane: Widget) -> None:
        self._mark(pane)
        pane.focus()

    def reveal_preview(self) -> None:
        if self.has_class("single"):
            self.enter(self._preview)

    def on_descendant_focus(self) -> None:
        for pane in (self._source, self._preview):
            if self.focused and pane in self.focused.ancestors_with_self:
                self._mark(pane)
        self._show_bars()

    def action_other_pane(self) -> None:
        self.enter(self._source if self.in_preview else self._preview)

    async def action_in_source(self, action: str) -> None:
        """The source's keys work from the preview and the problems too."""
        if action not in _SAVING:
            self.enter(self._source)
        await self.app.run_action(action, self._source)

    async def action_in_app(self, action: str) -> None:
        await self.app.run_action(action)

    def action_zoom(self) -> None:
        self.toggle_class("zoomed")
        self._arrange()

    def action_problems(self) -> None:
        if self.problems.has_focus:
            self.enter(self._preview if self.in_preview else self._source)
        else:
            self.problems.focus()

    def action_next_problem(self) -> None:
        if finding := self.problems.advance():
            self._show_finding(finding)
        else:
            shell_of(self).tell("No problems." if self.settled else "None so far; still checking.")

    def on_problems_chosen(self, event: Problems.Chosen) -> None:
        self._show_finding(event.finding)

    def on_problems_left(self) -> None:
        self.action_problems()

    def _show_finding(self, finding: Finding) -> None:
        raise NotImplementedError

    def _show_bars(self) -> None:
        raise NotImplementedError

    def _mark(self, current: Widget) -> None:
        for pane in (self._source, self._preview):
            pane.set_class(pane is current, "current")
