"""What is noted while a map runs."""

from dataclasses import dataclass, field

from levdes.core.findings import Finding

UNKNOWABLE = "unknowable"
"""In `asked`: something was asked whose answers cannot all be tried, so nothing can be proved."""
BRANCH_QUESTIONS = frozenset(["you.branch", "you.in_branch"])
PLACE_QUESTIONS = BRANCH_QUESTIONS.union(
    "you.where you.at_branch_bottom you.depth you.subdepth you.absdepth you.depth_fraction".split()
)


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
