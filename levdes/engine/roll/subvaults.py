"""Fitting a rolled subvault to its parent's key, and merging it in."""

from levdes.core.bitboard import Cell, selector
from levdes.core.dice import Dice
from levdes.core.origin import Origin
from levdes.engine.roll.draft import Draft, Inlay, Merged, moved_marker
from levdes.engine.roll.grid import BLANK, INLAID, Grid
from levdes.engine.roll.summary import SubvaultMask

_LONGEST_TURNED_SIDE = 70
# Left to right, and top to bottom. The game looks for the best fit in this order.
_MIRRORS = ((False, False), (True, False), (True, True), (False, True))


def find_box(grid: Grid, key: bytes) -> tuple[Cell, SubvaultMask] | None:
    """The bounding box of a key's cells, and its top left corner."""
    cells = grid.find(key)
    if not cells:
        return None
    left, top = min(x for x, _ in cells), cells[0][1]
    width, height = max(x for x, _ in cells) - left + 1, cells[-1][1] - top + 1
    offered = bytearray(b" " * (width * height))
    for x, y in cells:
        offered[(y - top) * width + x - left] = ord(".")
    return (left, top), SubvaultMask(width, height, bytes(offered))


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
    width, height = child.grid.width, child.grid.height
    if max(width, height) > _LONGEST_TURNED_SIDE:
        return
    if clockwise:
        child.rearrange(height, width, lambda cell: (height - 1 - cell[1], cell[0]))
    else:
        child.rearrange(height, width, lambda cell: (cell[1], width - 1 - cell[0]))


def _mirror(child: Draft, across: bool, down: bool) -> None:
    width, height = child.grid.width, child.grid.height

    def move(cell: Cell) -> Cell:
        x, y = cell
        return (width - 1 - x if across else x, height - 1 - y if down else y)

    if across or down:
        child.rearrange(width, height, move)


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
    covered = {
        (x, y): (corner[0] + dx + x, corner[1] + dy + y)
        for y in range(grid.height)
        for x in range(grid.width)
        if box.cells[(dy + y) * box.width + dx + x] != BLANK
    }
    filled = {cell: target for cell, target in covered.items() if grid[cell] != BLANK}
    for cell, target in filled.items():
        own = Inlay(grid[cell], child.legend)
        parent.inlays[target] = child.inlays.get(cell, own) if own.glyph == INLAID else own
        parent.grid[target] = INLAID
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
        *(p._replace(cells=[c for c in p.cells if c not in targets]) for p in parent.paints),
        *(p._replace(cells=[filled[c] for c in p.cells if c in filled]) for p in child.paints),
    ]
