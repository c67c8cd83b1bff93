"""A roll has two entrances to one branch, or two of one rune.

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

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import BRANCH_ENTRY, Scene

_FIX = "Keep one, with NSUBST."


def find(scene: Scene) -> Iterator[Fault]:
    if not scene.subject.in_main_game or not (scene.roll.features or scene.roll.items):
        return
    entrances: defaultdict[str, int] = defaultdict(int)
    for cell in scene.board.cells(scene.where(BRANCH_ENTRY) & ~scene.mimics):
        entrances[scene.roll.feature_at(*cell)] |= scene.board.bit(cell)
    for feature, cells in entrances.items():
        if cells.bit_count() > 1:
            yield Fault(f"{feature} is on {{cells}}, and a branch has one entrance", _FIX, cells)
    # Subvaults settle among themselves which of them has the rune.
    if scene.runes and (runes := scene.runes & ~scene.inlaid).bit_count() > 1:
        yield Fault("the rune is on {cells}", _FIX, runes)


RULE = Rule("doubled-feature", "logic", "warning", __doc__, in_roll=find)
