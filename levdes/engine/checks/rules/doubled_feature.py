"""A roll has two entrances to one branch, or two of one rune or gem.

The game has one of each, and removes neither copy. The usual cause is a glyph that is drawn in
several spots and never thinned out, or one that a SHUFFLE swaps with a commoner glyph.

    KFEAT: O = enter_lair
    MAP
    .O.O.
    ENDMAP

Keep one: `NSUBST: O = 1:O / *:.`
"""

from collections import defaultdict
from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import BRANCH_ENTRY, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule

_FIX = "Keep one, with NSUBST."


def find(geometry: RollGeometry) -> Iterator[Fault]:
    if not geometry.checked.in_main_game or not (geometry.roll.features or geometry.roll.items):
        return
    entrances: defaultdict[str, int] = defaultdict(int)
    for cell in geometry.board.cells(geometry.where(BRANCH_ENTRY) & ~geometry.mimics):
        entrances[geometry.roll.feature_at(*cell)] |= geometry.board.bit(cell)
    for feature, cells in entrances.items():
        if cells.bit_count() > 1:
            yield Fault(f"{feature} is on {{cells}}, and a branch has one entrance", _FIX, cells)
    # Subvaults settle among themselves which of them has the rune.
    if geometry.runes and (runes := geometry.runes & ~geometry.inlaid).bit_count() > 1:
        yield Fault("the rune is on {cells}", _FIX, runes)
    found = (item for item in geometry.roll.items if item.spec.name in geometry.game.gems)
    real = [(item.x, item.y) for item in found if ("mimic", "") not in item.spec.modifiers]
    if len(real) > 1 and (gems := geometry.board.bits(real)).bit_count() > 1:
        yield Fault("the gem is on {cells}", _FIX, gems)


RULE = Rule("doubled-feature", "logic", "warning", __doc__, in_roll=find)
