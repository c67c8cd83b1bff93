"""Diagnostics as data. They are formatted elsewhere."""

from dataclasses import dataclass
from typing import Literal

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
