"""What the walker reads and answers: the message log and prompts."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from levdes.core.bitboard import Cell
from levdes.walk.line_input import LineInput

CANCEL = ("escape", "ctrl+g")
"""Escape is slow to arrive through tmux, so there is a second key for it."""

Topic = Literal["keys", "wizard", "cell", "verdict", "log", "level"]

_LOG_LENGTH = 500
_LONGEST_MESSAGE = 1000
_MOST_OFFERED = 30


class Message(NamedTuple):
    text: str
    role: str = "text"
    """Its style in the theme."""


class Prompt(NamedTuple):
    question: str
    typed: str = ""
    caret: int | None = None
    """Where the typing goes. None if one key answers."""
    choices: tuple[str, ...] = ()


class Cancelled(Exception):
    """The user backed out of a prompt."""


class Console:
    def __init__(self, next_key: Callable[[], str]) -> None:
        self.key = next_key
        self.log: deque[Message] = deque(maxlen=_LOG_LENGTH)
        self.said = 0
        """How many messages there have been, so that a long action can tell when to stop."""
        self.prompt: Prompt | None = None
        self.topic: Topic | None = None
        """A page for the screen to show once. Reading it takes no part in the walk."""
        self.cursor: Cell | None = None
        self.whole_map = False
        self.highlight = 0
        """Cells to point out until the next command."""
        self._repeats = 1
        self._last = Message("")
        self._histories: defaultdict[str, list[str]] = defaultdict(list)

    def say(self, text: str, role: str = "text") -> None:
        for part in filter(None, text.split("\n")):
            self._add(Message(part[:_LONGEST_MESSAGE], role))

    def _add(self, line: Message) -> None:
        self.said += 1
        self._repeats = self._repeats + 1 if line == self._last else 1
        self._last = line
        if self._repeats > 1:
            self.log[-1] = line._replace(text=f"{line.text} x{self._repeats}")
        else:
            self.log.append(line)

    def show(self, topic: Topic) -> None:
        self.topic = topic

    @contextmanager
    def prompting(self, question: str) -> Iterator[None]:
        self.prompt = Prompt(question)
        try:
            yield
        finally:
            self.prompt = None

    def ask_key(self, question: str) -> str:
        with self.prompting(question):
            key = self.key()
        if key in CANCEL:
            raise Cancelled
        return key

    def confirm(self, question: str) -> bool:
        with self.prompting(f"{question} (y/N)"):
            while (key := self.key().lower()) not in ("y", "n", "enter", " ", *CANCEL):
                pass
        agreed = key == "y"
        self.say(f"{question} {'Yes' if agreed else 'No'}.", "muted")
        return agreed

    def ask_line(
        self, question: str, choices: Sequence[str] = (), history: str = "", *, code: bool = False
    ) -> str:
        """Prompts with the same `history` share one. An empty answer cancels."""
        line = LineInput(self._histories[history or question], choices, code=code)
        with self.prompting(question):
            while True:
                offered = line.matches()[:_MOST_OFFERED]
                self.prompt = Prompt(question, line.text, line.caret, tuple(offered))
                key = self.key()
                if key == "enter" and line.text.strip():
                    return line.submit()
                if key == "enter" or key in CANCEL:
                    raise Cancelled
                line.press(key)
