"""A MONS or ITEM entry is never placed.

MONS entries fill the glyphs `1` to `7` in order, and ITEM entries `d` to `k`. An entry is lost if
its glyph is never on the finished map, if a KFEAT, KMONS or KITEM takes the glyph over, or if it is
past the last slot.

    MONS:  orc, ogre
    KFEAT: 2 = shallow_water

Draw the glyph, or give it its monster with KMONS: `KMONS: 2 = ogre`. It is only a hint if the map
has no monster or item drawn yet.
"""

from collections.abc import Iterator

from levdes.core.findings import Severity
from levdes.engine.checks.facts.glyph_flow import DEFINITIONS, SLOTS, Flow, borrowed_glyphs, shown
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.roll.legend import ITEM_SLOTS, MONSTER_SLOTS
from levdes.engine.roll.result import Step

_KEYED = {"mons": "KMONS", "item": "KITEM"}


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    fates: dict[tuple[int, bytes], list[tuple[Step, str | None]]] = {}
    for flow in map_rolls.flows:
        for step in flow.steps:
            if step.action in SLOTS and step.argument.strip() != "nothing":
                fate = step, _why_lost(step, flow)
                fates.setdefault((step.origin.line, step.key), []).append(fate)
    for runs in fates.values():
        step, why = runs[0]
        at = checked.position_of_step(step)
        if at and all(reason for _, reason in runs):
            name = " ".join(step.argument.split())
            name = name if len(name) <= 40 else f"{name[:37]}..."
            fix = f"Draw its glyph, give it one with {_KEYED[step.action]}, or delete it."
            severity: Severity | None = "hint" if step.key and _is_unfurnished(map_rolls) else None
            yield Fault(f"'{name}' is never placed: {why}", fix, at=at, severity=severity)


def _is_unfurnished(map_rolls: MapRolls) -> bool:
    drawn = b"".join(row.glyphs for row in map_rolls.checked.source.rows)
    has_slots = any(glyph in drawn for glyph in MONSTER_SLOTS + ITEM_SLOTS)
    return not has_slots and not any(roll.monsters or roll.items for roll in map_rolls.built)


def _why_lost(slot: Step, flow: Flow) -> str | None:
    if not slot.key:
        return f"{slot.action.upper()} has only {7 if slot.action == 'mons' else 8} slots"
    if any(slot.key in borrowed_glyphs(step) for step in flow.steps):
        return None
    if slot.key[0] not in flow.final:
        return f"the finished map never has a {shown(slot.key)}"
    for step in flow.steps:
        if step.action in DEFINITIONS and slot.key in step.key:
            return f"a {step.action.upper()} takes {shown(slot.key)} over"
    return None


RULE = Rule("unused-slot", "unused-definition", "warning", __doc__, in_map=find)
