"""A line names a glyph that is never on the map when the line applies.

SUBST, NSUBST, SHUFFLE, COLOUR, the tiles, KPROP and MARKER see the glyphs as they are at that line.
KFEAT, KMONS, KITEM and KMASK see the finished map. So this KPROP comes too late:

    SUBST: ' = .
    KPROP: ' = no_tele_into

Move the line, correct its glyph, or delete it. Lines in shared helper functions are not reported.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.glyph_flow import SLOTS, shown
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.roll.result import Step


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    if checked.is_layout:
        return
    headers = {n for h in checked.source.headers() for n in range(h.line, h.last_line + 1)}
    idle: dict[tuple[int, bytes], Step] = {}
    used, ever = set(), set[int]()
    for flow in map_rolls.flows:
        for step, glyphs in flow.met():
            ever |= glyphs
            if not glyphs.isdisjoint(step.key):
                used.add(_identity(step, headers))
            elif step.action not in SLOTS and checked.position_of_step(step):
                idle.setdefault(_identity(step, headers), step)
    for step in (step for identity, step in idle.items() if identity not in used):
        header, key = step.action.removeprefix("lua_").upper(), shown(step.key)
        if ever.isdisjoint(step.key):
            message = f"this {header} never applies: the map has no {key}"
            fix = "Correct the glyph, or delete the line."
        else:
            message = f"this {header} never applies: no {key} is on the map at that point"
            fix = (
                "KFEAT, KMONS, KITEM and KMASK see the finished map; the rest, that at their line."
            )
        yield Fault(message, fix, at=checked.position_of_step(step))


def _identity(step: Step, headers: set[int]) -> tuple[int, bytes]:
    """A header can hold several definitions; a line of Lua is one, whatever keys it loops over."""
    return step.origin.line, step.key if step.origin.line in headers else b""


RULE = Rule("unused-definition", "unused-definition", "warning", __doc__, in_map=find)
