"""A cursor on the level: `x`, `X`, and choosing a cell for a wizard command."""

from collections.abc import Iterable

from levdes.core.bitboard import Cell
from levdes.engine.state.level import BOARD, HEIGHT, WIDTH
from levdes.engine.state.terrain_sets import of_kind
from levdes.walk import moves, travel
from levdes.walk.console import CANCEL, Cancelled
from levdes.walk.keys import LOOKING, RUNS, STEPS, clicked_cell
from levdes.walk.reachability import REACHED, judge
from levdes.walk.routes import distance
from levdes.walk.stairs import known_ways
from levdes.walk.state import Walk

_JUMP = 7
_TERRAIN_SOUGHT = {
    "look_portal": ("portal_entry", "portal_exit", "shop", "transporter", "arch"),
    "look_altar": ("altar",),
    "look_trap": ("trap",),
}


def examine(walk: Walk, start: Cell | None = None) -> None:
    finds = "look_upstairs look_downstairs look_altar look_monster look_items"
    _look(
        walk, _hint(walk, "Examine", more="look_describe", travel="look_choose", find=finds), start
    )


def level_map(walk: Walk) -> None:
    if travel.can_travel(walk):
        walk.console.whole_map = True
        stairs = "look_upstairs look_downstairs"
        try:
            _look(walk, _hint(walk, walk.floor.title, travel="look_choose", stairs=stairs), None)
        finally:
            walk.console.whole_map = False


def _hint(walk: Walk, title: str, **uses: str) -> str:
    """Each use is given by its actions, split by spaces."""
    uses |= {"keys": "look_keys", "leaves": "look_leave"}
    keys = {
        use: [k for a in some.split() for k in walk.keys.of(a)[:1]] for use, some in uses.items()
    }
    return f"{title}: " + ", ".join(f"{' '.join(keys[use])} {use}" for use in uses if keys[use])


def _look(walk: Walk, hint: str, start: Cell | None) -> None:
    cell = start or walk.position
    while True:
        cell, action = _move_cursor(walk, hint, cell, ("look_choose", "look_blink", "look_kill"))
        if action != "look_kill":
            break
        moves.kill(walk, cell)
    if action == "look_blink":
        moves.blink_to(walk, cell)
    elif travel.can_travel(walk):
        travel.travel_to(walk, cell)


def choose_cell(walk: Walk, question: str, start: Cell | None = None) -> Cell:
    choose, leave = walk.keys.label("look_choose"), walk.keys.label("look_leave")
    hint = f"{question} Move the cursor; {choose} chooses, {leave} cancels"
    return _move_cursor(walk, hint, start or walk.position, ("look_choose",))[0]


def _move_cursor(walk: Walk, hint: str, cell: Cell, endings: tuple[str, ...]) -> tuple[Cell, str]:
    console = walk.console
    try:
        with console.prompting(hint):
            while True:
                console.cursor = cell
                key = console.key()
                action = walk.keys.action(key, LOOKING)
                if key in CANCEL or action == "look_leave":
                    raise Cancelled
                if action in endings:
                    return cell, action
                if action in ("look_describe", "look_keys", "help"):
                    console.show("cell" if action == "look_describe" else "keys")
                cell = clicked_cell(key) or _moved(walk, cell, action)
    finally:
        console.cursor = None


def _moved(walk: Walk, cell: Cell, action: str) -> Cell:
    if step := STEPS.get(action) or RUNS.get(action):
        length = _JUMP if action in RUNS else 1
        x, y = cell[0] + step[0] * length, cell[1] + step[1] * length
        return min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
    if action == "look_player":
        return walk.position
    found = nearest_first(walk, _sought(walk, action))
    if action == "look_monster_before":
        found.reverse()
    if cell in found:
        return found[(found.index(cell) + 1) % len(found)]
    return found[0] if found else cell


def nearest_first(walk: Walk, cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (distance(cell, walk.position), cell))


def _sought(walk: Walk, action: str) -> Iterable[Cell]:
    if action in ("look_upstairs", "look_downstairs"):
        return known_ways(walk, up=action == "look_upstairs")
    if action in _TERRAIN_SOUGHT:
        return BOARD.cells(of_kind(walk.known, walk.game, *_TERRAIN_SOUGHT[action]))
    if action in ("look_monster", "look_monster_before"):
        return walk.known.monsters
    if action == "look_items":
        return walk.known.items
    if action == "look_trigger":
        return walk.markers.trigger_cells()
    if action == "look_missed":
        verdict = judge(walk)
        missed = (cells & ~verdict.needs[REACHED] for cells in verdict.goals.values())
        return {cell for cells in missed for cell in BOARD.cells(cells)}
    return ()
