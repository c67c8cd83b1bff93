"""FTILE misses a tree, a statue or the like that stands amid the floor that it covers.

The floor shows under these, so each stands on a square of the level's own floor.

    FTILE: . = floor_grass
    MAP
    ...
    .t.
    ...
    ENDMAP

Add the glyph to the FTILE. A cell is reported when it has three or more neighbours of floor, and
all of them have an FTILE.
"""

from collections.abc import Iterator

from levdes.core.bitboard import selector
from levdes.engine.checks.facts.map_rolls import MapRolls
from levdes.engine.checks.facts.rule import Fault, Rule
from levdes.engine.checks.facts.tiled_roll import tiled_roll
from levdes.engine.roll.result import OUTSIDE

_ON_THE_FLOOR = ("tree", "statue", "fountain", "altar", "arch")
_FEWEST_NEIGHBOURS = 3


def find(map_rolls: MapRolls) -> Iterator[Fault]:
    checked = map_rolls.checked
    steps = [step for run in map_rolls.runs for step in run if step.action == "ftile"]
    at = next(filter(None, map(checked.position_of_step, steps)), None)
    if not at:
        return
    roll = tiled_roll(map_rolls)
    board = roll.board
    tiled = board.bits(cell for cell, layers in roll.tiles.items() if "ftile" in layers)
    kinds = [checked.game.feature(n).kind if n != OUTSIDE else "" for n in roll.palette]
    plain = bytes(code for code, name in enumerate(roll.palette) if name == "floor")
    floor = board.select(roll.ground, selector(plain))
    standing = bytes(code for code, kind in enumerate(kinds) if kind in _ON_THE_FLOOR)
    missed = []
    for cell in board.cells(board.select(roll.ground, selector(standing)) & ~tiled):
        around = board.grow(board.bit(cell)) & floor
        if around.bit_count() >= _FEWEST_NEIGHBOURS and not around & ~tiled:
            missed.append(cell)
    if missed:
        glyphs = "".join(sorted({roll.glyph_at(*cell) for cell in missed}))
        yield Fault(
            f"FTILE covers the floor around {{cells}} of '{glyphs}', but not the floor under them",
            f"Add '{glyphs}' to its key.",
            board.bits(missed),
            at=at,
        )


RULE = Rule("ftile-gap", "style", "hint", __doc__, in_map=find)
