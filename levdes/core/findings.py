"""Diagnostics as data. They are formatted elsewhere."""

from dataclasses import dataclass
from typing import Literal

from levdes.core.edits import Edit

Severity = Literal["error", "warning", "hint"]
Family = Literal[
    "syntax",
    "lua-error",
    "bad-name",
    "undefined-glyph",
    "unused-definition",
    "closet",
    "disconnected",
    "no-exit",
    "never-placed",
    "habitat",
    "logic",
    "style",
]

_LONGEST_MESSAGE = 1000
_CUT = "... (the rest is left out)"


def shortened(message: str) -> str:
    """A message that quotes a user's text can be of any length."""
    if len(message) <= _LONGEST_MESSAGE:
        return message
    return message[: _LONGEST_MESSAGE - len(_CUT)] + _CUT


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One fault in a file. Lines and columns count from 1, cells from 0."""

    file: str
    line: int
    column: int = 1
    rule: str
    family: Family
    severity: Severity
    message: str
    fix: str | None = None
    map: str | None = None
    place: str | None = None
    seed: str | None = None
    rate: float | None = None
    cells: tuple[tuple[int, int], ...] | None = None
    picture: tuple[str, ...] | None = None
    """The rows of the roll that `cells` refer to."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", shortened(self.message))
        object.__setattr__(self, "fix", self.fix and shortened(self.fix))

    end_line: int | None = None
    end_column: int | None = None
    """Just past the text at fault."""
    edit: Edit | None = None
    """What mends it, where that is certain."""
    map_file: str | None = None
    """The file of `map`, if the fault lies in another: that of a subvault, say."""
