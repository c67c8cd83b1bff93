"""A runed door can be walked around.

A runed door promises that what is behind it stays there until the player opens it. Monsters move
diagonally too, so one open corner breaks the promise.

    MAP
    .nnn..
    .n1.n.
    .n...n
    .n=nn.
    ENDMAP

Close the gap, or use a plain door.
"""

from collections.abc import Iterator

from levdes.engine.checks.facts.geometry import DOOR, RollGeometry
from levdes.engine.checks.facts.rule import Fault, Rule


def find(geometry: RollGeometry) -> Iterator[Fault]:
    roll, board = geometry.roll, geometry.board
    if not roll.monsters or not any(name.startswith("runed") for name in roll.palette):
        return
    doors = board.cells(geometry.where(DOOR))
    runed = board.bits(cell for cell in doors if roll.feature_at(*cell).startswith("runed"))
    # A subvault's blanks are its parent's to fill, and are mostly walls. So is all that lies
    # around a room that some script places.
    has_parent = bool(geometry.checked.parents)
    is_piece = has_parent or geometry.checked.is_piece
    edge = board.border if has_parent else 0 if is_piece else geometry.rim
    ground = geometry.walkable & ~runed
    monsters = board.bits((monster.x, monster.y) for monster in roll.monsters)
    for gate in board.zones(runed):
        beside = board.grow(gate) & ground
        sides = list(board.zones(beside & board.grow_orthogonally(gate)))
        if gate & edge and sides and not is_piece:
            sides.append(edge & ground)
        if len(sides) < 2:
            continue
        around = board.flood(sides[0], ground)
        around |= board.flood(edge, ground) if around & edge else 0
        if around & monsters and all(side & around for side in sides):
            message = "this runed door shuts nothing in: there is a way around it"
            yield Fault(message, "Close the gap, or use a plain door.", gate)


RULE = Rule("leaky-runed-door", "logic", "hint", __doc__, in_roll=find)
