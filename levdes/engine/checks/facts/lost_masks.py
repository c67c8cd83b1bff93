"""A KMASK sees the finished map, so a transform can take its glyphs from under it."""

import re
from itertools import pairwise

from levdes.core.bitboard import selector
from levdes.engine.checks.facts.glyph_flow import shown
from levdes.engine.roll.result import Roll


def lost_mask(roll: Roll, cells: int, flag: str) -> str | None:
    """Advice for cells that lack a mask only because they lost the glyph that has it."""
    gives_flag = re.compile(rf"[=:/]\s*{flag}\b")
    masks = [s for s in roll.steps if s.action == "kmask" and gives_flag.search(s.argument)]
    steps = [step for step in roll.steps if len(step.glyphs) == len(roll.glyphs)] if masks else []
    for before, step in reversed(list(pairwise(steps))):
        for mask in masks:
            had, has = (roll.board.select(s.glyphs, selector(mask.key)) for s in (before, step))
            if lost := cells & had & ~has:
                x, y = roll.board.cells(lost)[0]
                old = before.glyphs[y * roll.width + x :][:1]
                return (
                    f"The KMASK on line {mask.origin.line} is lost: it sees the finished map, and "
                    f"the {step.action.upper()} on line {step.origin.line} replaces {shown(old)}. "
                    "Keep that glyph and define it with KFEAT, or mask what it becomes."
                )
    return None
