"""Saving, reloading and lending the text, with the questions that those raise."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.app import SuspendNotSupported
from textual.screen import ModalScreen

from levdes.core.errors import InputError
from levdes.editing.merging import merged, row_after
from levdes.engine.syntax.decoding import SIZE_LIMIT
from levdes.storage.external import edit_copy, editor_command
from levdes.storage.open_file import OpenFile, stamp_of
from levdes.storage.text_file import TextFile
from levdes.widgets.editor.area import SourceArea
from levdes.widgets.editor.dialogs import Answer, Ask, choose
from levdes.widgets.editor.drafts import LONG_NOTICE_SECONDS, Drafts
from levdes.widgets.shell import Shell, shell_of

Then = Callable[[], object]

_PAUSE_SECONDS = 1.0
"""Without typing, before a question may take the keyboard."""


def _nothing() -> None:
    pass


def _short(path: Path | None) -> str:
    """As the user would type it."""
    with suppress(OSError, ValueError):
        return str(path.relative_to(Path.cwd())) if path else "my_vaults.des"
    return str(path)


class FileActions:
    def __init__(self, area: SourceArea, file: OpenFile, drafts: Drafts, on_saved: Then) -> None:
        """`on_saved` is called whenever the file's name or its saved text changes."""
        self._area, self._file, self._drafts, self._on_saved = area, file, drafts, on_saved
        self._edits, self._edited_at = 0, 0.0
        self._to_offer: TextFile | None = None
        """A change on disk, whose question waits until the text is in sight."""

    @property
    def dirty(self) -> bool:
        return self._file.differs_from(self._area.text)

    @property
    def _shell(self) -> Shell:
        return shell_of(self._area)

    def _ask(self, question: str, escape: str = "Cancel", **answers: Answer) -> None:
        choose(self._shell, question, answers, Answer(escape, _nothing))

    def confirm_close(self, then: Then) -> None:
        def discard() -> None:
            self._drafts.give_up()
            then()

        if not self.dirty:
            then()
            return
        self._ask(
            f"{self._file.name} has unsaved changes.",
            s=Answer("Save them", partial(self.save, then)),
            d=Answer("Discard them", discard, "discard your changes"),
        )

    def save(self, then: Then = _nothing, *, utf8: bool = False) -> None:
        if self._file.path:
            self._save_to(self._file.path, then, utf8=utf8)
        else:
            self.save_as(then)

    def save_as(self, then: Then = _nothing) -> None:
        def named(name: str | None) -> None:
            if name:
                self._save_to(Path(os.path.expanduser(name)), then)

        self._shell.push_screen(Ask("Save as", _short(self._file.path)), named)

    def _save_to(self, path: Path, then: Then, *, utf8: bool = False, large: bool = False) -> None:
        """Each answer starts this again, since the disk can change while a question is open."""
        again = partial(self._save_to, path, then, utf8=utf8, large=large)
        rename = Answer("Save under another name", partial(self.save_as, then))
        found = self._changed_on_disk(path)
        try:
            size = len(self._file.as_saved(self._area.text, utf8=utf8).data)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            line = self._area.text.count("\n", 0, self._area.text.find(letter)) + 1
            question = f"Line {line} has '{letter}', which {error.encoding} lacks."
            self._ask(question, u=Answer("Save as UTF-8", partial(again, utf8=True)))
            return
        stamp = stamp_of(path)

        def write(*, new_folder: bool = False) -> None:
            if stamp_of(path) != stamp:
                again()
            elif error := self._write(path, utf8=utf8, new_folder=new_folder):
                question = f"Cannot save {_short(path)}: {error}. Nothing on disk has changed."
                self._ask(question, a=rename, r=Answer("Try again", again))
            else:
                then()

        if size > SIZE_LIMIT and not large:
            loss = "save a file that levdes cannot open"
            self._ask(
                f"This would make a file of {size:,} bytes. levdes opens none over 8 MB.",
                s=Answer("Save it anyway", partial(again, large=True), loss),
            )
        elif not os.path.lexists(path.parent):
            make = Answer("Make it, and save", partial(write, new_folder=True))
            self._ask(f"There is no folder {path.parent}.", m=make, a=rename)
        elif found is False:
            write()
        else:
            ours = self._file.belongs_at(path)
            self._ask(
                f"{_short(path)} {'has changed on disk since it was read' if ours else 'exists'}.",
                "Cancel",
                **(self._ways_to_take(found) if isinstance(found, TextFile) else {}),
                o=Answer("Overwrite it", write, f"overwrite what {path.name} holds"),
                a=rename,
            )

    def _changed_on_disk(self, path: Path) -> TextFile | bool:
        """Whether saving would replace text never seen here. If it can be merged, that text."""
        if not os.path.isfile(path):
            return False
        if self._file.belongs_at(path):
            with suppress(InputError):
                found = TextFile.read(path)
                if found.text not in (self._file.saved.text, self._area.text):
                    return found
                self._file.adopt(found)
                return False
        return True

    def _write(self, path: Path, *, utf8: bool, new_folder: bool) -> str:
        """Gives the cause, if it fails."""
        self._drafts.keep()
        try:
            if new_folder:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._file.save(self._area.text, path, utf8=utf8)
        except OSError as error:
            return error.strerror or str(error)
        self._drafts.keep()
        self._on_saved()
        return ""

    def watch(self) -> None:
        """Called a few times a second."""
        if self._edits != self._area.document.edits:
            self._edits, self._edited_at = self._area.document.edits, time.monotonic()
        typing = time.monotonic() - self._edited_at < _PAUSE_SECONDS and self.dirty
        if typing or isinstance(self._shell.screen, ModalScreen):
            return
        name, was = self._file.name, self._file.state
        polled = self._file.poll()
        found = polled or (self._to_offer if self._file.state == "changed on disk" else None)
        self._to_offer = None
        if found and (self._area.text in (found.text, self._file.saved.text)):
            self._take(found, found.text)
        elif found and not self._area.screen.is_active:
            self._to_offer = found
            if polled:
                notice = f"{name} has changed on disk. This is still your unsaved text."
                self._shell.tell(notice, "warning", LONG_NOTICE_SECONDS)
        elif found:
            self._ask(
                f"{name} has changed on disk, and you have unsaved changes here.",
                "Keep my text; saving will ask again",
                **self._ways_to_take(found),
            )
        if self._file.state != was:
            self._drafts.keep()
            self._on_saved()
            if self._file.state == "gone":
                self._shell.tell(f"{name} is gone or unreadable. Save to keep it.", "warning")

    def _ways_to_take(self, found: TextFile) -> dict[str, Answer]:
        """Undo takes back either."""
        ways: dict[str, Answer] = {}
        if (both := merged(self._file.saved.text, self._area.text, found.text)) is not None:
            label = "Shift+m: merge the two, which changed different lines"
            ways["M"] = Answer(label, partial(self._merge, found, both))
        label = "Shift+l: load the file (undo brings your text back)"
        return ways | {"L": Answer(label, partial(self._take, found, found.text))}

    def _merge(self, found: TextFile, both: str) -> None:
        """The cursor stays with the user's own work."""
        row, column = self._area.cursor_location
        row = row_after(self._area.text, both, row)
        self._take(found, both)
        self._area.jump_to(self._area.clamp_visitable((row, column)))

    def _take(self, found: TextFile, text: str) -> None:
        self._area.show(text)
        self._file.adopt(found)
        self._on_saved()

    def lend_to_editor(self) -> None:
        line = self._area.cursor_location[0] + 1
        try:
            editor_command(Path(), line)  # so that a bad setting is reported with no flicker
            copy = self._drafts.place_for_copy()
            with self._shell.suspend():
                warning = self._edit(copy, line)
        except SuspendNotSupported:
            warning = "This terminal cannot be handed to another editor."
        except (InputError, OSError) as error:
            warning = str(error)
        self._drafts.copy_returned()
        if warning:
            self._shell.tell(warning, "warning", LONG_NOTICE_SECONDS)

    def _edit(self, copy: Path, line: int) -> str:
        """Raises nothing, since Textual would not take the terminal back."""
        try:
            text, warning = edit_copy(self._file.saved.edited(self._area.text), copy, line)
        except (InputError, OSError) as error:
            return str(error)
        self._area.show(text)
        self._drafts.copy_returned()
        return warning
