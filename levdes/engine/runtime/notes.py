"""What is noted while a map runs."""

from dataclasses import dataclass, field

from levdes.core.findings import Finding


@dataclass(slots=True)
class Notes:
    problems: list[Finding] = field(default_factory=list)
    approximate: dict[str, None] = field(default_factory=dict)
    """What levdes could not honour, in the order met."""
    asked: set[str] = field(default_factory=set)
    """The natives about the player and the place that were called."""

    def add(self, other: "Notes") -> None:
        self.problems += other.problems
        self.approximate |= other.approximate
