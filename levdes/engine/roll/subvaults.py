"""Fitting a rolled subvault to its parent's key, and merging it in."""

from itertools import filterfalse

from levdes.core.bitboard import Cell, selector
from levdes.core.dice import Dice
from levdes.core.origin import Origin
from levdes.engine.roll.draft import Draft, Inlay, Merged, moved_marker
from levdes.engine.roll.grid import BLANK, INLAID, Grid, cells_by_index
from levdes.engine.roll.orientation import LONGEST_TURNABLE, Orientation
from levdes.engine.roll.summary import SubvaultMask

_OFFERING = bytes.maketrans(b"01", b" .")
# Left to right, and top to bottom. The game looks for the best fit in this order.
_MIRRORS = ((False, False), (True, False), (True, True), (False, True))


def find_box(grid: Grid, key: bytes) -> tuple[Cell, SubvaultMask] | None:
    """The bounding box of a key's cells, and its top left corner."""
    offered, stride = bytes(grid.cells).translate(selector(key)).translate(_OFFERING), grid.width
    if b"." not in offered:
        return None
    top, bottom = offered.index(b".") // stride, offered.rindex(b".") // stride
    rows = [offered[y * stride : (y + 1) * stride] for y in range(top, bottom + 1)]
    left = stride - max(len(row.lstrip()) for row in rows)
    right = max(len(row.rstrip()) for row in rows)
    cells = b"".join(row[left:right] for row in rows)
    return (left, top), SubvaultMask(right - left, len(rows), cells)


def fit(child: Draft, box: SubvaultMask, dice: Dice) -> bool:
    """Turn and mirror a subvault for its box. False if it is too big."""
    grid = child.grid
    fits = grid.width <= box.width and grid.height <= box.height
    fits_turned = grid.width <= box.height and grid.height <= box.width
    can_turn = fits_turned and "no_rotate" not in child.tags
    if not fits and not can_turn:
        return False
    if grid.width == grid.height == 1:
        return True  # No choice would change it, and `check` would try them all.
    if can_turn and (not fits or dice.chance(1, 2, "subvault")):
        _turn(child, dice.chance(1, 2, "subvault"))
    may_mirror = "no_hmirror" not in child.tags, "no_vmirror" not in child.tags
    if (child.grid.width, child.grid.height) == (box.width, box.height):
        _mirror(child, *_best_mirror(child.grid, box, may_mirror, dice))
    else:
        _mirror(child, *(allowed and dice.chance(1, 2, "subvault") for allowed in may_mirror))
    return child.grid.width <= box.width and child.grid.height <= box.height


def _turn(child: Draft, clockwise: bool) -> None:
    if max(child.grid.width, child.grid.height) <= LONGEST_TURNABLE:
        child.rearrange(Orientation(turn=1 if clockwise else -1))


def _mirror(child: Draft, across: bool, down: bool) -> None:
    if across or down:
        child.rearrange(Orientation(across, down))


def _best_mirror(
    grid: Grid, box: SubvaultMask, allowed: tuple[bool, bool], dice: Dice
) -> tuple[bool, bool]:
    """The mirroring that loses the fewest cells; of equals, the next after a random one."""
    blank = selector(b" ")
    closed = grid.board.select(box.cells, blank)
    mirrors = [(across and allowed[0], down and allowed[1]) for across, down in _MIRRORS]
    lost = []
    for across, down in mirrors:
        rows = [row[:: -1 if across else 1] for row in grid.rows()[:: -1 if down else 1]]
        lost.append((closed & ~grid.board.select(b"".join(rows), blank)).bit_count())
    first = dice.below(len(mirrors), "subvault")
    order = [(first + step) % len(mirrors) for step in range(len(mirrors))]
    return mirrors[min(order, key=lost.__getitem__)]


def merge(
    parent: Draft, child: Draft, corner: Cell, box: SubvaultMask, dice: Dice, origin: Origin
) -> None:
    """Fill the key's cells from a fitted subvault. Its blanks leave the parent's glyph."""
    grid = child.grid
    dx = dice.below(box.width - grid.width + 1, "subvault")
    dy = dice.below(box.height - grid.height + 1, "subvault")
    starts = range(dy * box.width + dx, (dy + grid.height) * box.width, box.width or 1)
    offered = b"".join(box.cells[start : start + grid.width] for start in starts)
    own = {glyph: Inlay(glyph, child.legend) for glyph in set(grid.cells)}
    ground, stride = parent.grid.cells, parent.grid.width
    targets = cells_by_index(stride, parent.grid.height)
    shift = (corner[1] + dy) * stride + corner[0] + dx
    covered, filled, inlays = dict[Cell, Cell](), dict[Cell, Cell](), parent.inlays
    for cell, glyph, offer in zip(
        cells_by_index(grid.width, grid.height), grid.cells, offered, strict=True
    ):
        if offer != BLANK:
            index = shift + cell[1] * stride + cell[0]
            covered[cell] = target = targets[index]
            if glyph != BLANK:
                filled[cell], ground[index] = target, INLAID
                inlays[target] = (glyph == INLAID and child.inlays.get(cell)) or own[glyph]
    _merge_markers(parent, child, covered)
    _merge_paints(parent, child, filled)
    source = child.source.file if child.source else ""
    tags = frozenset(child.tags)
    parent.subvaults.append(Merged(child.name, source, tags, origin, filled, child.subvaults))


def _merge_markers(parent: Draft, child: Draft, covered: dict[Cell, Cell]) -> None:
    targets = set(covered.values())
    parent.markers = [m for m in parent.markers if (m.x, m.y) not in targets]
    parent.markers += [
        moved_marker(m, covered[m.x, m.y]) for m in child.markers if (m.x, m.y) in covered
    ]


def _merge_paints(parent: Draft, child: Draft, filled: dict[Cell, Cell]) -> None:
    targets = set(filled.values())
    parent.paints = [
        *(
            p._replace(cells=list(filterfalse(targets.__contains__, p.cells)))
            for p in parent.paints
        ),
        *(p._replace(cells=list(filter(None, map(filled.get, p.cells)))) for p in child.paints),
    ]
