"""A cursor on the level: `x`, `X`, and choosing a cell for a wizard command."""

from collections.abc import Iterable

from levdes.engine.bitboard import Cell
from levdes.engine.level.ground import of_kind
from levdes.engine.level.model import BOARD, HEIGHT, WIDTH
from levdes.walk import moves, travel
from levdes.walk.console import CANCEL, Cancelled
from levdes.walk.keys import RUNS, STEPS, clicked_cell
from levdes.walk.routes import distance
from levdes.walk.stairs import DOWNWARD, UPWARD
from levdes.walk.state import Walk
from levdes.walk.verdict import REACHED, judge

CURSOR_KEYS = (
    ("direction", "Move the cursor; with shift, seven cells"),
    ("< >", "The next way up, or down"),
    ("Tab \\", "The next portal, shop or transporter"),
    ("_ ^", "The next altar, or trap"),
    ("+ -", "The next monster, or the one before"),
    ("* I", "The next items"),
    ("t", "The next trigger"),
    ("!", "The next goal that cannot be reached"),
    ("@", "Back to the @"),
    ("v", "All that is known of the cell"),
    (". Enter", "Travel there"),
    ("T", "Go there at once, as a wizard"),
    ("ctrl+k", "Kill the monster there, so that triggers on its death act"),
    ("ctrl+t", "Edit the cell's glyph"),
    ("Esc x X q", "Leave the cursor"),
)

_JUMP = 7
_CHOOSE = ("enter", ".", ",", ";", "5", "kp_begin")
_GATES = ("portal_entry", "portal_exit", "shop", "transporter", "arch")
_TERRAIN_KEYS = {
    "<": UPWARD,
    ">": DOWNWARD,
    "tab": _GATES,
    "\\": _GATES,
    "_": ("altar",),
    "^": ("trap",),
}


def examine(walk: Walk, start: Cell | None = None) -> None:
    hint = "Examine: v more, . travel, < > _ + * find, ? keys, x leaves"
    _look(walk, hint, start)


def level_map(walk: Walk) -> None:
    if travel.can_travel(walk):
        walk.console.whole_map = True
        try:
            _look(walk, f"{walk.floor.title}: . travel, < > stairs, ? keys, X leaves", None)
        finally:
            walk.console.whole_map = False


def _look(walk: Walk, hint: str, start: Cell | None) -> None:
    cell = start or walk.position
    while True:
        cell, key = _move_cursor(walk, hint, cell, (*_CHOOSE, "T", "ctrl+k"))
        if key != "ctrl+k":
            break
        moves.kill(walk, cell)
    if key == "T":
        moves.blink_to(walk, cell)
    elif travel.can_travel(walk):
        travel.travel_to(walk, cell)


def choose_cell(walk: Walk, question: str, start: Cell | None = None) -> Cell:
    hint = f"{question} Move the cursor, then . or Enter; x cancels"
    return _move_cursor(walk, hint, start or walk.position, _CHOOSE)[0]


def _move_cursor(walk: Walk, hint: str, cell: Cell, endings: tuple[str, ...]) -> tuple[Cell, str]:
    console = walk.console
    try:
        with console.prompting(hint):
            while True:
                console.cursor = cell
                key = console.key()
                if key in (*CANCEL, "x", "X", "q"):
                    raise Cancelled
                if key in endings:
                    return cell, key
                if key in ("v", "?", "f1"):
                    console.topic = "cell" if key == "v" else "keys"
                cell = _moved(walk, cell, key)
    finally:
        console.cursor = None


def _moved(walk: Walk, cell: Cell, key: str) -> Cell:
    if step := STEPS.get(key) or RUNS.get(key):
        length = _JUMP if key in RUNS else 1
        x, y = cell[0] + step[0] * length, cell[1] + step[1] * length
        return min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
    if key == "@":
        return walk.position
    found = nearest_first(walk, _sought(walk, key))
    if key == "-":
        found.reverse()
    if cell in found:
        return found[(found.index(cell) + 1) % len(found)]
    return found[0] if found else clicked_cell(key) or cell


def nearest_first(walk: Walk, cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (distance(cell, walk.position), cell))


def _sought(walk: Walk, key: str) -> Iterable[Cell]:
    if key in _TERRAIN_KEYS:
        return BOARD.cells(of_kind(walk.known, walk.game, *_TERRAIN_KEYS[key]))
    if key in ("+", "=", "-"):
        return walk.known.monsters
    if key in ("*", "I"):
        return walk.known.items
    if key == "t":
        return walk.markers.trigger_cells()
    if key == "!":
        verdict = judge(walk)
        missed = (cells & ~verdict.needs[REACHED] for cells in verdict.goals.values())
        return {cell for cells in missed for cell in BOARD.cells(cells)}
    return ()
