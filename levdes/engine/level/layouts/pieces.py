"""The pieces that layouts are drawn with."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from levdes.core.bitboard import Cell
from levdes.core.dice import Dice
from levdes.core.rect import Rect
from levdes.engine.game.game import Game
from levdes.engine.roll.summary import Summary
from levdes.engine.state.level import BOARD, HEIGHT, INSIDE, WIDTH, Level, rectangle

T = TypeVar("T")

Drawing = Callable[[Level, Game, Dice], None]


class LayoutChoice(NamedTuple):
    """What is to fill a level: a map to run, drawings to make, or one and then the other."""

    kind: str
    """The type that `layout_*` tags are matched against."""
    map: Summary | None
    drawings: tuple[Drawing, ...] = ()
    is_own: bool = False
    """Whether it only stands in for the game's."""


WHOLE = Rect.sized(0, 0, WIDTH, HEIGHT)
AREA = WHOLE.shrunk(4)
"""Where our own layouts draw. The margin lets a tunnel pass around whatever is placed inside."""
AREA_CELLS = rectangle(AREA.left, AREA.top, AREA.width, AREA.height)
STAIR_PAIRS = [(f"stone_stairs_down_{n}", f"stone_stairs_up_{n}") for n in ("i", "ii", "iii")]


def draw(level: Level, cells: int, feature: str) -> None:
    """Anywhere but on a vault or the level's edge."""
    level.fill(cells & INSIDE & ~level.mask("vault"), feature)


def stairs_of(level: Level) -> int:
    return level.where(lambda name: name.startswith(("stone_stairs_", "escape_hatch_")))


def danger_of(level: Level, game: Game) -> int:
    """The game's measure of depth, which is 0 on D:1."""
    return game.absolute_depth(level.place) - 1


def weighted(weights: Mapping[T, int], dice: Dice) -> T:
    return list(weights)[dice.weighted(list(weights.values()))]


def averaged(size: int, rolls: int, dice: Dice) -> int:
    """Below `size`, and mostly near half of it."""
    return (dice.below(size) + sum(dice.below(size + 1) for _ in range(rolls - 1))) // rolls


def cells_in(box: Rect) -> int:
    return rectangle(box.left, box.top, box.width, box.height)


def rim_of(box: Rect) -> int:
    return cells_in(box) & ~cells_in(box.shrunk(1))


def sides_of(box: Rect) -> dict[Cell, int]:
    """Each side without its corners, by the step that leads out through it."""
    return {
        (0, -1): rectangle(box.left + 1, box.top, box.width - 2, 1),
        (1, 0): rectangle(box.right, box.top + 1, 1, box.height - 2),
        (0, 1): rectangle(box.left + 1, box.bottom, box.width - 2, 1),
        (-1, 0): rectangle(box.left, box.top + 1, 1, box.height - 2),
    }


def box_within(area: Rect, width: int, height: int, dice: Dice) -> Rect:
    left = area.left + dice.below(area.width - width + 1)
    return Rect.sized(left, area.top + dice.below(area.height - height + 1), width, height)


def oval(box: Rect, roundness: float = 2.0) -> int:
    """A diamond at roundness 1, an ellipse at 2, and nearer to the box above that."""
    cells = 0
    for row in range(box.height):
        rise = abs((2 * row + 1) / box.height - 1)
        inset = round(box.width / 2 * (1 - (1 - rise**roundness) ** (1 / roundness)))
        cells |= rectangle(box.left + inset, box.top + row, box.width - 2 * inset, 1)
    return cells


def speckle(percent: int, dice: Dice) -> int:
    """Each cell of the level, with this chance."""
    return int(dice.glyphs(b"10", (percent, 100 - percent), WIDTH * HEIGHT), 2)


def doorways(openings: int, floor: int) -> int:
    """The openings that have wall on two opposite sides."""
    wall = BOARD.all ^ floor
    return openings & floor & (wall << 1 & wall >> 1 | wall << WIDTH & wall >> WIDTH)
