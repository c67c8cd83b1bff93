"""SUBST, NSUBST, SHUFFLE and CLEAR."""

from array import array

from levdes.core.dice import Dice
from levdes.engine.roll.grid import CellList, Grid, find_all, replacing
from levdes.engine.specs.transform_specs import Replacement, Substitution


def subst(grid: Grid, spec: Substitution, dice: Dice) -> None:
    replacement = spec.terms[0]
    marked = grid.cells.translate(replacing(spec.key, b"\0"))
    if 0 not in marked:
        return
    if replacement.fixed or len(replacement.glyphs) == 1:
        grid.cells = marked.replace(b"\0", _one_glyph(replacement, dice))
        return
    cells = grid.find(spec.key) if dice.watched else ()
    drawn = dice.glyphs(replacement.glyphs, replacement.weights, marked.count(0), cells)
    # Formatting deals the glyphs out to their cells at C speed.
    grid.cells = marked.replace(b"%", b"%%").replace(b"\0", b"%c") % tuple(drawn)


def nsubst(grid: Grid, spec: Substitution, dice: Dice) -> None:
    left = array("H", find_all(grid.cells, spec.key))
    for term in spec.terms:
        if not left:
            return
        if term.count is None or term.count >= len(left):
            taken, left = list(left), left[:0]
        elif dice.watched:
            taken = [_take_cell(grid, left, dice) for _ in range(term.count)]
        else:
            taken = [left.pop(dice.below(len(left))) for _ in range(term.count)]
        if term.fixed:
            drawn = _one_glyph(term, dice) * len(taken)
        else:
            cells = grid.cells_at(taken) if dice.watched else ()
            drawn = dice.glyphs(term.glyphs, term.weights, len(taken), cells)
        glyphs = grid.cells
        for index, glyph in zip(taken, drawn, strict=True):
            glyphs[index] = glyph


def shuffle(grid: Grid, blocks: tuple[bytes, ...], dice: Dice) -> None:
    shuffled = list(blocks)
    dice.shuffle(shuffled, "shuffle")
    grid.cells = grid.cells.translate(bytes.maketrans(_backwards(blocks), _backwards(shuffled)))


def clear(grid: Grid, glyphs: bytes) -> None:
    grid.cells = grid.cells.translate(replacing(glyphs, b" "))


def _backwards(blocks: tuple[bytes, ...] | list[bytes]) -> bytes:
    """Of a repeated glyph the game heeds the first, and `maketrans` the last."""
    return b"".join(blocks)[::-1]


def _one_glyph(replacement: Replacement, dice: Dice) -> bytes:
    index = dice.weighted(replacement.weights, "subst", replacement.glyphs.decode("latin-1"))
    return replacement.glyphs[index : index + 1]


def _take_cell(grid: Grid, left: "array[int]", dice: Dice) -> int:
    return left.pop(dice.below(len(left), "nsubst", CellList(grid, left[:])))
