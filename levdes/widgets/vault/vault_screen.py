"""Joins the editor, the preview and the background check of a vault file."""

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType
from textual.timer import Timer

from levdes.core.dice import Seed
from levdes.core.findings import Finding
from levdes.engine.syntax.map_starts import MAP_START
from levdes.preview.background import PLAIN_WORKER
from levdes.preview.controller import LATE, PreviewController
from levdes.preview.game_watcher import GameWatcher
from levdes.preview.request import Start
from levdes.preview.walk.preparing import WalkPreparer
from levdes.process.latest import LatestJobRunner
from levdes.service.document import Document
from levdes.settings.actions import VAULTS
from levdes.widgets.bars import Field
from levdes.widgets.bindings import bindings
from levdes.widgets.panes import PanesScreen
from levdes.widgets.shell import shell_of
from levdes.widgets.textual_internals import draw_at_once
from levdes.widgets.vault.assume_picker import AssumePicker
from levdes.widgets.vault.gallery_screen import GalleryScreen
from levdes.widgets.vault.map_finder import MapFinder
from levdes.widgets.vault.preview_pane import PreviewPane
from levdes.widgets.vault.vault_editor import VaultEditor

if TYPE_CHECKING:
    from levdes.engine.threat.figures import Peer
    from levdes.preview.listing import Listed
    from levdes.preview.threat_page import ThreatWatcher
    from levdes.preview.walk.view import WalkResult
    from levdes.walk.preferences import Stand
    from levdes.widgets.walk.walk_screen import WalkScreen

_PAUSE = 0.4
"""Seconds without a change before the slow work starts."""
_WALK_MEGABYTES = 85
"""What the preview's worker grows to in a walk of trunk."""

_SOURCE_KEYS = (
    "reroll walk save maps other_pane next_view draw zoom find gallery heat_map palette help quit"
)
_PREVIEW_KEYS = (
    "other_pane why walk reroll zoom threat later_step legend turn set_seed set_place assume"
    " next_view gallery heat_map help quit"
)


