"""A feature is put on a level where it cannot work.

A shaft needs a level below it, in a branch that is joined to the dungeon: elsewhere the game shows
the player an error, and leaves floor. A branch's entrance belongs in that branch's parent.

    DEPTH: D:6-
    KFEAT: ^ = shaft trap

Keep the map off such levels (`DEPTH: D:6-, !D:$`), or choose the feature in Lua.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import BRANCH_ENTRY, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    checked, branch, features = geometry.checked, geometry.branch, geometry.roll.features
    if not features or not branch or not checked.in_main_game or not checked.states_its_places:
        return
    if checked.is_last_level(geometry.place):
        shafts = (c for c, spec in features.items() if "shaft" in spec.trap + spec.feature)
        if cells := geometry.board.bits(shafts):
            fix = "Keep the map off this level, or use another feature there."
            yield Fault("a shaft is put on a level with none below it", fix, cells)
    for cell in geometry.board.cells(geometry.where(BRANCH_ENTRY) & ~geometry.mimics):
        feature = geometry.roll.feature_at(*cell)
        for inner in geometry.game.branches.values():
            is_fixed = inner.parent and inner.name != "Hell"  # it leads back to wherever one was
            if inner.entry_feature == feature and is_fixed and inner.parent != branch.name:
                message = f"the entrance to {inner.name} belongs in {inner.parent}"
                yield Fault(message, "Correct the feature, or the DEPTH.", geometry.board.bit(cell))


RULE = Rule("misplaced-feature", "logic", "warning", __doc__, in_roll=find)
