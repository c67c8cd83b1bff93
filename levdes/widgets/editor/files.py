"""Everything between the text area and the disk, with the questions that it raises."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import SuspendNotSupported

from levdes.editing.changes import difference
from levdes.errors import InputError
from levdes.storage.buffer import Buffer
from levdes.storage.external import edit_copy, editor_command
from levdes.storage.recovery import Draft, Locker, left_behind, real_name
from levdes.storage.text_file import TextFile
from levdes.widgets.editor.area import SourceArea
from levdes.widgets.editor.dialogs import Ask, Choice
from levdes.widgets.shell import Shell, shell_of

Then = Callable[[], object]

_DRAFT_SECONDS = 1.0
_LONG_NOTICE_SECONDS = 12


def _nothing() -> None:
    pass


class Files:
    def __init__(self, area: SourceArea, buffer: Buffer, on_saved: Then) -> None:
        """`on_saved` is called whenever the file's name or its saved text changes."""
        self._area, self.buffer, self._on_saved = area, buffer, on_saved
        self._locker = Locker()
        self._draft_due = False
        self._drafts_failing = False
        self._given_up: str | None = None
        """Unsaved text that the user has chosen to lose."""

    @property
    def dirty(self) -> bool:
        return self.buffer.differs_from(self._area.text)

    @property
    def _shell(self) -> Shell:
        return shell_of(self._area)

    @property
    def _name(self) -> str:
        return self.buffer.path.name if self.buffer.path else "The text"

    def _ask(self, question: str, escape: str = "Cancel", **answers: tuple[str, Then]) -> None:
        def act(key: str | None) -> None:
            if key:
                answers[key][1]()

        labels = {key: label for key, (label, _) in answers.items()}
        self._shell.push_screen(Choice(question, labels, escape), act)

    def confirm_close(self, then: Then) -> None:
        def discard() -> None:
            self._given_up = self._area.text
            self.keep_draft()
            then()

        if not self.dirty:
            then()
            return
        self._ask(
            f"{self._name} has unsaved changes.",
            s=("Save them", partial(self.save, then)),
            d=("Discard them", discard),
        )

    def save(self, then: Then = _nothing) -> None:
        if self.buffer.path:
            self._save_to(self.buffer.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = _nothing) -> None:
        def named(name: str | None) -> None:
            if name:
                self._save_to(Path(os.path.expanduser(name)), then)

        self._shell.push_screen(Ask("Save as", str(self.buffer.path or "my_vaults.des")), named)

    def _save_to(self, path: Path, then: Then) -> None:
        if not self.buffer.would_overwrite(path):
            self._write(path, then)
            return
        reason = "has changed on disk since it was read" if path == self.buffer.path else "exists"
        self._ask(
            f"{path} {reason}.",
            o=("Overwrite it", partial(self._write, path, then)),
            a=("Save under another name", partial(self.save_as, then)),
        )

    def _write(self, path: Path, then: Then, *, utf8: bool = False) -> None:
        self.keep_draft()
        try:
            self.buffer.save(self._area.text, path, utf8=utf8)
        except UnicodeEncodeError as error:
            line = self._area.text.count("\n", 0, self._area.text.find(error.object[error.start]))
            self._ask(
                f"Line {line + 1} has '{error.object[error.start]}', which {error.encoding} lacks.",
                u=("Save as UTF-8", partial(self._write, path, then, utf8=True)),
            )
        except OSError as error:
            self._ask(
                f"Cannot save {path}: {error.strerror}. Nothing on disk has changed.",
                a=("Save under another name", partial(self.save_as, then)),
                r=("Try again", partial(self._save_to, path, then)),
            )
        else:
            self.keep_draft()
            self._on_saved()
            then()

    def watch(self) -> None:
        """Called a few times a second."""
        if not self._area.screen.is_active:
            return
        was_missing = self.buffer.missing
        found = self.buffer.poll()
        if self.buffer.missing != was_missing:
            self.keep_draft()
            self._on_saved()
            if self.buffer.missing:
                self._shell.tell(f"{self._name} is gone or unreadable. Save to keep it.", "warning")
        if found and (not self.dirty or found.text == self._area.text):
            self._reload(found)
        elif found:
            # Capitals, as this can interrupt typing.
            self._ask(
                f"{self._name} has changed on disk, and you have unsaved changes here.",
                "Decide when saving",
                L=(
                    "Shift+l: load the file (undo brings your text back)",
                    partial(self._reload, found),
                ),
                K=(
                    "Shift+k: keep my text (saving will overwrite the file)",
                    partial(self._adopt, found),
                ),
            )

    def _reload(self, found: TextFile) -> None:
        self._show(found.text)
        self._adopt(found)

    def _adopt(self, found: TextFile) -> None:
        self.buffer.saved = found
        self._on_saved()

    def _show(self, text: str) -> None:
        """Puts in a whole new text as one step of undo, and goes to where it differs."""
        if text != self._area.text:
            change = difference(self._area.text, text)
            self._area.apply(change)
            self._area.jump_to(change.landing)

    def lend_to_editor(self) -> None:
        line = self._area.cursor_location[0] + 1
        try:
            self._locker.write(self._draft())
            copy = self._locker.place_for_copy(self.buffer.path)
            editor_command(copy, line)  # so that a bad setting is reported with no flicker
            with self._shell.suspend():
                fault = self._edit(copy, line)
        except SuspendNotSupported:
            fault = "This terminal cannot be handed to another editor."
        except (InputError, OSError) as error:
            fault = str(error)
        if fault:
            self._shell.tell(fault, "error", _LONG_NOTICE_SECONDS)

    def _edit(self, copy: Path, line: int) -> str:
        """Raises nothing, since Textual would not take the terminal back."""
        try:
            text, status = edit_copy(self._area.text, copy, line)
        except (InputError, OSError) as error:
            return str(error)
        self._show(text)
        self.keep_draft()
        return f"The editor ended with status {status}. What it saved is here." if status else ""

    def edited(self) -> None:
        if not self._draft_due:
            self._draft_due = True
            self._area.set_timer(_DRAFT_SECONDS, self._keep_draft_or_warn)

    def _keep_draft_or_warn(self) -> None:
        self._draft_due = False
        error = self.keep_draft()
        if error and not self._drafts_failing:
            self._shell.tell(f"Cannot keep a recovery copy ({error}). Save often.", "warning")
        self._drafts_failing = error is not None

    def keep_draft(self) -> OSError | None:
        """Brings the recovery file up to date, or removes it if nothing is unsaved."""
        if not self.dirty or self._area.text == self._given_up:
            self._locker.discard()
            return None
        try:
            self._locker.write(self._draft())
        except OSError as error:
            return error
        return None

    def close(self) -> None:
        self.keep_draft()
        self._locker.release()

    def switch_to(self, buffer: Buffer) -> None:
        self.buffer, self._given_up = buffer, None
        self._area.load(buffer.saved.text)
        self.keep_draft()

    def _draft(self) -> Draft:
        line = self._area.cursor_location[0] + 1
        path = real_name(self.buffer.path)
        return Draft(path, self._area.text, self.buffer.digest, line, time.time())

    def mention_other_drafts(self) -> None:
        paths = {draft.path for _, draft in left_behind()} - {real_name(self.buffer.path)}
        if paths:
            commands = "; ".join(sorted(f"levdes {path or ''}".strip() for path in paths))
            notice = f"Unsaved text from an earlier run is waiting. To get it: {commands}"
            self._shell.tell(notice, "warning", _LONG_NOTICE_SECONDS)

    def offer_recovery(self) -> None:
        for locker, draft in left_behind():
            if draft.path != real_name(self.buffer.path) or not locker.claim():
                continue
            if draft.text == self._area.text:
                locker.discard()
            else:
                self._offer(locker, draft)
                return

    def _offer(self, locker: Locker, draft: Draft) -> None:
        def answered(key: str | None) -> None:
            if key == "r":
                self._show(draft.text)
                self._area.jump_to((max(draft.line, 1) - 1, 0))
            if key == "d" or (key == "r" and not self.keep_draft()):
                locker.discard()
            locker.release()
            if key == "d":
                self.offer_recovery()

        when = time.strftime("%H:%M on %d %b", time.localtime(draft.time))
        question = f"{self._name} has changes from {when} that were never saved."
        if draft.base != self.buffer.digest:
            question += " The file has changed since then; undo will bring its text back."
        answers = {"r": "Recover them", "d": "Discard them"}
        self._shell.push_screen(Choice(question, answers, "Ask next time"), answered)
