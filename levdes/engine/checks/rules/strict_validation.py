"""The map's validation refuses nearly every roll.

The game tries a map 25 times and then gives up on it, which can cost the whole level. A map that
passes less than one try in ten fails altogether at least 7% of the time.

    SUBST: ? = x:50 .
    validate {{ return glyphs_connected('{', '}') }}

Make good rolls likelier, for instance by keeping one path open with NSUBST.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.survey import Survey

_LEAST_PASSING = 0.1


def find(survey: Survey) -> Iterator[Fault]:
    if survey.passing is None or survey.passing >= _LEAST_PASSING:
        return
    blocks = survey.subject.source.lua("validate")
    how = f"passes only 1 try in {round(1 / survey.passing)}" if survey.passing else "never passes"
    yield Fault(
        f"validation {how}, and the game gives up on the map after 25",
        "Make good rolls likelier, or ask for less.",
        at=(blocks[0].line, 1) if blocks else None,
    )


RULE = Rule("strict-validation", "never-placed", "warning", __doc__, in_map=find)
