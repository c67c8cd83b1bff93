"""A `# levdes: ignore` comment names a rule that does not exist, and so silences nothing.

    # levdes: ignore closets

Use the name in brackets at the end of the finding, here `closet`. A reason can follow in
parentheses.
"""

from collections.abc import Iterator

from levdes.core.errors import did_you_mean
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.checks.facts.silence import silences
from levdes.engine.checks.rules import all_rules


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked, known = map_rolls.checked, all_rules()
    for name, rule, line, column in silences(checked.roller.file):
        if name == checked.name and rule not in known:
            yield Fault(f"there is no rule '{rule}'{did_you_mean(rule, known)}", at=(line, column))


RULE = Rule("unknown-rule", "bad-name", "warning", __doc__, in_map=find)
