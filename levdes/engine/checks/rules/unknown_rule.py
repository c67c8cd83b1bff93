"""A `# levdes: ignore` comment names a rule that does not exist, and so silences nothing.

    # levdes: ignore closets

Use the name in brackets at the end of the finding, here `closet`. A reason can follow in
parentheses.
"""

from collections.abc import Iterator

from levdes.engine.checks.registry import all_rules
from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.silence import silences
from levdes.engine.checks.survey import Survey
from levdes.errors import did_you_mean


def find(survey: Survey) -> Iterator[Fault]:
    subject, known = survey.subject, all_rules()
    for name, rule, line, column in silences(subject.roller.file):
        if name == subject.name and rule not in known:
            yield Fault(f"there is no rule '{rule}'{did_you_mean(rule, known)}", at=(line, column))


RULE = Rule("unknown-rule", "bad-name", "warning", __doc__, in_map=find)
