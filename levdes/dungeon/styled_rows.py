"""Lines of styled text: what pictures are made of, for the command line and the app alike."""

from itertools import groupby
from typing import NamedTuple

from levdes.dungeon.model import Part


class StyledText(NamedTuple):
    text: str
    role: str = "text"
    """One of: text, muted, heading, link, success, error."""


class StyledRow(NamedTuple):
    spans: tuple[StyledText, ...] = ()
    line: int | None = None
    """The line of the statement that it shows."""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def row(part: Part | None, *spans: StyledText) -> StyledRow:
    runs = groupby((span for span in spans if span.text), key=lambda span: span.role)
    joined = tuple(StyledText("".join(span.text for span in run), role) for role, run in runs)
    return StyledRow(joined, part.statement.at.line if part else None)
