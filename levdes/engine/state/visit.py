"""The one who walks a level, as Lua sees them. While maps are only being rolled there is none."""

from collections import deque
from pathlib import PurePath
from typing import Protocol

from levdes.core.bitboard import Cell
from levdes.core.findings import Finding

_MOST_UNHEARD = 20


def located(finding: Finding) -> str:
    """A finding in one line, for the message log."""
    return f"{PurePath(finding.file).name}:{finding.line}: {finding.message}"


class Visitor(Protocol):
    position: Cell
    turn: int
    gold: int
    runes: int
    taking_stairs: bool

    def sees(self, cell: Cell) -> bool: ...
    def can_stand(self, cell: Cell) -> bool: ...
    def move_to(self, cell: Cell) -> None: ...
    def say(self, text: str, role: str) -> None: ...
    def confirm(self, question: str) -> bool: ...


class Visit:
    def __init__(self) -> None:
        self.visitor: Visitor | None = None
        self.spoken = 0
        """How many messages Lua has given."""
        self.asking = False
        """Lua is waiting for an answer, and cannot be entered again until it has one."""
        self._unheard: deque[tuple[str, str]] = deque(maxlen=_MOST_UNHEARD)

    def begin(self, visitor: Visitor) -> None:
        """What the first level's maps said while it was built is heard now."""
        self.visitor = visitor
        while self._unheard:
            visitor.say(*self._unheard.popleft())

    def say(self, text: str, role: str) -> None:
        self.spoken += 1
        if self.visitor:
            self.visitor.say(text, role)
        else:
            self._unheard.append((text, role))

    def confirm(self, question: str) -> bool:
        self.asking = True
        try:
            return bool(self.visitor and self.visitor.confirm(question))
        finally:
            self.asking = False
