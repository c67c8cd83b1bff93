"""Layouts with ragged edges."""

from levdes.core.dice import Dice
from levdes.engine.level.layouts.pieces import (
    AREA,
    Sketch,
    blobs,
    box_within,
    oval,
    smooth,
    speckle,
)
from levdes.engine.state.level import BOARD, INSIDE


def open_caves(dice: Dice) -> Sketch:
    return {".": blobs(55, 4, dice, oval(AREA, 4.0))}


def narrow_caves(dice: Dice) -> Sketch:
    return {".": blobs(49, 2, dice, oval(AREA, 3.0))}


def forest(dice: Dice) -> Sketch:
    return {"t": INSIDE, ".": blobs(56, 3, dice) & ~speckle(4, dice)}


def swamp(dice: Dice) -> Sketch:
    ground = blobs(57, 3, dice)
    pools = blobs(48, 3, dice) & ground
    return {"t": INSIDE, ".": ground, "W": pools, "w": pools & ~BOARD.grow(BOARD.all ^ pools)}


def shoals(dice: Dice) -> Sketch:
    """Islands in shallows, with the deep sea around them."""
    islands = 0
    for _ in range(dice.between(14, 20)):
        islands |= oval(box_within(AREA.grown(-3), dice.between(8, 18), dice.between(7, 15), dice))
    land = smooth(BOARD.grow(islands) & speckle(72, dice), 2)
    shore = BOARD.grow_orthogonally(BOARD.grow(land))
    return {"w": INSIDE, "W": shore & INSIDE, ".": land}


def abyss(dice: Dice) -> Sketch:
    """Open ground strewn with scraps of every kind of wall."""
    sketch = {".": AREA.cells, "x": blobs(42, 1, dice) | speckle(6, dice) & AREA.cells}
    for glyph, percent in (("c", 30), ("v", 22), ("b", 20), ("w", 28), ("l", 24)):
        sketch[glyph] = blobs(percent, 2, dice)
    return sketch
