"""Where a roll meets the rest of a level. Cells are bitboards of the roll's own board."""

from functools import lru_cache, reduce
from operator import or_

from levdes.core.bitboard import Board, selector
from levdes.core.dice import Dice
from levdes.engine.game.game import Game
from levdes.engine.roll.result import OUTSIDE, Roll
from levdes.engine.state.terrain_sets import flyable, pick_cell

ALL_OPENINGS_BELOW = 6
MOST_CHOSEN_EXITS = 10


def footprint(roll: Roll) -> int:
    """The cells that a roll writes: all but its blanks."""
    board, blank = roll.board, roll.palette.index(OUTSIDE)
    if blank not in roll.ground:
        return board.all
    return board.all & ~board.select(roll.ground, selector(bytes([blank])))


def edge(roll: Roll) -> int:
    """The cells on the bounding box, or straight beside a blank."""
    cells, board = footprint(roll), roll.board
    return cells & (board.border | board.grow_orthogonally(board.all ^ cells))


def open_sides(roll: Roll) -> int:
    """Its outermost cells, less any side that ORIENT sets against the level's edge."""
    return 0 if roll.orient == "encompass" else _open_sides(roll.board, roll.orient)


@lru_cache(maxsize=64)
def _open_sides(board: Board, orient: str) -> int:
    top = (1 << board.width) - 1
    left = board.all // top
    sides = {
        "north": top,
        "south": top << board.width * (board.height - 1),
        "west": left,
        "east": left << board.width - 1,
    }
    return reduce(or_, (cells for side, cells in sides.items() if side not in orient))


def marked_exits(roll: Roll, game: Game) -> int:
    """The exits that the author drew: `@`, and doors on the edge."""
    if game.era.exits_beside_space:
        return _meaning(roll, "@+=") & edge(roll)
    return _meaning(roll, "@") | _meaning(roll, "+=") & roll.board.border


def open_edge(roll: Roll, game: Game) -> int:
    """The edge cells that the game may choose as exits, when none is marked."""
    openings = flyable(roll, game) & edge(roll)
    if game.era.exits_beside_space:
        return openings
    return openings & roll.board.border or openings


def gets_chosen_exits(roll: Roll, game: Game) -> bool:
    """Whether the game chooses exits for a roll that marks none."""
    if roll.orient:
        return roll.orient != "encompass"
    if game.era.exits_beside_space:
        return "no_exits" not in roll.tags
    return "mini_float" in roll.tags


def choose_exits(roll: Roll, game: Game, dice: Dice) -> int:
    """The cells that the builder will dig from."""
    exits = marked_exits(roll, game)
    if exits or not gets_chosen_exits(roll, game):
        return exits
    openings = open_edge(roll, game)
    count = openings.bit_count()
    if count < ALL_OPENINGS_BELOW:
        return openings
    for _ in range(min(count // 8 + 1, MOST_CHOSEN_EXITS)):
        exits |= roll.board.bit(pick_cell(roll.board, openings ^ exits, dice))
    return exits


def is_passable(tags: frozenset[str], game: Game, branch: str) -> bool:
    """Whether the builder takes every cell of a map for a way through."""
    return "passable" in tags and game.builder_traits.passable_in in ("", branch)


def opaque_cells(roll: Roll, game: Game, branch: str, exits: int = 0) -> int:
    """The cells that the builder's zone counts treat as wall, whatever they hold."""
    is_open = "transparent" in roll.tags or is_passable(roll.tags, game, branch)
    cells = 0 if is_open else footprint(roll)
    if game.era.exits_beside_space and "no_exits" not in roll.tags:
        cells &= ~exits
    return (cells | roll.masks.get("opaque", 0)) & ~roll.masks.get("!opaque", 0)


def _meaning(roll: Roll, glyphs: str) -> int:
    """The cells that have the built-in sense of these glyphs, which KFEAT can give or take."""
    board = roll.board
    cells = board.select(roll.glyphs, selector(glyphs.encode()))
    given = (cell for cell, spec in roll.features.items() if spec.glyph and spec.glyph in glyphs)
    taken = board.bits(roll.features) if cells else 0
    return cells & ~taken | board.bits(given)
