"""What `diff` found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from levdes.core.bitboard import Cell
from levdes.core.findings import Finding
from levdes.engine.changes.change import Comparison
from levdes.pictures.picture import Picture

DiffStatus = Literal["added", "removed", "renamed", "changed", "same"]


@dataclass(frozen=True, slots=True)
class LitRoll:
    """A roll of one version, and the cells that changed."""

    picture: Picture
    cells: frozenset[Cell]
    place: str
    png: bytes | None = None
    """In the game's tiles, if they were asked for and there are any."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MapDiff:
    name: str
    file: str
    line: int
    status: DiffStatus
    old_name: str | None = None
    old_file: str | None = None
    through: tuple[str, ...] = ()
    """What changed it from outside its own text."""
    comparison: Comparison = field(default_factory=Comparison)
    before: LitRoll | None = None
    after: LitRoll | None = None
    new_findings: tuple[Finding, ...] = ()
    fixed_findings: tuple[Finding, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class DiffResult:
    old_label: str
    new_label: str
    maps: list[MapDiff]
    new_findings: list[Finding]
    fixed_findings: list[Finding]
    """Their lines are those of the old version."""
    files: int = 0
    unaffected: int = 0
    """The maps that the change could have reached, but that roll as they did."""
    notes: tuple[str, ...] = ()
    sources: Mapping[str, str] = field(default_factory=dict)
    """The new text of the files that changed."""
