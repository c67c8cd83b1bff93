"""A vault that is only part of a level sets the look of all of it.

LFLOORCOL, LROCKCOL, LFLOORTILE and LROCKTILE belong in portal vaults and other whole levels.

    LFLOORCOL: red

For the vault's own cells, write `COLOUR: . = red`.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.survey import Survey


def find(survey: Survey) -> Iterator[Fault]:
    subject = survey.subject
    if subject.summary.orient == "encompass" or subject.summary.place or not subject.stands_alone:
        return
    for header in subject.source.headers("LFLOORCOL", "LROCKCOL", "LFLOORTILE", "LROCKTILE"):
        message = f"{header.keyword} changes the whole level, not just this vault"
        yield Fault(message, "Use COLOUR, FTILE or RTILE.", at=(header.line, 1))


RULE = Rule("level-wide-look", "style", "hint", __doc__, in_map=find)
