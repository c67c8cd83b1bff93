"""Joins the editor, the picture and the check of a dungeon description."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from textual.binding import BindingType

from levdes.core.errors import InputError
from levdes.core.findings import Finding
from levdes.dungeon.answers import Drawing, DrawRequest, draw, problems
from levdes.dungeon.dungeon_dice import DungeonSeed
from levdes.dungeon.wording import percentage
from levdes.process.latest import Job, LatestJobRunner
from levdes.settings.dungeon_actions import DUNGEONS
from levdes.widgets.bindings import bindings
from levdes.widgets.dungeon.picture_pane import PicturePane
from levdes.widgets.editor.dialogs import Ask
from levdes.widgets.editor.pane import EditorPane
from levdes.widgets.panes import PanesScreen
from levdes.widgets.shell import shell_of

T = TypeVar("T")

_SOURCE_KEYS = "reroll next_view save other_pane zoom next_problem palette help quit"
_PICTURE_KEYS = "other_pane reroll next_view zoom set_seed edit_cell help quit"


class DungeonScreen(PanesScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(DUNGEONS.actions, priority=True)

    def __init__(self, editor: EditorPane, seed: DungeonSeed, *, hints: bool) -> None:
        self.editor, self.picture = editor, PicturePane()
        super().__init__(editor, self.picture)
        self.seed, self._hints, self._as_odds = seed, hints, False
        # The search for games that fail can take a second, and must not hold up the picture.
        self._drawing, self._checking = LatestJobRunner(), LatestJobRunner()
        self._awaited: dict[LatestJobRunner, object] = {}

    @property
    def settled(self) -> bool:
        return not self._awaited

    def on_mount(self) -> None:
        self._follow_text()

    def on_unmount(self) -> None:
        self._drawing.close()
        self._checking.close()

    def on_editor_pane_changed(self) -> None:
        self._follow_text()

    def on_editor_pane_saved(self) -> None:
        self._follow_text()  # another folder may have another include/

    def on_editor_pane_cursor_moved(self) -> None:
        if not self.picture.has_focus:
            self.picture.point_at(self.editor.cursor[0])

    def on_picture_pane_pointed(self, event: PicturePane.Pointed) -> None:
        if event.line:
            self.editor.go_to(event.line)
        if event.edit:
            self.enter(self.editor)

    def on_picture_pane_seed_wanted(self, event: PicturePane.SeedWanted) -> None:
        if event.steps is None:
            self.app.push_screen(Ask("Seed"), self._use_typed_seed)
        elif self.seed.number + event.steps >= 0:
            self._roll(self.seed.plus(event.steps))

    def on_picture_pane_resized(self) -> None:
        if self._as_odds:
            self._roll(self.seed)

    def action_reroll(self) -> None:
        self._roll(self.seed.plus(1))

    def action_next_view(self) -> None:
        self._as_odds = not self._as_odds
        if self._as_odds:
            self.picture.dim("rolling many games…")
        self.reveal_preview()
        self._roll(self.seed)

    def _use_typed_seed(self, text: str | None) -> None:
        try:
            self._roll(DungeonSeed.parse(text) if text else self.seed)
        except InputError as error:
            shell_of(self).tell(str(error), "error")

    def _show_finding(self, finding: Finding) -> None:
        self.editor.go_to(finding.line, finding.column)
        self.enter(self.editor)
        if finding.seed:
            self._as_odds = False
            self._roll(DungeonSeed.parse(finding.seed))

    @property
    def _draft(self) -> DrawRequest:
        return DrawRequest("\ufeff" * bool(self.editor.bom) + self.editor.text, self.editor.path)

    def _follow_text(self) -> None:
        self._roll(self.seed)
        self._ask(self._checking, self._show_problems, problems, self._draft)

    def _roll(self, seed: DungeonSeed) -> None:
        self.seed = seed
        view = (self._as_odds, self.picture.size.width or self.size.width)
        self._ask(self._drawing, self._show_drawing, draw, self._draft, seed, *view)
        self._show_bars()

    def _ask(
        self,
        runner: LatestJobRunner,
        show: Callable[[T], None],
        function: Callable[..., T],
        *arguments: object,
    ) -> None:
        self._awaited[runner] = arguments

        def answered(use: Callable[[T], None], answer: T) -> None:
            use(answer)
            if self._awaited.get(runner) is arguments:
                del self._awaited[runner]

        done = partial(self.call_later, answered, show)
        failed = partial(self.call_later, answered, lambda error: self.picture.dim(str(error)))
        runner.submit(Job(function, arguments, done, failed))

    def _show_drawing(self, drawing: Drawing) -> None:
        self.picture.show(drawing, self.editor.cursor[0])

    def _show_problems(self, findings: list[Finding]) -> None:
        shown = [_with_odds(f) for f in findings if self._hints or f.severity != "hint"]
        sound = all(finding.severity != "error" for finding in findings)
        self.problems.show(shown, "It compiles, and no layout was found to fail." if sound else "")
        self.editor.show_findings(shown)

    def _show_bars(self) -> None:
        self.status.show(
            [
                *self.editor.status_fields,
                (f"seed {self.seed}", "text", "set_seed"),
                ("NetHack dungeon", "text", ""),
            ]
        )
        self.key_bar.show((_PICTURE_KEYS if self.in_preview else _SOURCE_KEYS).split())


def _with_odds(finding: Finding) -> Finding:
    if finding.rate is None:
        return finding
    message = f"in {percentage(finding.rate)} of games, {finding.message}"
    return replace(finding, message=message, rate=None)
