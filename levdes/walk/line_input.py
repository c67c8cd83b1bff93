"""One line of typing at a prompt, with completion and history."""

import re
from collections.abc import Sequence

from levdes.core.printable import shared_start

_LONGEST = 2000
_LAST_WORD = re.compile(r"[\w.]+$")
_ALL_BUT_A_STAR = re.compile(r"[^* ][^*]*$")


class LineInput:
    def __init__(self, history: list[str], choices: Sequence[str], *, code: bool) -> None:
        """A choice stands for the whole line, or in `code` for its last word."""
        self._completed = _LAST_WORD if code else _ALL_BUT_A_STAR
        self.text, self.caret = "", 0
        self._history = history
        self._recalled = len(history)
        self._choices = choices
        self._cycle: list[str] = []
        """The completions that further tabs go through."""

    def matches(self) -> list[str]:
        """The choices that hold the text, those that start with it first."""
        if self._cycle:
            return self._cycle
        wanted = self._split()[1].lower()
        if not wanted and self._completed is _LAST_WORD:
            return []
        found = [choice for choice in self._choices if wanted in choice.lower()]
        return sorted(found, key=lambda choice: not choice.lower().startswith(wanted))

    def _split(self) -> tuple[str, str]:
        """The text that completion keeps, and the part that it completes."""
        match = self._completed.search(self.text)
        start = match.start() if match else len(self.text)
        return self.text[:start], self.text[start:]

    def submit(self) -> str:
        text = self.text.strip()
        if text and self._history[-1:] != [text]:
            self._history.append(text)
        return text

    def press(self, key: str) -> None:
        if key == "tab":
            self._complete()
            return
        self._cycle = []
        before, after = self.text[: self.caret], self.text[self.caret :]
        match key:
            case "up" | "down":
                self._recall(-1 if key == "up" else 1)
            case "left":
                self._set(before[:-1], before[-1:] + after)
            case "right":
                self._set(before + after[:1], after[1:])
            case "home" | "ctrl+a":
                self._set("", self.text)
            case "end" | "ctrl+e":
                self._set(self.text)
            case "backspace":
                self._set(before[:-1], after)
            case "delete":
                self._set(before, after[1:])
            case "ctrl+u":
                self._set("", after)
            case "ctrl+k":
                self._set(before)
            case "ctrl+w":
                self._set(before[: before.rstrip().rfind(" ") + 1], after)
            case _ if len(key) == 1:
                self._set(before + key, after)

    def _set(self, before: str, after: str = "") -> None:
        self.text = (before + after)[:_LONGEST]
        self.caret = min(len(before), _LONGEST)

    def _recall(self, step: int) -> None:
        self._recalled = min(max(self._recalled + step, 0), len(self._history))
        self._set([*self._history, ""][self._recalled])

    def _complete(self) -> None:
        """Extend the text as far as all matches agree; after that, offer each in turn."""
        kept, typed = self._split()
        matches = self.matches()
        if not matches:
            return
        shared = shared_start(matches)
        if self._cycle:
            self._cycle = matches[1:] + matches[:1]
        elif len(shared) > len(typed) and typed.lower() in shared.lower():
            self._set(kept + shared)
            return
        else:
            self._cycle = matches
        self._set(kept + self._cycle[0])
