"""Writes the roll on show to a PNG file."""

import os
from functools import partial
from pathlib import Path

from textual.widget import Widget

from levdes.core.errors import InputError
from levdes.pictures.png_file import Png, holds_other_work, safe_name
from levdes.preview.controller import PreviewController
from levdes.preview.picture_job import draw_png
from levdes.process.latest import Job, LatestJobRunner
from levdes.service.workspace import WORKSPACE
from levdes.storage.writing import write_file
from levdes.widgets.editor.dialogs import Ask
from levdes.widgets.shell import shell_of

_SECONDS_TO_READ = 10


class PictureSaver:
    """It has a worker of its own, so that typing neither waits for a picture nor cancels one."""

    def __init__(self, owner: Widget, controller: PreviewController) -> None:
        self._owner, self._controller = owner, controller
        self._runner: LatestJobRunner | None = None
        self._last = Path()
        self._last_map = ""

    @property
    def busy(self) -> bool:
        return self._runner is not None

    def ask(self) -> None:
        shell, chosen = shell_of(self._owner), self._controller.chosen
        error = self._controller.error
        if self.busy:
            shell.tell("The last picture is still being drawn.")
        elif not chosen or error:
            reason = error.message if error else "the file has no map"
            shell.tell(f"Nothing to draw: {reason}", "warning")
        else:
            # The same file again, so that a viewer which has it open follows.
            new = self._last.parent / f"{safe_name(chosen.name)}.png"
            offered = self._last if chosen.name == self._last_map else new
            shell.push_screen(Ask("Write a picture of this roll to", str(offered)), self._draw)

    def close(self) -> None:
        if runner := self._runner:
            self._runner = None
            runner.close()

    def _draw(self, name: str | None) -> None:
        controller, later = self._controller, self._owner.call_later
        if name and (chosen := controller.chosen):
            self._last, self._last_map = Path(os.path.expanduser(name)), chosen.name
            shell_of(self._owner).tell("Drawing…")
            controller.background.give_way()
            self._runner = LatestJobRunner()
            view = "level" if controller.view_state.view == "level" else "game"
            job = Job(
                draw_png,
                (WORKSPACE, chosen, controller.seeds.current, view),
                done=partial(later, self._write),
                failed=partial(later, self._fail),
            )
            self._runner.submit(job)

    def _write(self, png: Png) -> None:
        try:
            if holds_other_work(self._last, any_png_may_go=False):
                raise InputError("that file is not one of levdes's pictures; choose another name")
            write_file(self._last, png.data)
        except (OSError, InputError, ValueError) as error:
            self._fail(error)
        else:
            said = "; ".join([f"Wrote {self._last.absolute()}", *png.notes[:3]])
            self._end(said, warn=bool(png.notes))

    def _fail(self, error: Exception) -> None:
        cause = error.strerror if isinstance(error, OSError) else error
        self._end(f"Did not write {self._last}: {cause}", warn=True)

    def _end(self, message: str, *, warn: bool) -> None:
        self.close()
        shell = shell_of(self._owner)
        shell.clear_notifications()
        shell.tell(message, "warning" if warn else "information", _SECONDS_TO_READ)