class VaultScreen(PanesScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(VAULTS.actions, priority=True)

    def __init__(
        self, editor: VaultEditor, runner: LatestJobRunner, start: Start, *, hints: bool
    ) -> None:
        self.editor, self._start = editor, start
        self._walk_preparer = WalkPreparer(runner)
        self.controller = PreviewController(
            runner,
            self.call_later,
            start,
            changed=self._redraw,
            rolled=self._rolled,
            idle=self._walk_preparer.go_on,
            hints=hints,
        )
        self.preview = PreviewPane(self.controller)
        super().__init__(editor, self.preview)
        self._assumptions = AssumePicker(self, start.assume, self._follow)
        self._finder = MapFinder(self, start.files, self.controller.background)
        self._game_watcher = GameWatcher(lambda: self.call_later(self._reload_game))
        self._threat: ThreatWatcher | None = None
        self._pause: Timer | None = None
        self._walk_when_ready = start.walk
        self._stand: Stand | None = None
        self._marks: list[Finding] = []
        self._game_changed = self._roll_undrawn = False
        self._above: GalleryScreen | WalkScreen | None = None
        """The screen that covers this one, and shows a map of its text."""

    @property
    def buffer(self) -> Document:
        editor, start = self.editor, self._start
        saved_as = editor.encoding, bool(editor.bom), editor.lone_cr
        assumed = self._assumptions.assumed
        return Document(editor.text, editor.path, start.game, start.era, *saved_as, assume=assumed)

    @property
    def settled(self) -> bool:
        busy = self._pause or self.controller.runner.busy or self._finder.busy
        busy = busy or self._assumptions.busy
        return self.controller.answered and self.controller.background.finished and not busy

    def on_mount(self) -> None:
        self.editor.go_to(self._start.line, self._start.column)
        if self._start.line > 1 and MAP_START.match(self.editor.line_text):
            self.editor.go_to(self._start.line, self._start.column, top=True)
        self._finder.remember(self.editor.path)
        self.editor.when_typed(self._follow)
        self._follow()
        self.set_interval(LATE, self._withdraw_verdict)
        if self._start.browse:
            self.call_after_refresh(self._browse)

    def _withdraw_verdict(self) -> None:
        if self.controller.is_late:
            self._show_problems()

    def _browse(self) -> None:
        if self.is_active:  # else a draft is being offered, which belongs to this file
            self.action_maps()

    def on_unmount(self) -> None:
        self.controller.background.close()
        self._finder.close()
        self._assumptions.close()
        self._game_watcher.close()
        if self._threat:
            self._threat.close()

    def on_editor_pane_changed(self) -> None:
        self._follow()

    def on_vault_editor_opened(self) -> None:
        self._finder.remember(self.editor.path)
        self._follow()

    def on_editor_pane_saved(self) -> None:
        self._finder.remember(self.editor.path)
        self._follow()

    def on_editor_pane_cursor_moved(self) -> None:
        self._follow()

    def on_vault_editor_paused(self) -> None:
        self._follow()

    def _follow(self) -> None:
        editor = self.editor
        if self._above:
            self._above.follow(self.buffer)
            return
        self.controller.follow(
            self.buffer, *editor.cursor, typing=editor.typing, unsaved=editor.dirty
        )
        self._show_bars()

    def _reload_game(self) -> None:
        """A walk or a gallery goes on in the game that it began in."""
        self._game_changed = self._above is not None
        if not self._above:
            self.editor.reload_game()
            self.controller.reload_game()
            if self._threat:
                from levdes.widgets.vault.threat_panel import ThreatPanel  # not needed to start

                is_shown = any(isinstance(each, ThreatPanel) for each in self.app.screen_stack)
                self._threat.forget(count_again=is_shown)

    def _rolled(self) -> None:
        self._roll_undrawn = True
        self._await_pause()
        if self._walk_when_ready and self.controller.answered:
            self.action_walk()

    def on_idle(self) -> None:
        """A roll follows the letter that caused it too closely to be given the next frame."""
        if self._roll_undrawn and draw_at_once(self):
            self._roll_undrawn = False

    def on_screen_resume(self) -> None:
        """The slow work does not begin under a walk or a dialog."""
        self._await_pause()

    def _await_pause(self) -> None:
        if self._pause:
            self._pause.stop()
        self._pause = self.set_timer(_PAUSE, self._begin_background)

    def _begin_background(self) -> None:
        self._pause = None
        self._game_watcher.watch(self.editor.game.folder, self.editor.path)
        if self.is_active:
            self.controller.begin_background()

    def _redraw(self) -> None:
        self.preview.redraw()
        self._show_problems()
        self._show_bars()

    def _show_problems(self) -> None:
        findings = self.controller.findings
        verdict, elsewhere = self.controller.verdict, self.controller.elsewhere
        self.problems.show(findings, verdict, self.buffer.name, elsewhere)
        marks = [finding for finding in findings if finding.file == self.buffer.name]
        if marks != self._marks:
            self._marks = marks
            self.editor.show_findings(marks)

    def _show_bars(self) -> None:
        self.status.show(self._status_fields())
        keys = (_PREVIEW_KEYS if self.in_preview else _SOURCE_KEYS).split()
        count = len(self.problems.findings) + len(self.problems.elsewhere)
        if count > max(self.problems.size.height, 1):  # more than it shows until it has the focus
            keys.insert(2, "problems")
        if count:
            keys.insert(2, "next_problem")
        if any(mark.edit and mark.line == self.editor.cursor[0] for mark in self._marks):
            keys.insert(0, "quick_fix")
        self.key_bar.show(keys)

    def _status_fields(self) -> list[Field]:
        fields, answer = self.editor.status_fields, self.controller.latest
        if answer and answer.roll:
            fields += [
                (f"{answer.roll.name} ({answer.number}/{len(answer.map_lines)})", "key", "maps"),
                (answer.roll.place, "warning" if self.controller.place else "text", "set_place"),
                (self._assumptions.summary(answer.roll.asked), "warning", "assume"),
                (f"seed {answer.request.seed}", "text", "set_seed"),
            ]
        if answer:
            fields.append((f"{answer.game} ({answer.era})", "text", ""))
        return fields

    def on_preview_pane_pointed(self, event: PreviewPane.Pointed) -> None:
        if event.edit:
            self._edit(event.origin.file, event.origin.line, event.column)
        else:
            self._place_cursor(event.origin.file, event.origin.line, event.column)

    def on_preview_pane_assuming(self) -> None:
        answer, chosen = self.controller.latest, self.controller.chosen
        if answer and answer.roll and chosen:
            self.controller.background.give_way(PLAIN_WORKER)
            self._assumptions.open(chosen, answer.roll.asked)

    def on_preview_pane_left(self) -> None:
        self.enter(self.editor)

    def on_preview_pane_threat_wanted(self) -> None:
        from levdes.preview.threat_page import ThreatWatcher  # not needed to start
        from levdes.widgets.vault.threat_panel import ThreatPanel

        if (chosen := self.controller.chosen) and self.is_active:
            background = self.controller.background
            self._threat = self._threat or ThreatWatcher(self.call_later, background)
            background.give_way()
            self._threat.begin(chosen)
            panel = ThreatPanel(f"{chosen.name} at {chosen.place}", self._threat)
            self.app.push_screen(panel, self._leave_threat)

    def _leave_threat(self, chosen: "str | Peer | None") -> None:
        if isinstance(chosen, str):
            self.controller.choose_seed(chosen)
        elif chosen:
            self._edit(chosen.file, chosen.line, top=True)

    def _place_cursor(self, file: str, line: int, column: int) -> None:
        if file == self.buffer.name:
            self.editor.point_to(line, column)

    def _edit(self, file: str, line: int, column: int = 1, *, top: bool = False) -> None:
        self.enter(self.editor)
        if file == self.buffer.name:
            self.editor.go_to(line, column, top=top)
            self._follow()
        elif file.lower().endswith(".des"):
            self.editor.open(Path(file), line)
        else:
            shell_of(self).tell(f"That is line {line} of {file}, in the game's Lua library.")

    def action_next_problem(self) -> None:
        self.editor.stop_typing()
        self.controller.stop_waiting()
        super().action_next_problem()

    def action_quick_fix(self) -> None:
        from levdes.widgets.vault.quick_fix import quick_fix  # not needed to start

        self.controller.stop_waiting()
        findings = self.controller.current_findings
        here = [
            f for f in findings if (f.file, f.line) == (self.buffer.name, self.editor.cursor[0])
        ]
        if here or self.controller.background.has_checked(self.buffer):
            quick_fix(self.editor, self.buffer, here)
        else:
            shell_of(self).tell("Still checking this text. Try again in a moment.")

    def _show_finding(self, finding: Finding) -> None:
        other_maps = self.controller.background.other_maps
        if finding in self.problems.elsewhere and (line := other_maps.line_of(finding.map)):
            self.editor.point_to(line)
            self._follow()
        if not finding.seed and not finding.cells:
            self._edit(finding.file, finding.line, finding.column)
            return
        self.controller.replay(finding)
        self._stand = None
        self._place_cursor(finding.file, finding.line, finding.column)
        self.enter(self.preview if finding.cells else self.editor)

    def action_reroll(self) -> None:
        self.controller.reroll()

    def action_next_view(self) -> None:
        self.reveal_preview()
        self.controller.next_view()

    def action_heat_map(self) -> None:
        self.reveal_preview()
        self.controller.next_heat()

    def action_maps(self) -> None:
        heading = self.controller.latest and self.controller.latest.heading
        picker = self._finder.picker(self.buffer, heading.name if heading else "")
        self.app.push_screen(picker, self._open_map)

    def _open_map(self, listed: "Listed | str | None") -> None:
        if isinstance(listed, str):
            self.app.push_screen(self._finder.search(self.buffer, listed), self._open_map)
        elif listed:
            self._edit(listed.file, listed.line, top=True)

    def action_previous_map(self) -> None:
        self._go_to_map(-1)

    def action_next_map(self) -> None:
        self._go_to_map(1)

    def _go_to_map(self, by: int) -> None:
        if answer := self.controller.latest:
            self.editor.go_to(answer.map_line_from(self.editor.cursor[0], by), top=True)

    def action_compare(self) -> None:
        from levdes.widgets.vault.compare_page import ComparePage  # it loads all of `diff`

        if chosen := self.controller.chosen:
            self.controller.background.give_way()
            self.app.push_screen(ComparePage(self.buffer, chosen.name, unsaved=self.editor.dirty))

    def action_gallery(self) -> None:
        chosen, view_state = self.controller.chosen, self.controller.view_state
        if chosen and view_state.answer:
            first = Seed.parse(self.controller.seeds.current).number
            gallery = GalleryScreen(self.controller.runner, chosen, view_state, first)
            self._above = gallery
            self.app.push_screen(gallery, self._leave_gallery)

    def _leave_gallery(self, seed: str | None) -> None:
        self._come_back()
        # Even with no new seed: the gallery's jobs may have replaced one of the preview's.
        self.controller.choose_seed(seed or self.controller.seeds.current)

    def _come_back(self) -> None:
        self._above = None
        if self._game_changed:
            self._reload_game()
        if self.controller.request and self.controller.request.buffer != self.buffer:
            self._follow()

    def action_walk(self) -> None:
        # Slow to import, and not needed to start.
        from levdes.widgets.walk.walk_screen import WalkScreen

        chosen, error = self.controller.chosen, self.controller.error
        self._walk_when_ready = not chosen and not self.controller.answered
        if self._walk_when_ready or not self.is_active:
            return
        if not chosen or (error and self.controller.answered):
            reason = error.message if error else "the file has no map"
            shell_of(self).tell(f"Nothing to walk: {reason}", "warning")
            return
        self._walk_preparer.finish(chosen.buffer)
        worker, seed = self.controller.runner.worker, self.controller.seeds.current
        self.controller.background.give_way(max(_WALK_MEGABYTES - worker.megabytes, 0))
        walk = WalkScreen(worker, chosen, seed, self._stand)
        self._above = walk
        self.app.push_screen(walk, self._leave_walk)

    def _leave_walk(self, result: "WalkResult | None") -> None:
        self._come_back()
        if result:
            self._stand = result.stand
            self.controller.choose_seed(result.seed)
            if result.source and result.source[0] == self.buffer.name:
                self._edit(*result.source)
