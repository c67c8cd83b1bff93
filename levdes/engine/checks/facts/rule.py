"""What a rule is, and what it reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from levdes.core.findings import Family, Finding, Severity

if TYPE_CHECKING:
    from levdes.engine.checks.facts.geometry import RollGeometry
    from levdes.engine.checks.facts.map_rolls import MapRolls
    from levdes.engine.maps.roller import Roller

TOO_RARE = 1e-6


@dataclass(frozen=True, slots=True)
class Fault:
    """What a rule sees. The checker adds the place, the seed and the rate."""

    message: str
    """`{cells}` stands for their number: one roll's faults with one message are reported as one."""
    fix: str | None = None
    cells: int = 0
    """A bitboard."""
    at: tuple[int, int] | None = None
    """Line and column; by default those of the first cell, or else of the map's name."""
    severity: Severity | None = None
    """Where it is not the rule's own."""
    meant_from: float | None = None
    """The rate from which the author must have seen it, and so is taken to mean it."""
    matters_from: float = TOO_RARE
    """The rate below which it is only a hint, unless it is on the same cells in every roll."""


@dataclass(frozen=True, slots=True)
class Rule:
    """With neither function, a rule is raised by the parser or the roller."""

    name: str
    family: Family
    severity: Severity
    help: str
    in_roll: Callable[["RollGeometry"], Iterable[Fault]] | None = None
    in_map: Callable[["MapRolls"], Iterable[Fault]] | None = None
    """Runs once, after all the rolls."""
    in_file: Callable[["Roller"], Iterable[Fault]] | None = None
    """For the Lua that stands above the file's maps."""
    excused: Callable[["MapRolls"], Iterable[str]] | None = None
    """The messages of `in_roll` that the other rolls show to be no fault."""

    measure: Callable[["RollGeometry", Fault], tuple[Fault, float]] | None = None
    """For a fault that only some levels bear out: what to report, and the share that do.

    It is slow, and so is asked only of the roll that a finding shows.
    """

    def finding(self, fault: Fault, file: str, name: str | None, at: tuple[int, int]) -> Finding:
        line, column = fault.at or at
        count = fault.cells.bit_count()
        return Finding(
            file=file,
            line=line,
            column=column,
            rule=self.name,
            family=self.family,
            severity=fault.severity or self.severity,
            message=fault.message.replace("{cells}", f"{count} cell{'s' * (count != 1)}"),
            fix=fault.fix,
            map=name,
        )
