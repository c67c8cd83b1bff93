"""A line of a source file."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Origin:
    """The source line that put something in a roll."""

    file: str
    line: int


NOWHERE = Origin("", 0)
