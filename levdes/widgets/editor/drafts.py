"""Keeps a recovery copy of unsaved text, and offers those that earlier runs left."""

import tempfile
import time
from pathlib import Path

from levdes.core.printable import command_line
from levdes.storage.open_file import OpenFile
from levdes.storage.recovery import RecoveryCopy, RecoveryFolder, left_behind, real_name
from levdes.widgets.editor.area import SourceArea
from levdes.widgets.editor.dialogs import Answer, choose
from levdes.widgets.shell import shell_of

LONG_NOTICE_SECONDS = 12
_DRAFT_SECONDS = 1.0


class Drafts:
    def __init__(self, area: SourceArea, file: OpenFile) -> None:
        self._area, self._file = area, file
        self._recovery = RecoveryFolder()
        self._due = self._failing = self._lent = False
        self._given_up: str | None = None
        """Unsaved text that the user has chosen to lose."""

    def keep(self) -> OSError | None:
        """Brings the recovery file up to date, or removes it if nothing is unsaved."""
        text = self._area.text
        if self._lent:
            return None
        if text == self._given_up or not self._file.differs_from(text):
            self._recovery.discard()
            return None
        try:
            self._write()
        except OSError as error:
            return error
        return None

    def keep_soon(self) -> None:
        """After an edit. Further edits do not put it off, so steady typing is kept too."""
        self._given_up = None
        if not self._due:
            self._due = True
            self._area.set_timer(_DRAFT_SECONDS, self._keep_or_warn)

    def give_up(self) -> None:
        self._given_up = self._area.text
        self.keep()

    def close(self) -> None:
        self.keep()
        self._recovery.release()

    def place_for_copy(self) -> Path:
        """For another editor to work on. Until `copy_returned`, that copy is the draft."""
        try:
            self._write()
            copy = self._recovery.place_for_copy(self._file.path)
        except OSError:
            return Path(tempfile.mkdtemp(prefix="levdes-")) / "vault.des"
        self._lent = True
        return copy

    def copy_returned(self) -> None:
        self._lent = False
        self.keep()

    def mention_others(self) -> None:
        paths = {draft.path for _, draft in left_behind()} - {real_name(self._file.path)}
        if paths:
            commands = "; ".join(
                sorted(command_line(["levdes", p]) if p else "levdes" for p in paths)
            )
            notice = f"Unsaved text from an earlier run is waiting. To get it: {commands}"
            shell_of(self._area).tell(notice, "warning", LONG_NOTICE_SECONDS)

    def offer(self) -> None:
        for recovery, draft in left_behind():
            if draft.path != real_name(self._file.path) or not recovery.claim():
                continue
            if draft.text != self._area.text:
                self._ask_about(recovery, draft)
                return
            recovery.discard()

    def _ask_about(self, recovery: RecoveryFolder, draft: RecoveryCopy) -> None:
        def recover() -> None:
            self._area.show(draft.text)
            self._area.jump_to((max(draft.line, 1) - 1, 0))
            # The old draft goes only once this run has one of its own.
            if self.keep() is None:
                recovery.discard()
            recovery.release()

        def discard() -> None:
            recovery.discard()
            self.offer()

        when = time.strftime("%H:%M on %d %b", time.localtime(draft.time))
        question = f"{self._file.name} has changes from {when} that were never saved."
        if draft.base != self._file.digest:
            question += " The file has changed since then; undo will bring its text back."
        answers = {
            "r": Answer("Recover them", recover),
            "D": Answer("Shift+d: discard them", discard, "discard those changes"),
        }
        choose(self._area.app, question, answers, Answer("Ask next time", recovery.release))

    def _keep_or_warn(self) -> None:
        self._due = False
        error = self.keep()
        if error and not self._failing:
            warning = f"Cannot keep a recovery copy: {error.strerror}. Save often."
            shell_of(self._area).tell(warning, "warning", LONG_NOTICE_SECONDS)
        self._failing = error is not None

    def _write(self) -> None:
        path, line = real_name(self._file.path), self._area.cursor_location[0] + 1
        self._recovery.write(
            RecoveryCopy(path, self._area.text, self._file.digest, line, time.time())
        )
