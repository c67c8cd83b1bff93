"""A DEPTH range names no branch.

A bare range counts from the top of the dungeon, and matches every branch that is so deep.

    DEPTH: 10-15

Name the branches: `DEPTH: D:10-15, Lair`.
"""

import re
from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.survey import Survey


def find(survey: Survey) -> Iterator[Fault]:
    subject = survey.subject
    if not subject.game.era.place_ranges:  # in old games it is the usual form
        return
    for header in subject.source.headers("DEPTH"):
        for bare in re.finditer(r"(?:^|,)\s*(\d[\d-]*)\s*(?=,|$)", header.value):
            yield Fault(
                f"{bare[1]} names no branch, so it matches that depth in all of them",
                f"Write D:{bare[1]}, or name the branches.",
                at=header.locate(bare.start(1)),
            )


RULE = Rule("branchless-depth", "style", "hint", __doc__, in_map=find)
