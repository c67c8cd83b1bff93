"""A feature is put on a level where it cannot work.

A shaft needs a level below it, in a branch that is joined to the dungeon: elsewhere the game shows
the player an error, and leaves floor. A branch's entrance belongs in that branch's parent.

    DEPTH: D:6-
    KFEAT: ^ = shaft trap

Keep the map off such levels (`DEPTH: D:6-, !D:$`), or choose the feature in Lua.
"""

from collections.abc import Iterator

from levdes.engine.checks.rule import Fault, Rule
from levdes.engine.checks.scene import BRANCH_ENTRY, Scene


def find(scene: Scene) -> Iterator[Fault]:
    subject, branch, features = scene.subject, scene.branch, scene.roll.features
    if not features or not branch or not subject.in_main_game or not subject.states_its_places:
        return
    if subject.is_last_level(scene.place):
        shafts = (c for c, spec in features.items() if "shaft" in spec.trap + spec.feature)
        if cells := scene.board.bits(shafts):
            fix = "Keep the map off this level, or use another feature there."
            yield Fault("a shaft is put on a level with none below it", fix, cells)
    for cell in scene.board.cells(scene.where(BRANCH_ENTRY) & ~scene.mimics):
        feature = scene.roll.feature_at(*cell)
        for inner in scene.game.branches.values():
            is_fixed = inner.parent and inner.name != "Hell"  # it leads back to wherever one was
            if inner.entry_feature == feature and is_fixed and inner.parent != branch.name:
                message = f"the entrance to {inner.name} belongs in {inner.parent}"
                yield Fault(message, "Correct the feature, or the DEPTH.", scene.board.bit(cell))


RULE = Rule("misplaced-feature", "logic", "warning", __doc__, in_roll=find)
