"""What the check of one map found: plain data that can cross to another process."""

from dataclasses import dataclass

from levdes.core.findings import Finding


@dataclass(frozen=True, slots=True)
class MapReport:
    name: str
    file: str
    rolls: int = 0
    approximate: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    variants: int | None = None
    """How many different rolls the map has, if every one of them was checked."""
    withheld: int = 0
    """The faults, style aside, that were found but are silenced, unselected or unwanted hints."""
