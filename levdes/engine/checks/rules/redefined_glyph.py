"""A KFEAT, KMONS or KITEM is always replaced by a later one for the same glyph.

A second KITEM does not add to the first.

    KITEM: d = dagger
    KITEM: d = robe

To place both, write `KITEM: d = dagger, robe`. Otherwise correct one of the glyphs.
"""

from collections.abc import Iterator

from levdes.core.origin import Origin
from levdes.engine.checks.facts.glyph_flow import DEFINITIONS, shown
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.roll.result import Step


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    replaced: dict[Origin, tuple[Step, Step]] = {}
    lasting = set()
    for steps in map_rolls.runs:
        defining = [step for step in steps if step.action in DEFINITIONS]
        last = {(step.action, glyph): step for step in defining for glyph in step.key}
        lasting |= {step.origin for step in last.values()}
        replaced |= {step.origin: (step, last[step.action, step.key[0]]) for step in defining}
    for origin, (step, later) in replaced.items():
        at = checked.position_of_step(step)
        if at and origin not in lasting and step.argument.split() != later.argument.split():
            own = checked.position_of_step(later)
            other = f"the one on line {later.origin.line}" if own else "one in a helper"
            message = f"this {step.action.upper()} for {shown(step.key)} is replaced by {other}"
            yield Fault(message, "Merge the two, or correct a glyph.", at=at)


RULE = Rule("redefined-glyph", "unused-definition", "warning", __doc__, in_map=find)
