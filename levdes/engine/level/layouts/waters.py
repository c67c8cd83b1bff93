"""Pools, rivers and lakes, of water or of lava."""

from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.level.layouts.pieces import averaged, draw, stairs_of
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH, Level, rectangle

OWN_LIQUID = {"Geh": "lava", "Coc": "deep_water"}
"""The branches in which every pool is of one kind."""
_DRY_BRANCHES = ("Crypt", "Tomb")
_BANKS = rectangle(5, 5, WIDTH - 9, HEIGHT - 9)
_POOL_CORNERS = rectangle(1, 1, WIDTH - 22, HEIGHT - 22)
_POOL_TRIES = 30_000


def draw_pools(level: Level, feature: str, dice: Dice) -> None:
    """Two dozen small pools, as far as there is open floor for them."""
    if level.place.branch in _DRY_BRANCHES:
        return
    floor = level.cells_of("floor") & ~level.mask("vault")
    # A try whose corner has no room for the smallest pool fails anyway, so it is not made.
    roomy = floor & floor >> 1 & floor >> 2 & floor >> 3
    roomy &= roomy >> WIDTH & roomy >> 2 * WIDTH & roomy >> 3 * WIDTH
    corners = BOARD.cells(roomy & _POOL_CORNERS)
    wanted, pools = 20 + averaged(9, 2, dice), 0
    for _ in range(_POOL_TRIES * len(corners) // _POOL_CORNERS.bit_count()):
        left, top = corners[dice.below(len(corners))]
        width, height = (4 + dice.below(9) + dice.below(9) for _ in range(2))
        rect = rectangle(left, top, width, height)
        if rect & floor & ~pools == rect:
            if min(width, height) > 4:
                inside = rectangle(left + 1, top + 1, width - 2, height - 2)
                pools |= _pool(left, top, width, height, dice) & inside
            if not (wanted := wanted - 1):
                break
    draw(level, pools, OWN_LIQUID.get(level.place.branch, feature))


def _pool(left: int, top: int, width: int, height: int, dice: Dice) -> int:
    """Row by row, its banks mostly part in the upper half and close in the lower."""
    cells = 0
    # How far each bank is from its own side of the plot.
    gaps = [2 + dice.below(width), 2 + dice.below(width)]
    for row in range(1, height - 1):
        cells |= rectangle(left + gaps[0], top + row, width + 1 - sum(gaps), 1)
        upper = row < height // 2
        widens = upper or dice.chance(1, 4)
        for side, gap in enumerate(gaps):
            if widens and gap > 1:
                gap -= dice.below(3)
            if gap < width - 1 and (not upper or gap <= 2 or dice.chance(1, 4)):
                gap += dice.below(3)
            gaps[side] = gap
    return cells


def draw_river(level: Level, game: Game, feature: str, dice: Dice) -> None:
    """From west to east, over walls and floor alike. Its narrows can mostly be waded."""
    breadth = dice.between(3, 6)
    top = 10 - breadth + averaged(HEIGHT - 10, 3, dice)
    river = narrows = 0
    for x in range(5, WIDTH - 5):
        top += dice.chance(1, 3) - dice.chance(1, 3)
        breadth = min(max(breadth + dice.below(2) - dice.below(2), 2), 6)
        river |= rectangle(x, top, 1, breadth)
        if breadth == 2 and feature == "deep_water":
            narrows |= sum(rectangle(x, y, 1, 1) for y in (top, top + 1) if dice.chance(1, 2))
    _flood(level, game, river ^ narrows, feature, dice)
    _flood(level, game, narrows, "shallow_water", dice)


def draw_lake(level: Level, game: Game, feature: str, dice: Dice) -> None:
    left, top = 5 + dice.below(WIDTH - 30), 5 + dice.below(HEIGHT - 30)
    right, height = left + dice.between(4, 19), dice.between(8, 19)

    def ripple() -> int:
        return dice.below(2) * dice.below(3) - dice.below(2) * dice.below(3)

    lake = 0
    for row in range(height):
        outwards = 1 if row < height // 2 else -1
        left += ripple() - outwards * dice.below(3)
        right += ripple() + outwards * dice.below(3)
        lake |= rectangle(left, top + row, right - left, 1)
    _flood(level, game, lake, feature, dice)


def _flood(level: Level, game: Game, cells: int, feature: str, dice: Dice) -> None:
    """All but the stairs, and the odd cell that is left as an island."""
    if level.place.branch not in _DRY_BRANCHES:
        cells &= _BANKS & ~stairs_of(level)
        islands = BOARD.bits(cell for cell in BOARD.cells(cells) if not dice.below(200))
        draw(level, cells ^ islands, feature)
