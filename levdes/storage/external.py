"""Lends the text to the user's own editor."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from levdes.core.errors import InputError
from levdes.storage.text_file import TextFile

_TOO_SOON_SECONDS = 0.7
_FALLBACKS = ("notepad",) if sys.platform == "win32" else ("editor", "nano", "vi")
# How to name a line, for editors that do not take vi's `+LINE FILE`.
_AT_LINE = {
    **dict.fromkeys(("code", "codium", "cursor"), ("--wait", "--goto", "{file}:{line}")),
    **dict.fromkeys(("subl", "zed"), ("--wait", "{file}:{line}")),
    **dict.fromkeys(("hx", "helix"), ("{file}:{line}",)),
    **dict.fromkeys(("gvim", "mvim"), ("-f", "+{line}", "{file}")),
    "kate": ("--block", "--line", "{line}", "{file}"),
    "notepad++": ("-multiInst", "-n{line}", "{file}"),
    "notepad": ("{file}",),
}


def editor_command(file: Path, line: int) -> list[str]:
    """$VISUAL or $EDITOR with its arguments. No shell sees the file's name."""
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    words = _words(setting) or [name for name in _FALLBACKS if shutil.which(name)][:1]
    if not words:
        raise InputError("Set VISUAL or EDITOR to your editor's command.")
    program = shutil.which(os.path.expanduser(words[0]))
    if not program:
        raise InputError(f"Cannot find the editor '{words[0]}'. Check VISUAL and EDITOR.")
    at_line = _AT_LINE.get(Path(words[0]).stem.lower(), ("+{line}", "{file}"))
    return [program, *words[1:], *(word.format(file=file, line=line) for word in at_line)]


def _words(setting: str) -> list[str]:
    if shutil.which(setting):  # a path with blanks in it
        return [setting]
    try:
        return shlex.split(setting.replace("\\", "/") if sys.platform == "win32" else setting)
    except ValueError as error:
        raise InputError(f"Cannot read VISUAL or EDITOR: {error}.") from None


def edit_copy(lent: TextFile, copy: Path, line: int) -> tuple[str, str]:
    """Waits for the editor. Gives the text that it left, and a warning or nothing.

    `copy` has a folder to itself, which is removed if all went well. Raises InputError or OSError.
    """
    command = editor_command(copy, line)
    copy.write_bytes(lent.plain().source.text.encode(errors="replace"))
    started = time.monotonic()
    with _deaf_to_interrupts():
        status = subprocess.call(command)
    edited = TextFile.read(copy).text
    if status:
        return edited, f"The editor ended with status {status}. Its files are in {copy.parent}"
    if edited == lent.text and time.monotonic() - started < _TOO_SOON_SECONDS:
        return edited, "The editor came back at once. Give it its option to wait, such as --wait."
    shutil.rmtree(copy.parent, ignore_errors=True)
    return edited, ""


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Ctrl+C and Ctrl+\\ are meant for the editor. It would inherit SIG_IGN, but not a handler."""
    numbers = [signal.SIGINT]
    if sys.platform != "win32":
        numbers.append(signal.SIGQUIT)
    handlers = {number: signal.signal(number, lambda *_: None) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
